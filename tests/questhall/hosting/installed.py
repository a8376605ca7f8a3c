"""Checks that an installed `questhall` command serves a styled, working site from an empty folder."""

import subprocess
import sys
import tempfile
from contextlib import suppress

import httpx

from tests.questhall.hosting.assets import assets_of, browser, guests_sheet
from tests.server import free_port


def check(client):
    sheet = guests_sheet(client)
    files = assets_of(client, sheet)
    assert {"css", "js", "woff2"} <= {address.rpartition(".")[2] for address in files}
    headers = {"X-CSRFToken": client.cookies["csrftoken"]}
    assert client.patch(f"/api/v1{sheet.url.path}", json={"name": "Wick"}, headers=headers).json()["name"] == "Wick"
    games = [f"/games/{game['key']}/" for game in client.get("/api/v1/systems/").json()["results"]]
    for page in ("/", "/api/v1/docs/", *games):
        assert assets_of(client, client.get(page).raise_for_status())
    size = sum(reply.num_bytes_downloaded for reply in files.values())
    print(f"It serves {len(games)} games, and {len(files)} static files of {size // 1000} KB.")


def main(command, check=check):
    port = free_port()
    with tempfile.TemporaryDirectory() as folder, browser(f"http://127.0.0.1:{port}") as client:
        # Nothing is inherited, so it can't find the clone.
        server = subprocess.Popen([command, "serve", "--demo", "--port", str(port)], cwd=folder, env={"HOME": folder})
        try:
            for _ in range(120):
                with suppress(subprocess.TimeoutExpired):
                    sys.exit(f"The server stopped, with status {server.wait(1)}.")
                with suppress(httpx.TransportError):
                    client.get("/healthz")
                    break
            check(client)
        finally:
            server.terminate()
            server.wait(30)


if __name__ == "__main__":
    main(sys.argv[1])
