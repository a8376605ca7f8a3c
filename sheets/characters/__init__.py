"""A character as a whole: loading, editing and storing it."""
