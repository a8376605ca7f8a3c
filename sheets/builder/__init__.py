"""The sheet page, and the fragments of it that answer an edit."""
