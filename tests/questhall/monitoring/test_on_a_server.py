"""Metrics and JSON logs from real workers."""

import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.docs.pages import block
from tests.server import serving
from tests.wire import PASSWORD, Wire

SECRET = "very-secret-address"
FORGED = 'kept-quiet\n{"level": "ERROR", "message": "forged"}'


def as_documented():
    """The variables that the manual's commands set, and the options that they give to `serve`."""
    script = 'questhall() { shift; echo "$@"; env | grep ^QUESTHALL_; }\n' + block("docs/monitoring.md", "export")
    printed = subprocess.check_output(["bash", "-ec", script], env={"PATH": os.environ["PATH"]}, text=True)
    options, *variables = printed.splitlines()
    return dict(each.split("=", 1) for each in variables), options.split()


ON, OPTIONS = as_documented()
ON["DJANGO_SETTINGS_MODULE"] = "tests.questhall.monitoring.settings"
TOKEN = ON["QUESTHALL_METRICS_TOKEN"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = ON | {"QUESTHALL_URL": "http://quests.example.org"}
    with serving(tmp_path_factory.mktemp("site"), *OPTIONS, env=env) as running:
        eventually(lambda: figure(running, "questhall_workers") == 2)
        yield running
    assert "Shutting down" in [line["message"] for line in lines(running)]


@pytest.fixture(scope="module")
def zoe(server):
    return Wire.signed_up(server.url, "zoe-the-player")


def eventually(check):
    for _ in range(600):
        if check():
            return
        time.sleep(0.1)
    raise AssertionError("It never came true.")


def get(server, path, method="GET", **options):
    """On a new connection, which either worker may take."""
    return httpx.request(method, server.url + path, trust_env=False, verify=False, timeout=60, **options)


def scrape(server, **headers):
    return get(server, "/metrics", headers={"Authorization": f"Bearer {TOKEN}", **headers}).raise_for_status().text


def figure(server, name, **labels):
    samples = (sample for family in text_string_to_metric_families(scrape(server)) for sample in family.samples)
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def lines(server, reply=None):
    found = [json.loads(line) for line in server.log.read_text().split("\n")[:-1]]
    return [each for each in found if not reply or each.get("request_id") == reply.headers["X-Request-ID"]]


def test_requests_are_counted_by_pattern_across_the_workers(server):
    pattern = {"route": "/calendars/<slug:token>.ics", "status": "404"}
    before = figure(server, "questhall_request_seconds_count", **pattern)
    (first,) = lines(server, get(server, f"/calendars/{SECRET}-1.ics"))
    # So that the other worker has to answer.
    os.kill(first["pid"], signal.SIGSTOP)
    try:
        eventually(lambda: "T (stopped)" in Path(f"/proc/{first['pid']}/status").read_text())
        (second,) = lines(server, get(server, f"/calendars/{SECRET}-2.ics"))
    finally:
        os.kill(first["pid"], signal.SIGCONT)
    assert first["pid"] != second["pid"]
    assert figure(server, "questhall_request_seconds_count", **pattern) == before + 2


def test_a_server_is_read_at_its_own_address_and_only_with_the_token(server, zoe):
    assert "questhall_database_up 1.0" in scrape(server, Host="server-two:8000")
    assert get(server, "/compendium/", headers={"Host": "server-two:8000"}).status_code == 400
    for given in ("", "Bearer", f"Bearer {zoe.token}", f"Bearer {TOKEN}x", "Bearer é"):
        assert get(server, "/metrics", headers={"Authorization": given.encode()}).status_code == 401


def test_a_request_has_one_line_with_its_user_and_the_replys_id(server, zoe):
    reply = get(server, "/api/v1/characters/", "POST", headers=zoe.headers(), json={"system": "saluna", "name": FORGED})
    (line,) = lines(server, reply)
    assert line.pop("ms") > 0
    assert line.pop("time").endswith("+00:00")
    assert line == {
        "level": "INFO",
        "logger": "questhall.requests",
        "pid": line["pid"],
        "message": "Request",
        "route": "/api/v1/characters/",
        "method": "POST",
        "status": reply.status_code,
        "user_id": zoe.do("GET", "changes/")["account"],
        "request_id": reply.headers["X-Request-ID"],
    }


def test_a_page_names_its_user_and_a_static_file_does_not(server):
    cookies = get(server, "/accounts/sign-in/").cookies
    form = {"start": "saluna", "csrfmiddlewaretoken": cookies["csrftoken"]}
    cookies = get(server, "/characters/new/", "POST", data=form, cookies=cookies).cookies
    account = get(server, "/api/v1/changes/", cookies=cookies).json()["account"]
    found = [lines(server, get(server, path, cookies=cookies))[0] for path in ("/characters/", "/static/questhall.css")]
    assert [(line["route"], line["user_id"]) for line in found] == [("/characters/", account), ("static", None)]
    assert cookies["sessionid"] not in server.log.read_text()


def test_an_error_has_the_requests_id_and_where_it_happened(server):
    error, request = lines(server, get(server, f"/broken/{SECRET}/", params={"text": FORGED}))
    assert (error["level"], error["error"], request["status"]) == ("ERROR", "LookupError", 500)
    assert "in broken" in error["traceback"]
    assert error["traceback"].endswith("ValueError")


def test_an_error_that_django_does_not_catch_is_counted_too(server):
    assert get(server, "/broken-download/").status_code == 500
    assert figure(server, "questhall_request_seconds_count", route="/broken-download/", status="500") == 1
    (request,) = (line for line in lines(server) if line.get("route") == "/broken-download/")
    (error,) = (line for line in lines(server) if line.get("error") == "ZeroDivisionError")
    assert (request["status"], request["request_id"]) == (500, error["request_id"])


def test_a_content_type_in_an_unknown_encoding_is_not_the_servers_failure(server):
    reply = get(server, "/compendium/", headers={"Content-Type": "text/plain; charset*=unknown''%41"})
    assert reply.status_code == 400
    assert [line["level"] for line in lines(server, reply)] == ["INFO"]


def test_nothing_that_a_user_sent_is_in_the_log_or_the_metrics(server, zoe):
    for path in (
        "shared/{}/",
        "invites/{}/",
        "accounts/password/reset/x/{}/",
        "static/{}",
        "{}%0Aforged",
        "broken/{}/",
    ):
        get(server, f"/{path.format(SECRET)}", params={"text": FORGED}, headers={"X-Request-ID": SECRET})
    get(server, "/", "KEPT-QUIET")
    get(server, "/", headers={"Host": f"{SECRET}.example"})
    get(server, "/api/v1/auth/token/", "POST", json={"username": FORGED, "password": PASSWORD})
    get(server, "/api/v1/characters/", headers=zoe.headers())
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as garbled:
        garbled.sendall(f"{SECRET}\r\n\r\n".encode())
        garbled.recv(100)
    loggers = {line["logger"] for line in lines(server)}
    assert {"uvicorn.error", "django.security.DisallowedHost", "axes.handlers.database"} <= loggers
    told = (server.log.read_text() + scrape(server)).lower()
    private = (SECRET, "kept-quiet", "forged", "zoe-the-player", PASSWORD, TOKEN, zoe.token)
    assert [each for each in private if each in told] == []


def test_a_killed_workers_streams_stop_counting_and_its_requests_do_not(server, zoe):
    streams = [zoe.stream("inbox/") for _ in range(7)]
    streams.pop().close()
    eventually(lambda: figure(server, "questhall_streams") == 6)
    pids = {line["request_id"]: line["pid"] for line in lines(server) if "request_id" in line}
    held_by = [pids[stream.reply.headers["X-Request-ID"]] for stream in streams]
    # It is a worker of this module's own server.
    os.kill(held_by[0], signal.SIGKILL)
    eventually(lambda: not Path(f"/proc/{held_by[0]}").exists())
    assert figure(server, "questhall_streams") == 6 - held_by.count(held_by[0])
    assert figure(server, "questhall_request_seconds_count", route="/api/v1/inbox/events/") == 7
    eventually(lambda: figure(server, "questhall_worker_starts_total") == 3 == figure(server, "questhall_workers") + 1)
    for stream in streams:
        stream.close()


def test_one_worker_has_metrics_with_the_plain_log(tmp_path):
    with serving(tmp_path, env=ON | {"QUESTHALL_LOG_FORMAT": ""}) as server:
        assert "X-Request-ID" not in get(server, "/compendium/").headers
        assert figure(server, "questhall_request_seconds_count", route="/compendium/", status="200") == 1
        assert figure(server, "questhall_workers") == 1
        assert server.log.read_text() == f"Questhall is at {server.url}/\n"
