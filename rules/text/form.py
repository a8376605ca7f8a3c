"""What a game says about its text. The rest is worked out from its models."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.documents import Document
from rules.ruleset import AnyRuleset
from rules.sheet import Sheet
from rules.text.kinds import Kind, Quantity

GEAR, ATTACKS, ALL_ITEMS, LEVELS, GEAR_KINDS, GEAR_BONUSES = (
    "@gear",
    "@attacks",
    "@wares",
    "@levels",
    "@kinds",
    "@bonuses",
)
"""Sources of names, beside the catalog's sections."""


@dataclass(frozen=True)
class Hint:
    label: str = ""
    """In place of the field's title."""
    also: str = ""
    """Other labels, between commas."""
    names: tuple[str, ...] = ()
    """Where its keys get their names."""
    spellings: Mapping[str, Any] = field(default_factory=dict)
    """What else players write for a key or a value."""
    bare: bool = False
    """Its value needs no label."""
    always: bool = False
    """Written even at its default."""
    heads: bool = False
    """Its value can name the entry."""
    leads: bool = False
    """Its value can stand before the entry's name."""
    alone: int | None = 1
    """The number meant by a name without one. None for bonuses, which need theirs."""
    most: int = 3
    """Past this, a number after a name that a total shares is that total."""
    gives: str = ""
    """The stat that is shown after it, with {} for the key."""
    headings: Mapping[str, Document] = field(default_factory=dict)
    """Further headings of a list, and what they say about the entries below."""
    kind: Kind | None = None


SHARED_HINTS = {
    "name": Hint(also="character name, character, char name, pc name", always=True),
    "build.exp": Hint(also="xp, experience, experience points, total exp, current exp, exp points", always=True),
    "build.story.appearance": Hint(also="description, looks"),
    "build.story.background": Hint(also="backstory, bio, biography, history, story"),
    "build.story.notes": Hint(also="note, misc"),
    "gear": Hint(
        also="inventory, items, item, belongings, bag, backpack, carried, possessions, unequipped",
        headings={
            "weapon, weapons": {"kind": "weapon", "equipped": True},
            "armor, armour": {"kind": "armor", "equipped": True},
            "shield, shields": {"kind": "shield", "equipped": True},
            "equipment, equipped, equipped gear, equipped items, currently equipped, worn, wearing, wielding": {
                "equipped": True
            },
        },
    ),
    "gear.item": Hint(names=(ALL_ITEMS,), heads=True),
    "gear.kind": Hint(names=(GEAR_KINDS,), spellings={"armour": "armor"}, bare=True),
    "gear.bonuses": Hint(
        "Bonus",
        "bonuses",
        (GEAR_BONUSES,),
        {"acc": "accuracy", "dmg": "damage", "def": "defense", "defence": "defense", "eva": "evasion"},
        bare=True,
        alone=None,
    ),
    "gear.quantity": Hint(also="qty", bare=True, kind=Quantity()),
    "gear.equipped": Hint(also="e, worn, wielded, held", spellings={"unequipped": False}),
    "play.statuses": Hint(also="status effects, conditions"),
    "play.statuses.status": Hint(names=("statuses", "status_effects", "conditions"), heads=True),
    "play.statuses.choice": Hint(names=("stats", "perimeters", "elements", ATTACKS)),
    "play.uses": Hint("Uses left", alone=0),
    "play.attack_uses": Hint("Attack uses left", names=(ATTACKS,), alone=0),
    "play.projects.item": Hint(names=(ALL_ITEMS,), heads=True),
}


class TextForm:
    """Subclass this in a game's `text_form.py`. With no hints at all, a game's text still reads back."""

    hints: Mapping[str, Hint] = {}
    """By dotted path, without entry ids."""
    money = "Money"
    totals: Mapping[str, str] = {}
    """The stats that are written out, and their other labels."""
    other_totals: Mapping[str, str] = {}
    """Other labels for the stats that are only read."""
    attack_totals: Mapping[str, str] = {}
    """The labels of an attack's stats. The first is written."""
    groups = ""
    """Headings that only group other lines."""

    def __init__(self, ruleset: AnyRuleset) -> None:
        self.ruleset = ruleset

    def exp_for(self, level: int) -> int | None:
        """None in a game without levels."""
        return None

    def bonus_of(self, key: str) -> str | None:
        """The stat that follows this one's dice, as in 3d6+1."""
        return None

    def infer(self, build: Document, stated: Mapping[str, int], evaluate: Callable[[], Sheet]) -> list[str]:
        """Add to the build the choices that players keep only as totals, and say what was assumed."""
        return []


# Release 0.1.0 offered games this name.
WARES = ALL_ITEMS
