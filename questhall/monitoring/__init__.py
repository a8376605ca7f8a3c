"""Metrics and structured logs, for whoever runs the site. docs/monitoring.md describes them."""
