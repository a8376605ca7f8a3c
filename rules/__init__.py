"""The games as plain Python. The modules here, `play`, `battle` and `text` are shared; the rest are games."""
