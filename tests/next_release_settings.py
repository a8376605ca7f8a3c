"""For a server that stands for the next release: it has the scripts in the data folder's `next-release` instead."""

from tests.server_settings import *  # noqa: F403
from tests.server_settings import DATA_DIR, STATICFILES_DIRS

STATICFILES_DIRS.insert(0, DATA_DIR / "next-release")
