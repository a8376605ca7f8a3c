"""Read-only links and the printed sheet."""
