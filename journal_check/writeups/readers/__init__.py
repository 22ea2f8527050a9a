"""One `bytes -> Document` function a format."""
