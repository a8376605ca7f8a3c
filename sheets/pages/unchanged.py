"""Leaves out of a reply the cards that the page already shows just so."""

import re
from hashlib import blake2s

from markupsafe import Markup, escape

HEADER = "Questhall-Has"
OPENING = re.compile(r"\s*<(\w+)")


class Unchanged:
    def __init__(self, digests: str = "") -> None:
        self.known = set(digests.split())

    def card(self, element_id: str, html: str) -> Markup:
        """`html` is one element. It gains its digest, or if the page has that, becomes a stub that the morph skips."""
        digest, opening = blake2s(html.encode(), digest_size=6).hexdigest(), OPENING.match(html)
        assert opening
        if digest in self.known:
            return Markup(f'<{opening[1]} id="{escape(element_id)}" data-unchanged></{opening[1]}>')
        return Markup(f'{opening[0]} data-digest="{digest}"{html[opening.end() :]}')
