"""The GM's half of Questhall, a folder to a subject. Nothing here names a game."""
