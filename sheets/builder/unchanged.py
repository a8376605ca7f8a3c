"""Tells which cards the page already shows just so, so that a reply can leave them out."""

from hashlib import blake2s

HEADER = "Questhall-Has"


class Unchanged:
    def __init__(self, digests: str = "") -> None:
        self.known = set(digests.split())
        self.new_ids: list[str] = []
        """The random ids that Add buttons would give their entries. Those that the page has are as good."""

    def digest(self, *contents: str) -> str:
        text = "".join(contents)
        for new_id in self.new_ids:
            text = text.replace(new_id, "")
        return blake2s(text.encode(), digest_size=6).hexdigest()

    def __contains__(self, digest: str) -> bool:
        return digest in self.known
