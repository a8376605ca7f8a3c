import gc
import os
from importlib import import_module

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "questhall.settings")
django.setup()

# They use models, which can only be imported once Django is set up.
from questhall.discord.deferring import WithDeferral  # noqa: E402
from questhall.http.body_limits import WithBodyLimits  # noqa: E402
from questhall.http.handler import PooledHandler  # noqa: E402
from questhall.live.streams import WithStreams  # noqa: E402

application = WithStreams(WithBodyLimits(WithDeferral(PooledHandler())))

# What is loaded by now stays for good, so the garbage collector needn't walk it in the middle of a request.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()
# Evaluating one sheet makes thousands of objects, and by default every 700 start a collection.
gc.set_threshold(20_000)
