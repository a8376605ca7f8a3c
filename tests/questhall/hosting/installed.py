"""Checks that an installed `questhall` command serves a styled site from an empty folder, and gets sheets right."""

import re
import subprocess
import sys
import tempfile
from contextlib import suppress

import httpx

from tests.questhall.hosting.assets import assets_of, browser, guests_sheet
from tests.rules.test_examples import EXAMPLES, check_reply
from tests.server import free_port


def check(client):
    sheet = guests_sheet(client)
    files = assets_of(client, sheet)
    assert {"css", "js", "woff2"} <= {address.rpartition(".")[2] for address in files}
    headers = {"X-CSRFToken": client.cookies["csrftoken"]}
    edit = {"name": "Wick", "build": {"stats": {"endurance": 20}}}
    built = client.patch(f"/api/v1{sheet.url.path}", json=edit, headers=headers).json()
    # By the book: 100, and 10 plus a mod of 5 for each of 29 levels.
    assert (built["name"], built["sheet"]["stats"]["hp"]["value"]) == ("Wick", 535)
    assert re.search(r">\s*535\s*<", client.get(sheet.url).text)
    for example in EXAMPLES:
        check_reply(
            example, client.post(f"/api/v1/{example['route']}", json=example["request"], headers=headers).json()
        )
    print(f"A sheet was built and evaluated, and {len(EXAMPLES)} worked examples came out right.")
    games = [f"/games/{game['key']}/" for game in client.get("/api/v1/systems/").json()["results"]]
    for page in ("/", "/api/v1/docs/", *games):
        assert assets_of(client, client.get(page).raise_for_status())
    size = sum(reply.num_bytes_downloaded for reply in files.values())
    print(f"It serves {len(games)} games, and {len(files)} static files of {size // 1000} KB.")


def check_server(server, port, check):
    """Waits for it, for as long as a first install can take, and stops it after."""
    try:
        with browser(f"http://127.0.0.1:{port}") as client:
            for _ in range(600):
                with suppress(subprocess.TimeoutExpired):
                    sys.exit(f"The server stopped, with status {server.wait(1)}.")
                with suppress(httpx.TransportError):
                    client.get("/healthz")
                    break
            check(client)
    finally:
        server.terminate()
        server.wait(30)


def main(command, check=check):
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        # Nothing is inherited, so it can't find the clone.
        server = subprocess.Popen([command, "serve", "--demo", "--port", str(port)], cwd=folder, env={"HOME": folder})
        check_server(server, port, check)


if __name__ == "__main__":
    main(sys.argv[1])
