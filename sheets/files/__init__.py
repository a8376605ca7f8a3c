"""Characters as files, out and in."""
