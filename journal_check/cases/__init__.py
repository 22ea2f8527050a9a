"""A data file becomes typed columns that know their lines. There is one reader a format."""
