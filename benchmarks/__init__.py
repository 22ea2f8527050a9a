"""Times whole processes side by side: python -m benchmarks --help."""
