"""The pictures that a campaign's texts embed."""
