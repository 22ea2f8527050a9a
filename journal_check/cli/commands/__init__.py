"""One file for each command, with a `run` that returns the exit status."""
