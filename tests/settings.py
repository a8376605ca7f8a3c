"""The real settings, with a throwaway data folder. `DATABASE_URL` still selects PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_DATA_DIR = os.environ["QUESTHALL_DATA_DIR"] = tempfile.mkdtemp(prefix="questhall-tests-")
atexit.register(shutil.rmtree, _DATA_DIR, ignore_errors=True)
# The first process of a run lends its folder to all that it starts, for work that need be done only once.
os.environ.setdefault("QUESTHALL_TEST_CACHE", _DATA_DIR)

from tests.server_settings import *  # noqa: E402, F403
from tests.server_settings import DATABASES  # noqa: E402

THROTTLE = False
DEMO = True
# Real servers in the tests hash and compress the static files; test clients needn't.
STATIC_ROOT = None
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
# Each test client would otherwise list every static file.
WHITENOISE_AUTOREFRESH = True

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that racing threads meet the same locks as on a real site.
    DATABASES["default"]["TEST"] = {"NAME": f"{_DATA_DIR}/test.sqlite3"}

# Tests patch the rules, which another process would not see.
FORECAST_PROCESSES = 0
