"""A study's past: the seal, and whether the journal and its rows have only grown since."""
