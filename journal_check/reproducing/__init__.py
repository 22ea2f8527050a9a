"""Runs the author's labelling command, and tests it for look-ahead. Checks use `standing`."""
