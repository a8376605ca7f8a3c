"""The book's arithmetic."""
