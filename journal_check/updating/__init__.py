"""Brings a journal up to date with the rows. It writes no file itself."""
