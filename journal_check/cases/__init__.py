"""Decodes a source's columns as the journal asks: labels, numbers, ids and times."""
