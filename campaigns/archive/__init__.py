"""A whole campaign as one file, which imports on any server."""
