"""The book's arithmetic for a fight."""
