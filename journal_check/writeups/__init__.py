"""A document becomes sentences and tables, and those become quotes. It knows no journal."""
