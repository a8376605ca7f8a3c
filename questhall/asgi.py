import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "questhall.settings")

_django = get_asgi_application()

# They use models, which can only be imported once Django is set up.
from questhall.http.body_limits import WithBodyLimits  # noqa: E402
from questhall.live.streams import WithStreams  # noqa: E402

application = WithStreams(WithBodyLimits(_django))

# What is loaded by now stays for good, so the garbage collector needn't walk it in the middle of a request.
import_module(settings.ROOT_URLCONF)
gc.freeze()
