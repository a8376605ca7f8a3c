"""A push service on loopback, and the browsers behind it. It refuses whatever RFC 8030, 8291 and 8292 do."""

import json
import re
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import http_ece
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature

MOST_BYTES = 4096
DAY = 24 * 60 * 60


def encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "=" * (-len(text) % 4))


@dataclass
class Browser:
    """One subscription. Like a real one, it is bound to the server's key."""

    endpoint: str
    server_key: str
    private_key: ec.EllipticCurvePrivateKey = field(default_factory=lambda: ec.generate_private_key(ec.SECP256R1()))
    auth: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    shown: list = field(default_factory=list)
    """Each message as it was decrypted, with its request's `headers`, `size` and `claims`, and when it came."""
    replies: list = field(default_factory=list)
    """A status and headers for each of the next requests, in place of accepting it."""
    requests: int = 0

    @property
    def subscription(self):
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        keys = {"p256dh": encoded(self.private_key.public_key().public_bytes(*form)), "auth": encoded(self.auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    @property
    def bodies(self):
        return [each["body"] for each in self.shown]


class Refused(Exception):
    pass


def require(condition, status, reason):
    if not condition:
        raise Refused(status, reason)


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.origin, self.browsers, self.refusals = f"http://{self.host}", {}, []

    def subscribe(self, server_key):
        path = f"/push/{secrets.token_urlsafe(24)}"
        self.browsers[path] = Browser(self.origin + path, server_key)
        return self.browsers[path]

    def take(self, path, headers, body):
        require(browser := self.browsers.get(path), 404, "No such subscription")
        browser.requests += 1
        claims = self.verified(headers.get("Authorization", ""), browser)
        require(re.fullmatch(r"\d+", headers.get("TTL", "")), 400, "TTL")
        require(headers.get("Content-Encoding") == "aes128gcm", 400, "Content-Encoding")
        require(re.fullmatch(r"[A-Za-z0-9_-]{1,32}", headers.get("Topic", "none")), 400, "Topic")
        require(headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high"), 400, "Urgency")
        require(len(body) <= MOST_BYTES, 413, "Too large")
        if browser.replies:
            return browser.replies.pop(0)
        try:
            text = http_ece.decrypt(body, private_key=browser.private_key, auth_secret=browser.auth)
        except http_ece.ECEException as error:
            raise Refused(400, f"A browser couldn't decrypt it: {error.message}") from None
        request = {"headers": headers, "size": len(body), "claims": claims, "at": time.monotonic()}
        browser.shown.append(json.loads(text) | request)
        return 201, {"Location": f"{self.origin}/messages/{len(browser.shown)}"}

    def verified(self, authorization, browser):
        found = re.fullmatch(r"vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)", authorization, re.ASCII)
        require(found, 401, "No VAPID")
        header, payload, signature, key = found.groups()
        require(key == browser.server_key, 403, "Not the key that it subscribed with")
        require(json.loads(decoded(header)) == {"typ": "JWT", "alg": "ES256"}, 403, "Not ES256")
        require(len(raw := decoded(signature)) == 64, 403, "Not a raw signature")
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key)).verify(
                encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
                f"{header}.{payload}".encode(),
                ec.ECDSA(hashes.SHA256()),
            )
        except InvalidSignature:
            raise Refused(403, "Bad signature") from None
        claims = json.loads(decoded(payload))
        require(claims.get("aud") == self.origin, 403, "aud")
        require(time.time() < claims.get("exp", 0) <= time.time() + DAY, 403, "exp")
        require(re.fullmatch(r"mailto:[^\s@<>]+@[^\s@<>]+|https://\S+", claims.get("sub", "")), 403, "sub")
        return claims


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            status, headers = self.server.take(self.path, self.headers, body)
        except Refused as refusal:
            self.server.refusals.append(refusal.args)
            status, headers = refusal.args[0], {}
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def push_service():
    with PushService() as service:
        Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            service.shutdown()
