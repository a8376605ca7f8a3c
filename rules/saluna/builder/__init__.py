"""The builder's options and previews."""
