"""Real servers, on SQLite and on a PostgreSQL cluster that these tests start."""
