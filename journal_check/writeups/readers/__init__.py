"""The first step: a file becomes the text that a person sees, with its headings and tables."""
