"""Turns the table in `campaigns/urls.py` into views."""
