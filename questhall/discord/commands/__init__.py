"""What each slash command and button does. `table.py` lists them."""
