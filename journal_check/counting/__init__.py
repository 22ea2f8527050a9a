"""Sorts the rows into gaps, and counts the four cells of each rule."""
