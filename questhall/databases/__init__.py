"""Django's database backends, each with one fault mended."""
