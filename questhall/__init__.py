"""The site: settings, routes, the command line and accounts."""
