"""The site's settings, with the stock part that `STOCK` names in place of Questhall's own."""

import os

from questhall import serving
from questhall.settings import *  # noqa: F403
from questhall.settings import DATABASES

if os.environ["STOCK"] == "sqlite":
    DATABASES["default"]["ENGINE"] = "django.db.backends.sqlite3"
if os.environ["STOCK"] == "malloc":
    serving.tune_malloc = lambda: None
