"""Turns the URLs that a host sets into Django's settings, and says what is wrong with one that won't work."""

import re
import sqlite3
from ipaddress import IPv6Address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from questhall.databases.postgresql.connections import Connection

DEFAULT_PORTS = {"http": 80, "https": 443}
MAIL_TIMEOUT = 10
# The first with `RETURNING`.
OLDEST_SQLITE = (3, 35)


def public_origin(text: str) -> tuple[str, str]:
    """Gives the site's origin and its host, each spelt as a browser sends it."""
    not_whole = ImproperlyConfigured(
        "QUESTHALL_URL must be a whole address, such as https://quests.example.org or http://[2001:db8::1]:8000."
    )
    try:
        url = urlsplit(text.strip())
        name, port = url.hostname or "", url.port
        host = f"[{IPv6Address(name)}]" if ":" in name else name.encode("idna").decode()
    except ValueError:
        raise not_whole from None
    if url.scheme not in DEFAULT_PORTS or not split_domain_port(host)[0] or "@" in url.netloc:
        raise not_whole
    if url.path.strip("/") or url.query or url.fragment:
        raise ImproperlyConfigured(
            "QUESTHALL_URL must be an address with no path. Questhall can't be served under one, "
            "so give it a host name or a port of its own."
        )
    shown_port = "" if port in (None, DEFAULT_PORTS[url.scheme]) else f":{port}"
    return f"{url.scheme}://{host}{shown_port}", host.rstrip(".")


def discord_public_key(text: str) -> str:
    if not re.fullmatch("([0-9a-fA-F]{64})?", key := text.strip()):
        raise ImproperlyConfigured(
            "QUESTHALL_DISCORD_PUBLIC_KEY must be the 64 hex digits of the application's Public Key, not its token."
        )
    return key


def metrics_token(text: str) -> str:
    if not re.fullmatch("([!-~]{16,})?", token := text.strip()):
        raise ImproperlyConfigured(
            "QUESTHALL_METRICS_TOKEN must be 16 or more ASCII characters with no spaces, "
            "such as `openssl rand -hex 24` gives."
        )
    return token


def mail_settings(url: str) -> dict[str, Any]:
    # django-environ takes smtps for STARTTLS. To other programs it means TLS from the first byte.
    if url.lower().startswith("smtps:"):
        url = f"smtp+ssl:{url.partition(':')[2]}"
    try:
        return {**environ.Env.email_url_config(url), "EMAIL_TIMEOUT": MAIL_TIMEOUT}
    except (ImproperlyConfigured, ValueError):
        raise ImproperlyConfigured(
            "EMAIL_URL must be a mail server's address, such as smtp+tls://user:password@host:587 or smtps://host:465."
        ) from None


def database_settings(url: str, data_dir: Path, direct_url: str = "") -> dict[str, Any]:
    """With `direct_url`, `url` is taken to be a pooler in transaction mode."""
    if direct_url:
        direct = _postgresql(direct_url, "QUESTHALL_DIRECT_DATABASE_URL")
        del direct["OPTIONS"]["pool"]
        return _postgresql(url, "DATABASE_URL") | {"DIRECT": direct}
    if not url:
        return _sqlite({"NAME": data_dir / "questhall.sqlite3"})
    if url.startswith("sqlite:"):
        return _sqlite(environ.Env.db_url_config(url))
    return _postgresql(url, "DATABASE_URL")


def _sqlite(given: dict[str, Any]) -> dict[str, Any]:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        has, needs = (".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise ImproperlyConfigured(
            f"Questhall needs SQLite {needs} or later, and this Python has {has}. "
            "Upgrade it, or set DATABASE_URL to use PostgreSQL."
        )
    # In SQLite's default mode, concurrent writers fail rather than wait.
    options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
    return given | {"ENGINE": "questhall.databases.sqlite3", "CONN_MAX_AGE": None, "OPTIONS": options}


def _postgresql(url: str, variable: str) -> dict[str, Any]:
    unusable = ImproperlyConfigured(f"{variable} must be an address such as postgres://user:password@host/name.")
    try:
        given: dict[str, Any] = environ.Env.db_url_config(url) if url else {}
    except ValueError:
        raise unusable from None
    if "postg" not in given.get("ENGINE", ""):
        raise unusable
    options = {
        "pool": {
            "min_size": 1,
            "max_size": 10,
            # A request waits this long for the database, which is less than a page waits for the request.
            "timeout": 10,
            # The pool's retries would grow minutes apart in a long outage, so it gives up and starts afresh. Left to
            # itself it would start only for a new request, and there is none while every thread is waiting.
            "reconnect_timeout": 2,
            "reconnect_failed": lambda pool: pool.check(),
            "connection_class": Connection,
        },
        "connect_timeout": 5,
        # A backup or a migration may wait long for an answer, so only these tell it that the server is gone.
        "keepalives_idle": 30,
        "keepalives_interval": 10,
        "keepalives_count": 3,
        "tcp_user_timeout": 60_000,
    }
    return given | {"ENGINE": "questhall.databases.postgresql", "OPTIONS": options | given.get("OPTIONS", {})}
