"""Portraits, and turning uploads into them."""
