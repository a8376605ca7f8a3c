"""What needs a user, across their campaigns."""
