"""Giving EXP, money and items, and taking them back."""
