"""A campaign's missions, game sessions and journal, laid out in time."""
