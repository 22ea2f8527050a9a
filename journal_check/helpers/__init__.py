"""What `init`, `count`, `explain` and `schema` print."""
