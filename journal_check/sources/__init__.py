"""A source of cases gives a header, and columns in batches. There is one reader a format."""
