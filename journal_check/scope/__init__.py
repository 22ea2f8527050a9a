"""The cases that should exist in time: the zone, each series' period and the grid of slots."""
