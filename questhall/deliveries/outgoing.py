"""The one way that a request leaves the site. An address may hold a token, so no error or log here quotes one."""

import asyncio
import json
import re
import ssl
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import SplitResult, urlsplit

from questhall.deliveries.sending import TryLater, Undeliverable, release_connection

TIMEOUT_SECONDS = 10.0
"""For the whole exchange, so a receiver can't hold a thread by answering a byte at a time."""
LONGEST_URL, LARGEST_REPLY = 2000, 256 * 1024
# Nothing that two parsers could read differently: no user name, backslash, space or fragment.
PLAIN_URL = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?([/?][\w.~%!$&'()*+,;=:@/?-]*)?", re.A | re.I)


class RefusedAddress(Undeliverable):
    """The address is malformed or its host isn't allowed. Nothing was connected to."""


@dataclass(frozen=True)
class AllowedHosts:
    usual: Sequence[str]
    """The service's own, by HTTPS on its usual port. `*.example.org` is any host under that one."""
    listed: Sequence[str] = ()
    """The operator's, which replace those. They may use HTTP, and any port unless they name one."""

    def check(self, url: str) -> None:
        """Raise `RefusedAddress` unless a request may go there."""
        malformed = RefusedAddress("That isn't a whole web address, starting with https://.")
        if len(url) > LONGEST_URL or not PLAIN_URL.fullmatch(url):
            raise malformed
        try:
            parts = urlsplit(url)
            port = {"http": 80, "https": 443}[parts.scheme] if parts.port is None else parts.port
        except ValueError:
            raise malformed from None
        if self.listed:
            is_allowed = any(_names(host, parts, port) for host in self.listed)
        else:
            is_allowed = (parts.scheme, port) == ("https", 443) and any(
                _names(host, parts, port) for host in self.usual
            )
        if not is_allowed:
            hosts = ", ".join(self.listed) or f"{', '.join(self.usual)}, by HTTPS"
            raise RefusedAddress(f"This site sends only to {hosts}.")


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    """By their names in lower case."""
    body: bytes

    def json(self) -> dict[str, Any]:
        """Read the body as a JSON object. Anything else counts as an empty one."""
        try:
            document = json.loads(self.body)
        except (ValueError, RecursionError):
            return {}
        return document if isinstance(document, dict) else {}

    def seconds(self, header: str = "retry-after") -> float | None:
        try:
            return float(self.headers.get(header, ""))
        except ValueError:
            return None


def request(
    method: str,
    url: str,
    hosts: AllowedHosts,
    *,
    json: Any = None,
    content: bytes | None = None,
    headers: Mapping[str, str] | None = None,
) -> Reply:
    """Make one request, and return its reply whatever the status. Raise `TryLater` if there is none."""
    hosts.check(url)
    # Only the process that sends needs it.
    import httpx

    async def exchange() -> Reply:
        outgoing = httpx.Request(method, url, json=json, content=content, headers=headers)
        # A bare transport, as a client would log the address and read proxy variables. It follows no redirect.
        async with asyncio.timeout(TIMEOUT_SECONDS), httpx.AsyncHTTPTransport(verify=_certificates()) as transport:
            response, body = await transport.handle_async_request(outgoing), b""
            async for chunk in response.aiter_raw():
                body += chunk
                if len(body) > LARGEST_REPLY:
                    break
            return Reply(response.status_code, dict(response.headers), body[:LARGEST_REPLY])

    release_connection()
    try:
        return asyncio.run(exchange())
    except TimeoutError:
        raise TryLater(f"There was no answer in {TIMEOUT_SECONDS:g} seconds.") from None
    except (httpx.InvalidURL, UnicodeError):
        raise RefusedAddress("The address is malformed.") from None
    except httpx.ConnectError:
        raise TryLater("The receiver couldn't be reached.") from None
    except (httpx.HTTPError, OSError):
        raise TryLater("The connection broke before there was an answer.") from None


def _names(allowed: str, url: SplitResult, port: int) -> bool:
    allowed, host = allowed.strip().lower(), url.hostname or ""
    if allowed.startswith("*."):
        return host.endswith(allowed[1:])
    written = f"[{host}]" if ":" in host else host
    return allowed in (host, written, f"{written}:{port}")


@cache
def _certificates() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()
