"""What a character can do."""
