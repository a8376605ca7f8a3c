"""What a GM adds: stat blocks and homebrew."""
