"""What Django raises while the database is away. It imports no model, as the log's formatter loads before them."""

from django.db import InterfaceError, OperationalError

OUTAGES = (InterfaceError, OperationalError)
