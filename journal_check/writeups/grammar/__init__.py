"""Finds the figures that a text ties to a metric. Where a sentence is unclear, it finds none."""
