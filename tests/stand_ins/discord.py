"""Discord's webhooks: posting a message and editing it, and the edit that follows a deferred interaction."""

import json
import re
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from secrets import token_urlsafe
from threading import Event, Lock, Thread
from urllib.parse import parse_qs, urlsplit

from jsonschema import Draft202012Validator

PATH = re.compile(r"/api(?:/v10)?/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+|@original|%40original))?")
UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, INVALID_TOKEN, INVALID_BODY = 10008, 10015, 50027, 50035


def _only(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _text(longest):
    return {"type": "string", "maxLength": longest, "pattern": r"\S"}


def _list(items, most):
    return {"type": "array", "items": items, "maxItems": most}


LINK = {"type": "string", "maxLength": 2048, "pattern": r"^https?://[^\s/]+(/\S*)?$"}
EMBED = _only(
    title=_text(256),
    description=_text(4096),
    url=LINK,
    color={"type": "integer", "minimum": 0, "maximum": 0xFFFFFF},
    timestamp={"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$"},
    author=_only(["name"], name=_text(256), url=LINK),
    footer=_only(["text"], text=_text(2048)),
    fields=_list(_only(["name", "value"], name=_text(256), value=_text(1024), inline={"type": "boolean"}), 25),
)
BUTTON = _only(
    ["type", "style", "label"],
    type={"const": 2},
    style={"enum": [1, 2, 3, 4, 5]},
    label=_text(80),
    custom_id=_text(100),
    url=LINK | {"maxLength": 512},
    disabled={"type": "boolean"},
)
MESSAGE = Draft202012Validator(
    _only(
        # Discord doesn't need this, but without it a user's text could ping.
        ["allowed_mentions"],
        allowed_mentions={"const": {"parse": []}},
        content={"type": "string", "maxLength": 2000},
        embeds=_list(EMBED, 10),
        components=_list(_only(["type", "components"], type={"const": 1}, components=_list(BUTTON, 5)), 5),
        flags={"type": "integer"},
    )
)


def faults(message):
    """List what Discord would refuse in a message."""
    if found := [f"{error.json_path}: {error.message[:200]}" for error in MESSAGE.iter_errors(message)]:
        return found
    if not message.get("content", "").strip() and not message.get("embeds"):
        return ["The message is empty."]
    links = [embed["url"] for embed in message.get("embeds", ()) if "url" in embed]
    if len(set(links)) < len(links):
        return ["Of the embeds that share a link, only the first would show."]
    total = sum(len(text) for embed in message.get("embeds", ()) for text in texts(embed))
    return [f"The embeds have {total} characters."] if total > 6000 else []


def texts(embed):
    fields = [field[part] for field in embed.get("fields", ()) for part in ("name", "value")]
    named = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    return [text for text in (*named, *fields, embed.get("footer", {}).get("text")) if text]


@dataclass
class Call:
    method: str
    webhook: str
    body: dict
    status: int
    at: float


class Webhook:
    def __init__(self, origin, number, token):
        self.id, self.token = str(number), token
        self.url = f"{origin}/api/webhooks/{number}/{token}"
        self.messages = {}
        """As the channel shows them now, by id, oldest first."""
        self.calls = []
        self.is_deleted = False
        self.next_replies = deque()
        """Each is a status, a body and headers, to answer with instead of acting."""
        self.answering = Event()
        """While this is clear, a request is acted on and gets no answer."""
        self.answering.set()

    @property
    def embeds(self):
        return [embed for message in list(self.messages.values()) for embed in message.get("embeds", ())]

    @property
    def text(self):
        return "\n".join(text for embed in self.embeds for text in texts(embed))

    def answer_next(self, status, body=None, **headers):
        self.next_replies.append((status, body or {}, {name.replace("_", "-"): each for name, each in headers.items()}))

    def limit_next(self, seconds):
        self.answer_next(429, {"message": "You are being rate limited.", "retry_after": seconds, "global": False})


class Discord:
    """Use it in a `with`. Leaving fails if anything was sent that Discord would refuse as malformed."""

    def __init__(self):
        self.webhooks, self.faults = {}, []
        self.originals = defaultdict(list)
        """The edits to each interaction's deferred reply, by the interaction's token."""
        self._numbers, self._lock = count(10**18), Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.discord = self
        self.host = "127.0.0.1"
        self.origin = f"http://{self.host}:{self._server.server_port}"
        self.api = f"{self.origin}/api/v10"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        for webhook in self.webhooks.values():
            webhook.answering.set()
        self._server.shutdown()
        self._server.server_close()
        assert not self.faults, self.faults

    def webhook(self):
        made = Webhook(self.origin, next(self._numbers), token_urlsafe(51))
        self.webhooks[made.id] = made
        return made

    def answer(self, method, target, headers, raw):
        url = urlsplit(target)
        if not (path := PATH.fullmatch(url.path)):
            return 404, {"message": "404: Not Found", "code": 0}, {}
        number, token, message_id = path.groups()
        try:
            body = json.loads(raw)
        except ValueError:
            body = None
        found = faults(body)
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", headers.get("User-Agent", "")):
            found.append("The User-Agent isn't a bot's.")
        if headers.get("Content-Type") != "application/json":
            found.append("The body isn't marked as JSON.")
        if method != ("PATCH" if message_id else "POST"):
            found.append(f"{method} isn't allowed here.")
        if found:
            self.faults += found
            return 400, {"message": "Invalid Form Body", "code": INVALID_BODY}, {}
        if message_id and message_id.endswith("original"):
            self.originals[token].append(body)
            return 200, body | {"id": str(next(self._numbers))}, {}
        if not (webhook := self.webhooks.get(number)):
            return 404, {"message": "Unknown Webhook", "code": UNKNOWN_WEBHOOK}, {}
        with self._lock:
            reply = self._act(webhook, token, message_id, body, parse_qs(url.query).get("wait") == ["true"])
            webhook.calls.append(Call(method, number, body, reply[0], time.monotonic()))
        webhook.answering.wait(60)
        return reply

    def _act(self, webhook, token, message_id, body, waits):
        if webhook.next_replies:
            return webhook.next_replies.popleft()
        if webhook.is_deleted:
            return 404, {"message": "Unknown Webhook", "code": UNKNOWN_WEBHOOK}, {}
        if token != webhook.token:
            return 401, {"message": "Invalid Webhook Token", "code": INVALID_TOKEN}, {}
        if message_id and message_id not in webhook.messages:
            return 404, {"message": "Unknown Message", "code": UNKNOWN_MESSAGE}, {}
        key = message_id or str(next(self._numbers))
        webhook.messages[key] = webhook.messages.get(key, {}) | body
        return (200, webhook.messages[key] | {"id": key}, {}) if waits or message_id else (204, None, {})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        expected = int(self.headers.get("Content-Length", 0))
        raw = self.rfile.read(expected)
        # The sender may be killed at any point.
        if len(raw) < expected:
            return
        status, body, headers = self.server.discord.answer(self.command, self.path, self.headers, raw)
        content = b"" if body is None else json.dumps(body).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(content), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    do_PATCH = do_PUT = do_GET = do_DELETE = do_POST

    def log_message(self, *details):
        pass
