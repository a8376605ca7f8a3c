"""The URLs that a host sets."""

import socket
import sqlite3
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from questhall import environment
from questhall.environment import database_settings, mail_settings, public_origin


@pytest.mark.parametrize(
    ("text", "origin", "host"),
    [
        ("https://quests.example.org/", "https://quests.example.org", "quests.example.org"),
        (" HTTPS://Quests.Example.org:443", "https://quests.example.org", "quests.example.org"),
        ("http://[2001:DB8:0::1]:8000", "http://[2001:db8::1]:8000", "[2001:db8::1]:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example", "xn--bcher-kva.example"),
    ],
)
def test_the_public_address_is_accepted_as_a_browser_sends_it(client, settings, text, origin, host):
    found, *settings.ALLOWED_HOSTS = public_origin(text)
    assert (found, client.get("/api/v1/systems/", headers={"Host": host}).status_code) == (origin, 200)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("https://example.org/quests", "no path"),
        ("https://example.org/?a=1", "no path"),
        ("http://2001:db8::1", "whole address"),
        ("http://[::1", "whole address"),
        ("https://example.org:port", "whole address"),
        ("https://zoe@example.org", "whole address"),
        ("https://two words", "whole address"),
        ("ftp://example.org", "whole address"),
    ],
)
def test_a_public_address_that_would_not_work_is_refused(text, words):
    with pytest.raises(ImproperlyConfigured, match=f"QUESTHALL_URL must be .*{words}"):
        public_origin(text)


@pytest.mark.parametrize(("scheme", "first_byte"), [("smtps", b"\x16"), ("smtp+tls", b"")])
def test_smtps_opens_with_tls_and_a_silent_mail_server_is_given_up_on(
    owner, visitor, settings, monkeypatch, scheme, first_byte
):
    """0x16 starts a TLS handshake. With STARTTLS the client waits for a greeting, and so sends nothing."""
    monkeypatch.setattr(environment, "MAIL_TIMEOUT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for name, value in mail_settings(f"{scheme}://127.0.0.1:{silent.getsockname()[1]}").items():
            setattr(settings, name, value)
        settings.MAIL_CONFIGURED = True
        assert visitor.post("/accounts/password/reset/", {"email": "owner@example.com"}).status_code == 302
        silent.settimeout(5)
        with silent.accept()[0] as heard:
            assert heard.recv(1) == first_byte


@pytest.mark.parametrize("url", ["mail.example.org", "smtp://mail.example.org:port"])
def test_a_mistyped_mail_server_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must be"):
        mail_settings(url)


@pytest.mark.filterwarnings("ignore:Engine not recognized")
@pytest.mark.parametrize("url", ["mysql://host/name", "host/name", "postgres://host:port/name"])
def test_a_mistyped_database_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must be"):
        database_settings(url, Path())


@pytest.mark.parametrize(
    ("url", "direct", "name"),
    [
        ("", "postgres://host/name", "DATABASE_URL"),
        ("postgres://host/name", "sqlite:///a", "QUESTHALL_DIRECT_DATABASE_URL"),
    ],
)
def test_a_pooler_and_its_direct_address_must_both_be_postgresql(url, direct, name):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be"):
        database_settings(url, Path(), direct)


def test_an_old_sqlite_is_refused_unless_postgresql_is_used(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"needs SQLite 3\.35 or later, and this Python has 3\.34\.1"):
        database_settings("", Path())
    assert database_settings("postgres://host/name", Path())["NAME"] == "name"
