"""Drafts a first journal from a file of cases. What only the author knows is left to them."""
