"""Checks the figures in a text, in three steps: `readers`, then `grammar`, then `judging`."""
