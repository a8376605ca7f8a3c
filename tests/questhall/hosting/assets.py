"""Loads a page's static files as a browser would."""

import re
from urllib.parse import urljoin

import httpx

REFERENCES = {
    "html": r'(?:href|src)="(/static/[^"]+)"',
    "css": r'url\("(?!data:)([^"]+)"',
    "javascript": r'"(\./[^"]+)"',
}


def assets_of(client, page):
    """Every file that the page leads to, by address."""
    found, waiting = {}, [page]
    while waiting:
        reply = waiting.pop()
        pattern = REFERENCES.get(reply.headers["Content-Type"].partition(";")[0].removeprefix("text/"))
        for reference in re.findall(pattern, reply.text) if pattern else ():
            if (address := urljoin(str(reply.url), reference)) not in found:
                found[address] = client.get(address).raise_for_status()
                waiting.append(found[address])
    return found


def guests_sheet(client):
    client.get("/characters/new/?guide=no").raise_for_status()
    form = {"start": "systopia", "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    return client.post("/characters/new/", data=form, follow_redirects=True).raise_for_status()


def browser(url):
    return httpx.Client(base_url=url, timeout=60)
