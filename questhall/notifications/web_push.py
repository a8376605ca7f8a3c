"""The Web Push protocol: the site's keys, and a message's body and headers (RFC 8030, 8291 and 8292).

The libraries are imported where they are used, as most web workers never need them.
"""

import json
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from email.utils import parseaddr
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from questhall.environment import DEFAULT_PORTS
from questhall.notifications.models import Device, PushKey

MOST_PLAINTEXT = 3993
PUBLIC_KEY_BYTES, AUTH_BYTES = 65, 16
# Half of the most that is allowed, in case the clocks differ.
TOKEN_SECONDS = 12 * 60 * 60


class Push(NamedTuple):
    title: str
    body: str
    link: str
    subject: str
    """A later push on the same subject replaces this one, at the push service and on the screen."""
    ttl: int
    urgent: bool = False

    @property
    def topic(self) -> str:
        # The push service can read it, so it is a hash.
        return urlsafe_b64encode(sha256(self.subject.encode()).digest()).decode()[:32]

    def plaintext(self) -> bytes:
        """Write what static/js/push-worker.js reads. The body is cut until the whole fits."""
        fields = {"title": self.title, "body": self.body[:MOST_PLAINTEXT], "link": self.link, "tag": self.topic}
        while (over := len(text := json.dumps(fields, ensure_ascii=False).encode()) - MOST_PLAINTEXT) > 0:
            if len(fields["body"]) <= 1:
                raise ValueError("The title and link alone are too long for a push.")
            # A character is at most 6 bytes of JSON.
            fields["body"] = fields["body"][: -(over // 6 + 2)] + "…"
        return text


def push_key() -> PushKey:
    """Read the site's keys, and make them if this is the first time."""
    if key := PushKey.objects.first():
        return key
    from webpush.vapid import VAPID

    private, public, for_browsers = VAPID.generate_keys()
    made = {"private_pem": private.decode(), "public_pem": public.decode(), "for_browsers": for_browsers}
    return PushKey.objects.get_or_create(pk=1, defaults=made)[0]


def check_public_key(text: str) -> str:
    from cryptography.hazmat.primitives.asymmetric import ec

    point = _decoded(text, PUBLIC_KEY_BYTES)
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise ValueError("Must be a P-256 public key.") from None
    return text


def check_auth_secret(text: str) -> str:
    _decoded(text, AUTH_BYTES)
    return text


def _decoded(text: str, size: int) -> bytes:
    bare = text.rstrip("=")
    try:
        raw = urlsafe_b64decode(bare + "=" * (-len(bare) % 4))
    except ValueError:
        raw = b""
    # Decoding passes over any character that it doesn't know.
    if len(raw) != size or text not in (padded := urlsafe_b64encode(raw).decode(), padded.rstrip("=")):
        raise ValueError(f"Must be {size} bytes, in base64url.")
    return raw


def request_for(device: Device, push: Push, origin: str) -> tuple[bytes, dict[str, str]]:
    """Make the body and headers to post to a device's endpoint. `origin` is this site's."""
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    key = push_key()
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    subscription = WebPushSubscription.model_validate({"endpoint": device.endpoint, "keys": keys})
    library = WebPush(key.private_pem.encode(), key.public_pem.encode(), settings.DEFAULT_FROM_EMAIL)
    return library.get(push.plaintext(), subscription).encrypted, {
        "Authorization": _authorization(key, device.endpoint, origin),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(push.ttl),
        "Topic": push.topic,
        "Urgency": "high" if push.urgent else "normal",
    }


def _authorization(key: PushKey, endpoint: str, origin: str) -> str:
    """The library's own header leaves the port out of `aud`, and can only give a mail address as `sub`."""
    import jwt

    url = urlsplit(endpoint)
    claims = {
        "aud": f"{url.scheme}://{url.netloc.lower().removesuffix(f':{DEFAULT_PORTS[url.scheme]}')}",
        "exp": int(time.time()) + TOKEN_SECONDS,
        "sub": origin if origin.startswith("https:") else f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}",
    }
    return f"vapid t={jwt.encode(claims, key.private_pem, 'ES256')}, k={key.for_browsers}"
