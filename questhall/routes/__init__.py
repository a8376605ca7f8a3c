"""The site's permission table, and the one layer that serves it as an API and as pages."""
