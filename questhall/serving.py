"""`questhall serve`."""

import os
import sys
from ipaddress import ip_address
from threading import Thread
from urllib.parse import urlsplit

import django
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from questhall.locks import site_lock


def prepare(host: str, *, demo: bool, public_demo: bool) -> list[str]:
    """Migrates. Gives lines to show the host."""
    # Through the environment, so that the workers have it too.
    os.environ["QUESTHALL_DEMO"] = "on" if demo or public_demo else "off"
    django.setup()
    if demo and not public_demo and not _is_private(host):
        sys.exit(
            "--demo is for this machine only, and --host or QUESTHALL_URL opens the site to others.\n"
            "Leave it out, or use --public-demo if they are meant to have the demo's sign-ins."
        )
    # Models can only be imported once Django is set up.
    from questhall.demo import install_demo

    # Servers that start together would each try to make the same tables.
    with site_lock("schema"):
        call_command("migrate", interactive=False, verbosity=0)
        lines = ["Demo sign-ins: player {}, GM {}, password {}".format(*install_demo())] if settings.DEMO else []
    connection.close()
    return lines


def serve(host: str, port: int, workers: int, lines: list[str]) -> None:
    from questhall.upkeep.pruning import keep_pruning

    shown_host = f"[{host}]" if ":" in host else host
    print(f"Questhall is at http://{shown_host}:{port}/", *lines, sep="\n", flush=True)
    # In this process, so there is one however many workers it starts.
    Thread(target=keep_pruning, name="pruning", daemon=True).start()
    uvicorn.run(
        "questhall.asgi:application",
        host=host,
        port=port,
        workers=workers,
        lifespan="off",
        log_level="warning",
        # Open event streams would otherwise hold it up for good.
        timeout_graceful_shutdown=2,
    )


def _is_private(host: str) -> bool:
    return _is_loopback(host) and _is_loopback(urlsplit(settings.PUBLIC_URL).hostname or "localhost")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
