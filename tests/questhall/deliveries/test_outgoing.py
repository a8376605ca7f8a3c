import logging
import socket
from contextlib import contextmanager, suppress
from threading import Event, Thread

import pytest

from questhall.deliveries import outgoing
from questhall.deliveries.outgoing import AllowedHosts, RefusedAddress, request
from questhall.deliveries.sending import TryLater
from questhall.http import discord
from tests.stand_ins.discord import Discord

USUAL = AllowedHosts(["chat.example", "*.push.example"])
LOCAL = AllowedHosts(["chat.example"], ["127.0.0.1"])


def post(url):
    return request("POST", url, LOCAL, json=discord.message("Hello"), headers=discord.headers(""))


@contextmanager
def receiver(answer):
    """Serve one connection on loopback with this function."""

    def serve():
        with suppress(OSError), listener.accept()[0] as peer:
            peer.recv(65536)
            answer(peer)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/secret-token"


@pytest.mark.parametrize(
    "url", ["https://chat.example/a?b=c", "https://CHAT.example:443/", "https://eu.push.example/a"]
)
def test_a_services_own_hosts_are_allowed(url):
    assert USUAL.check(url) is None


@pytest.mark.parametrize(
    "url",
    [
        "",
        "chat.example/token",
        "http://chat.example/token",
        "https://chat.example:8443/token",
        "https://chat.example:99999/token",
        "https://chat.example.other.example/token",
        "https://otherchat.example/token",
        "https://otherpush.example/token",
        "https://chat.example@other.example/token",
        "https://other.example\\@chat.example/token",
        "https://other.example#.push.example/token",
        "https://chat.example/token\n",
        "https://[:::]/token",
        "ftp://chat.example/token",
        pytest.param("https://chat.example/token" + "a" * 2000, id="long"),
    ],
)
def test_any_other_address_is_refused_without_being_quoted(url):
    with pytest.raises(RefusedAddress) as refusal:
        USUAL.check(url)
    assert "token" not in str(refusal.value)


def test_an_operators_hosts_replace_the_usual_and_may_use_http_and_name_a_port():
    hosts = AllowedHosts(["chat.example"], ["relay.example", " Other.example:81"])
    hosts.check("http://relay.example:9/")
    hosts.check("http://other.example:81/")
    for url in ("https://chat.example/", "http://other.example:82/"):
        with pytest.raises(RefusedAddress):
            hosts.check(url)


def test_the_host_is_checked_again_on_sending():
    with Discord() as stand_in, pytest.raises(RefusedAddress):
        request("POST", (webhook := stand_in.webhook()).url, USUAL, json=discord.message("Hello"))
    assert webhook.calls == []


def test_no_redirect_or_proxy_is_followed_and_no_token_logged(monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    with Discord() as stand_in, Discord() as proxy:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.origin)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        webhook, elsewhere = stand_in.webhook(), stand_in.webhook()
        webhook.answer_next(307, Location=elsewhere.url)
        assert (post(webhook.url).status, post(webhook.url).status, elsewhere.calls) == (307, 204, [])
    assert webhook.token not in caplog.text


def test_a_reply_that_trickles_in_is_given_up(monkeypatch):
    def trickle(peer):
        peer.sendall(b"HTTP/1.1 200 OK\r\nSlow: ")
        for _ in range(500):
            peer.sendall(b"a")
            Event().wait(0.02)

    monkeypatch.setattr(outgoing, "TIMEOUT_SECONDS", 0.2)
    with receiver(trickle) as url, pytest.raises(TryLater, match="no answer in"):
        post(url)


def test_only_the_start_of_a_huge_reply_is_read():
    with receiver(lambda peer: peer.sendall(b"HTTP/1.1 200 OK\r\n\r\n" + b"[" * 5_000_000)) as url:
        reply = post(url)
    assert (reply.status, len(reply.body), reply.json()) == (200, 256 * 1024, {})


def test_a_broken_connection_is_tried_later():
    with receiver(lambda peer: None) as url, pytest.raises(TryLater, match="connection broke"):
        post(url)
