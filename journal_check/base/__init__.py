"""What every layer uses. It knows nothing of journals."""
