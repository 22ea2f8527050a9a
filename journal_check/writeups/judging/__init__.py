"""Reads the write-ups that a journal names, and holds their quotes against its tables."""
