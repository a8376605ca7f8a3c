"""What the builder and the compendium show beside the sheet."""
