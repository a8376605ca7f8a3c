"""What crosses the wire: static files, compression and the limits on bodies."""

import json
import re
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import httpx
import pytest

from tests.questhall.hosting.assets import assets_of, browser, guests_sheet
from tests.questhall.hosting.proxies import nginx
from tests.questhall.hosting.site import new_sheet
from tests.server import serving
from tests.wire import Wire

MB = 1024 * 1024
LIMITS = {"characters/": 1, "characters/any/portrait/": 10, "campaigns/import/": 50, "encounters/any/board/map/": 50}


@pytest.fixture(scope="module")
def wire(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site"), database="") as server:
        yield Wire.signed_up(server.url, "player")
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def client(wire):
    with browser(wire.url) as client:
        yield client


@pytest.mark.parametrize("encoding", ["gzip", "br"])
def test_static_files_are_hashed_compressed_and_kept_for_long(client, encoding):
    client.headers["Accept-Encoding"] = encoding
    files = assets_of(client, guests_sheet(client))
    assert {re.sub(r".*/|\.[0-9a-f]{12}", "", address) for address in files} >= {"site.css", "requests.js"}
    for address, reply in files.items():
        assert "immutable" in reply.headers["Cache-Control"], address
        assert reply.headers.get("Content-Encoding") == encoding or address.endswith((".woff2", ".png", ".svg", ".js"))


def test_pages_and_json_are_compressed_and_streams_are_not(client, wire):
    client.headers.update(wire.headers())
    sheet = f"/api/v1/{new_sheet(wire)}"
    for address in ("/", sheet):
        reply = client.get(address)
        assert reply.headers["Content-Encoding"] == "gzip"
    assert client.get(sheet, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304
    with client.stream("GET", f"{sheet}events/") as stream:
        assert "Content-Encoding" not in stream.headers
        assert next(stream.iter_lines()) == "retry: 1000"


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("route", "megabytes"), LIMITS.items())
def test_an_oversized_body_is_refused_before_it_ends(wire, route, megabytes, chunked):
    with closing(wire.connect()) as connection:
        connection.putrequest("POST", f"/api/v1/{route}")
        connection.putheader(*(("Transfer-Encoding", "chunked") if chunked else ("Content-Length", megabytes * MB + 1)))
        connection.endheaders()
        for size in [MB] * megabytes + [1] if chunked else ():
            connection.send(b"%x\r\n%b\r\n" % (size, b" " * size))
        reply = connection.getresponse()
        refusal = json.load(reply)
    assert (reply.status, refusal["code"], f" {megabytes} MB at most" in refusal["message"]) == (413, "too_large", True)


def test_a_body_at_the_limit_is_read_even_in_chunks(client, wire):
    body = json.dumps({"system": "saluna", "name": "Wick"}).ljust(MB).encode()
    assert client.post("/api/v1/characters/", content=iter([body]), headers=wire.headers()).status_code == 201


def test_an_oversized_upload_leads_back_to_its_page_with_a_message(client):
    sheet = guests_sheet(client).url
    reply = client.post(f"{sheet}portrait/", files={"portrait": bytes(11 * MB)}, follow_redirects=True)
    assert (reply.url, "A portrait can be 10 MB at most." in reply.text) == (f"{sheet}?tab=story", True)
    reply = client.post("/characters/import/", files={"file": bytes(2 * MB)}, follow_redirects=True)
    assert (reply.url.path, "file can be 1 MB at most." in reply.text) == ("/characters/import/", True)
    assert client.get("/").status_code == 200


def test_a_request_that_offers_an_upgrade_keeps_its_body(wire):
    as_java_sends = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAEAAEAA"}
    status, character = wire.call("PATCH", new_sheet(wire), as_java_sends, name="Wren")
    assert (status, character["name"]) == (200, "Wren")


@pytest.fixture
def behind_nginx(wire):
    with nginx(wire.url) as url:
        yield url


def test_the_documented_nginx_passes_on_a_413_and_a_stream(wire, behind_nginx):
    proxied = Wire(behind_nginx, wire.token)
    with httpx.Client(headers=wire.headers(), timeout=60) as client:
        replies = [client.post(f"{behind_nginx}/api/v1/characters/", content=bytes(30 * MB)) for _ in range(5)]
    assert [reply.status_code for reply in replies] == [413] * 5
    sheet = new_sheet(proxied)
    with closing(proxied.stream(sheet)) as stream:
        assert len(stream.until(version=proxied.do("PATCH", sheet, name="Wren")["version"])) == 1


def test_the_documented_nginx_finds_a_static_file_that_only_one_server_has(wire, client, tmp_path):
    address = next(iter(assets_of(client, client.get("/"))))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as lacking:
        Thread(target=lacking.serve_forever, args=[0.01], daemon=True).start()
        with nginx(f"http://127.0.0.1:{lacking.server_port}", wire.url) as url:
            statuses = [httpx.get(url + urlsplit(address).path, timeout=60).status_code for _ in range(4)]
        lacking.shutdown()
    assert statuses == [200] * 4
