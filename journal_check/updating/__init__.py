"""Brings a journal and its write-ups up to date with the rows. It writes no file itself."""
