"""The world as an Obsidian vault, in and out."""
