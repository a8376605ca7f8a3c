"""A site with a route that breaks, quoting what it was sent."""

from tests.server_settings import *  # noqa: F403

ROOT_URLCONF = "tests.questhall.monitoring.urls"
