import ctypes
import gc
import os
import platform
from importlib import import_module

import django
from django.conf import settings

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
if platform.libc_ver()[0] == "glibc":
    # A heap for each thread would cost a worker 20 MB, and gain nothing under Python's lock.
    ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    # Left to itself, glibc stops giving memory back once it has met a large block.
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 1 << 20)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "questhall.settings")
django.setup()

# They use models, which can only be imported once Django is set up.
from questhall.http.body_limits import WithBodyLimits  # noqa: E402
from questhall.http.handler import PooledHandler  # noqa: E402
from questhall.live.streams import WithStreams  # noqa: E402

application = WithStreams(WithBodyLimits(PooledHandler()))

# What is loaded by now stays for good, so the garbage collector needn't walk it in the middle of a request.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()
