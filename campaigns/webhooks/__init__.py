"""Telling a Discord channel what every player of a campaign may see."""
