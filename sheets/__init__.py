"""Characters, their revisions, gear and money, with their pages and API. Nothing here names a game."""
