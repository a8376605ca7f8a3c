"""Push and email, for what is in a user's inbox."""
