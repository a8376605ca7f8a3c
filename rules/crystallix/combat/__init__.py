"""The book's arithmetic: attacks, defences, damage and statuses."""
