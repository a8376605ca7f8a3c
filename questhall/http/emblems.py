"""What stands for a character: its portrait, or else an emblem that is worked out from its id."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import Any
from uuid import UUID

from markupsafe import Markup

from questhall.http.game_icons import address, foe_icon_name, icons_of
from rules.game import AnyGame

# Outlines 48 units square. A clan chooses one of the first four.
SHAPES = {
    "shield": "M6 4h36v22c0 10-9 16-18 20C15 42 6 36 6 26z",
    "banner": "M8 3h32v43L24 37 8 46z",
    "circle": "M24 2a21 21 0 1 0 .01 0z",
    "diamond": "M24 0l24 23-24 24L0 23z",
    "hexagon": "M24 1l20 11v22L24 45 4 34V12z",
    "octagon": "M15 2h18l12 12v18L33 44H15L3 32V14z",
}
ROOMY_SHAPES = ("shield", "circle", "hexagon", "octagon")
# The stylesheet has a class for each of these.
HUES = ("red", "rust", "ochre", "green", "teal", "blue", "indigo", "plum", "rose")
DIVISIONS = ("pale", "fess", "bend", "chevron", "quarterly")
AVATARS_CACHED = 1024

EMBLEM = Markup(
    '<svg class="avatar arms {hue}" viewBox="0 0 48 48" aria-hidden="true"><path d="{shape}"/>'
    '<path class="{division}" d="{shape}"/><path class="rim" d="{shape}"/>'
    '<use href="{charge}" x="11.5" y="10" width="25" height="25"/></svg>'
)


@lru_cache(AVATARS_CACHED)
def avatar(game: AnyGame | None, character: UUID | str, portrait: str | None = None) -> Markup:
    if portrait:
        return Markup('<img class="avatar" src="{}" alt="" loading="lazy">').format(portrait)
    # Hashed, as ids that a client chooses can differ in only one digit.
    digest, charges = sha256(str(character).encode()).digest(), icons_of(game).emblems
    return EMBLEM.format(
        hue=HUES[digest[0] % len(HUES)],
        shape=SHAPES[ROOMY_SHAPES[digest[1] % len(ROOMY_SHAPES)]],
        division=DIVISIONS[digest[2] % len(DIVISIONS)],
        charge=address(charges[digest[3] % len(charges)]),
    )


@lru_cache(AVATARS_CACHED)
def npc_avatar(game: AnyGame, name: str) -> Markup:
    """Go by an NPC's name, so that it looks the same in the bestiary and as each of its copies in a fight."""
    if charge := foe_icon_name(game, name):
        return EMBLEM.format(hue="slate", shape=SHAPES["octagon"], division="fess", charge=address(charge))
    return avatar(game, name.rstrip("0123456789 "))


def initials(named: Iterable[Any]) -> dict[str, str]:
    """Shorten each thing's `name` to a label that no other has, by its `id`."""
    short = {each.id: _initials(each.name) for each in named}
    counts, labels = Counter(short.values()), {}
    taken = set(counts)
    for key, label in short.items():
        if counts[label] > 1:
            stem, number = label.rstrip("0123456789"), 1
            while (label := f"{stem}{number}") in taken:
                number += 1
            taken.add(label)
        labels[key] = label
    return labels


def _initials(name: str) -> str:
    words = name.split() or ["?"]
    number = words.pop() if len(words) > 1 and words[-1].isdigit() else ""
    if len(words) > 1:
        return words[0][0] + words[-1][0] + number
    return words[0][: 1 if number else 2] + number


GLOBALS = {"avatar": avatar, "npc_avatar": npc_avatar, "initials": initials, "emblem_shapes": SHAPES}
