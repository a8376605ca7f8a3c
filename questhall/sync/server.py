"""The calls that the client makes."""

import time
from collections.abc import Iterator
from typing import Any

import httpx

from questhall.sync.documents import from_reply
from questhall.sync.errors import Problem, Stop
from questhall.sync.state import Write
from rules.documents import Document

# A request that got one of these changed nothing. After any other failure, there is no telling.
REFUSALS = (400, 403, 404, 409, 413, 422, 500)
RETRIES, LONGEST_WAIT = 3, 30


class Refused(Problem):
    def __init__(self, status: int, reply: Document) -> None:
        super().__init__(reply["message"])
        self.status, self.reply = status, reply


def how_to_get_a_token(url: str) -> str:
    return f"Make one at {url}/accounts/tokens/, then set QUESTHALL_TOKEN to it or pass --token."


class Server:
    def __init__(self, url: str, client: httpx.Client) -> None:
        self.url, self._client = url, client

    def changes(self, cursor: str) -> Iterator[Document]:
        """Yield each page of the feed."""
        while True:
            page = self._call("GET", "changes/", params={"since": cursor})
            if not page.keys() >= {"results", "cursor", "more", "account"}:
                raise self._stranger(200)
            yield page
            if not page["more"]:
                return
            cursor = page["cursor"]

    def read(self, character_id: str) -> Document | None:
        try:
            return from_reply(self._call("GET", f"characters/{character_id}/"))
        except Refused as refusal:
            if refusal.status != 404:
                raise
            return None

    def send(self, write: Write) -> Document:
        return from_reply(
            self._call(write.method, write.route, json=write.body, headers={"Idempotency-Key": write.key})
        )

    def bin(self, character_id: str, version: int) -> None:
        self._call("DELETE", f"characters/{character_id}/", params={"base_version": version})

    def _call(self, method: str, route: str, **options: Any) -> Document:
        try:
            reply = self._request(method, f"{self.url}/api/v1/{route}", **options)
        except httpx.HTTPError as error:
            raise Stop(f"No answer from {self.url} ({error}). Nothing is lost: sync again later.") from None
        status = reply.status_code
        if status == 204:
            return {}
        if status == 401:
            raise Stop(f"The server doesn't accept this token. {how_to_get_a_token(self.url)}")
        if status == 413:
            # This may come from a proxy, and so not be JSON.
            raise Refused(status, {"message": "It is too large."})
        if status == 429 or status > 500:
            raise Stop(f"The server is busy or down ({status}). Nothing is lost: sync again later.")
        if reply.has_redirect_location:
            raise Stop(f"{self.url} redirects to {reply.headers['Location']}. Check --server.")
        try:
            document = reply.json()
        except ValueError:
            raise self._stranger(status) from None
        if isinstance(document, dict) and reply.is_success:
            return document
        if isinstance(document, dict) and status in REFUSALS and document.keys() >= {"code", "message"}:
            raise Refused(status, document)
        raise self._stranger(status)

    def _request(self, method: str, url: str, **options: Any) -> httpx.Response:
        """Waits when a busy server asks it to. Every call is safe to repeat."""
        for _ in range(RETRIES):
            reply = self._client.request(method, url, **options)
            wait = reply.headers.get("Retry-After", "")
            if reply.status_code not in (429, 503) or not wait.isdecimal() or int(wait) > LONGEST_WAIT:
                return reply
            time.sleep(int(wait))
        return self._client.request(method, url, **options)

    def _stranger(self, status: int) -> Stop:
        return Stop(f"{self.url} doesn't answer as Questhall does ({status}). Check --server.")
