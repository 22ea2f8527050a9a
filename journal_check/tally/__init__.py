"""Sends each row to a cell, a gap and a slot. Computed once, and read by checks and reports."""
