"""Tells which cards the page already shows just so, so that a reply can leave them out."""

from hashlib import blake2s
from uuid import uuid4

HEADER = "Questhall-Has"


class Unchanged:
    def __init__(self, digests: str = "") -> None:
        self.known = set(digests.split())
        self.new_ids: list[str] = []
        """The random ids of forms, and of entries that buttons would add. Those that the page has are as good."""

    def new_key(self) -> str:
        """Make an idempotency key for a plain form."""
        self.new_ids.append(key := str(uuid4()))
        return key

    def digest(self, *contents: str) -> str:
        text = "".join(contents)
        for new_id in self.new_ids:
            text = text.replace(new_id, "")
        return blake2s(text.encode(), digest_size=6).hexdigest()

    def __contains__(self, digest: str) -> bool:
        return digest in self.known
