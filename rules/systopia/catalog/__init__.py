"""The book's tables, and their types."""
