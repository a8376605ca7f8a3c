"""One person's open page. As static/js/ does, it listens, redraws on news, and retries what didn't get through."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from uuid import uuid4

import httpx

from tests.benchmarks.rig import CSRF

# In seconds, as in queue/entries.js, live.js, campaign.js and inbox.js.
REPLY_TIMEOUT, LONGEST_RETRY, LONGEST_STREAM_RETRY = 15, 15, 30
GATHERING, INBOX_GATHERING = 0.03, 0.6
NO_REPLY = 0
RETRIED = {NO_REPLY, 408, 429, 502, 503, 504}
HTML = {"Accept": "text/html"}


@dataclass
class Record:
    """What all the pages saw."""

    answered: list = field(default_factory=list)
    """Each request's kind, when it was first sent, and the seconds until it had its answer."""
    under_way: dict = field(default_factory=dict)
    retried: Counter = field(default_factory=Counter)
    errors: list = field(default_factory=list)
    acknowledged: Counter = field(default_factory=Counter)
    """Each write that was answered with success, by its kind and the words that find it in the database."""


class Page:
    def __init__(self, url, name, session, record):
        self.name, self.record = name, record
        headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF, "Accept-Encoding": "gzip"}
        self.client = httpx.AsyncClient(base_url=url, headers=headers, timeout=REPLY_TIMEOUT, verify=False)
        self.address, self.cards, self.read_until = "", "", ""
        self.is_stale, self.inbox_is_stale = asyncio.Event(), asyncio.Event()
        self.subject, self.since, self.is_listening = "", 0, False
        self.heard = []
        """Each event's number and when it came."""

    async def request(self, kind, method, path, headers=None, **body):
        """Send it until it has an answer, with the same key each time."""
        key, start = uuid4().hex, time.time()
        headers = ({} if method == "GET" else {"Idempotency-Key": key}) | (headers or {})
        self.record.under_way[key] = start
        for tries in count():
            try:
                reply = await self.client.request(method, path, headers=headers, **body)
            except httpx.TransportError:
                reply = httpx.Response(NO_REPLY)
            if reply.status_code not in RETRIED:
                break
            self.record.retried[reply.status_code] += 1
            await asyncio.sleep(max(float(reply.headers.get("Retry-After", 0)), min(0.5 * 2**tries, LONGEST_RETRY)))
        del self.record.under_way[key]
        self.record.answered.append((kind, start, time.time() - start))
        if not reply.is_success:
            self.record.errors.append(f"{reply.status_code} for {method} {path}: {reply.text[:200]}")
        return reply

    async def api(self, method, route, **body):
        reply = await self.request("setting up", method, f"/api/v1/{route}", json=body or None)
        assert reply.is_success, self.record.errors[-1]
        return reply.json()

    async def write(self, kind, words, method, route, fields, headers=None):
        reply = await self.request(kind, method, f"/api/v1/{route}", headers, data=fields)
        if reply.is_success:
            self.record.acknowledged[kind, words] += 1
        return reply

    async def edit(self, sheet, words):
        """Type in a sheet's field, and take the cards that changed."""
        headers = HTML | {"Questhall-Has": self.cards}
        reply = await self.write("edit", words, "PATCH", sheet, {"build.story.concept": words}, headers)
        self.cards = self.cards or " ".join(re.findall(r'data-digest="(\w+)"', reply.text)[:100])

    async def open(self, address):
        self.address = address
        html = (await self.request("page", "GET", address, HTML)).text
        if (unread := re.search(r'data-mark-read="([^"]+)" data-until="([^"]+)"', html)) and unread[
            2
        ] != self.read_until:
            self.read_until = unread[2]
            await self.request("small", "POST", unread[1], data={"until": unread[2]})
        return html

    async def keep_redrawing(self):
        while True:
            await self.is_stale.wait()
            await asyncio.sleep(GATHERING)
            self.is_stale.clear()
            await self.open(self.address)

    async def keep_counting_inbox(self):
        while True:
            await self.inbox_is_stale.wait()
            await asyncio.sleep(INBOX_GATHERING)
            self.inbox_is_stale.clear()
            await self.request("small", "GET", "/api/v1/inbox/count/")

    async def keep_listening(self):
        """The browser reopens a broken stream after a second, and the page reopens a refused one ever more slowly."""
        last, failures, route = self.since, 0, f"/api/v1/{self.subject}events/?inbox=true"
        while True:
            pause = 1
            try:
                async with self.client.stream("GET", route, headers={"Last-Event-ID": str(last)}, timeout=60) as reply:
                    if reply.status_code != 200:
                        pause, failures = min(2**failures, LONGEST_STREAM_RETRY), failures + 1
                        self._hear({"type": "refused"}, last)
                    else:
                        self.is_listening, failures = True, 0
                        async for line in reply.aiter_lines():
                            if line.startswith("id: "):
                                number = int(line[4:])
                            elif line.startswith("data: "):
                                self._hear(json.loads(line[6:]), last := number)
            except httpx.TransportError:
                pass
            self.is_listening = False
            await asyncio.sleep(pause)

    def _hear(self, news, number):
        if news["type"] == "inbox":
            self.inbox_is_stale.set()
            return
        if news["type"] != "refused":
            self.heard.append((number, time.time()))
        # A sheet has its own edits from their replies.
        is_own = self.address.startswith("/characters/") and news["type"] in ("character", "roll")
        if not is_own and news["type"] != "delivery":
            self.is_stale.set()
