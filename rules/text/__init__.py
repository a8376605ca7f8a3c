"""A character as plain text: written for a forum or a chat, and read from the sheets that players keep."""
