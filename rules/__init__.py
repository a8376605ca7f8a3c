"""The games as plain Python. Modules here are shared; each subpackage is one game."""
