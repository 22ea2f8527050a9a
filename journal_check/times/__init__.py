"""Times as people write them. Every time is a count of microseconds since 1970."""
