"""What every forked command needs, and can be imported before Django has its settings."""

import gc
from importlib import import_module

from rules.registry import games

MODULES = (
    "django.contrib.admin",
    "django.core.handlers.asgi",
    "django.db.backends.postgresql.base",
    "django.db.migrations.autodetector",
    "django.db.migrations.executor",
    "django.test",
    "icalendar",
    "jinja2",
    "markdown_it",
    "PIL.Image",
    "pytest",
    "questhall.cli",
    "yaml",
)

for name in MODULES:
    import_module(name)
for game in games().values():
    game.ruleset()
gc.freeze()
