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


def _application() -> WithStreams:
    """Metrics and JSON logs are loaded only if they are on, so they cost other sites nothing."""
    observe = report_streams = None
    if settings.METRICS_TOKEN:
        from questhall.monitoring import metrics

        metrics.count_worker()
        observe, report_streams = metrics.observe_request, metrics.STREAMS.set
    if observe or settings.JSON_LOGS:
        from questhall.monitoring.handler import MonitoredHandler

        handler: PooledHandler = MonitoredHandler(observe)
    else:
        handler = PooledHandler()
    return WithStreams(WithBodyLimits(WithDeferral(handler)), report_streams)


application = _application()

# What is loaded by now stays for good, so the garbage collector needn't walk it in the middle of a request.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()
# Evaluating one sheet makes thousands of objects, and by default every 700 start a collection. Older objects are still
# looked at about as often as by default, or what large requests leave behind would take over 100 MB more.
gc.set_threshold(20_000, 1, 1)
