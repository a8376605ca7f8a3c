"""What the templates ask for: one class for the sheet, and one for each tab that needs more."""
