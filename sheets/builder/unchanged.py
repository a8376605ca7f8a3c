"""Leaves out of a reply the cards that the page already shows just so."""

import re
from hashlib import blake2s

from markupsafe import Markup, escape

HEADER = "Questhall-Has"
OPENING = re.compile(r"\s*<(\w+)")
# Such a button has a new random id for its entry every time. The one that the page has is as good.
ADD_BUTTON = re.compile(r'<button type="button" class="button add"[^>]*>')
RANDOM_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{8}(?![0-9a-f])")


class Unchanged:
    def __init__(self, digests: str = "") -> None:
        self.known = set(digests.split())

    def card(self, element_id: str, html: str) -> Markup:
        """`html` is one element. It gains its digest, or if the page has that, becomes a stub that the morph skips."""
        lasting = ADD_BUTTON.sub(lambda button: RANDOM_ID.sub("", button[0]), html)
        digest, opening = blake2s(lasting.encode(), digest_size=6).hexdigest(), OPENING.match(html)
        assert opening
        if digest in self.known:
            return Markup(f'<{opening[1]} id="{escape(element_id)}" data-unchanged></{opening[1]}>')
        return Markup(f'{opening[0]} data-digest="{digest}"{html[opening.end() :]}')
