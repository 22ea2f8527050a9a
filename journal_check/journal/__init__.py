"""A YAML file becomes a frozen `Journal` that knows the line of each key."""
