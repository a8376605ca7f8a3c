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
"""`Hint.names` can name these sources, as well as the catalog's sections."""


@dataclass(frozen=True)
class Hint:
    label: str = ""
    """This label is used in place of the field's title."""
    also: str = ""
    """These are the field's other labels, separated by commas."""
    names: tuple[str, ...] = ()
    """The field's keys get their names from these sections of the catalog."""
    spellings: Mapping[str, Any] = field(default_factory=dict)
    """These are other words that players write for a key or a value."""
    bare: bool = False
    """If this is set, the field's value needs no label."""
    always: bool = False
    """If this is set, the field is written even when it has its default."""
    heads: bool = False
    """If this is set, the field's value can name its entry."""
    leads: bool = False
    """If this is set, the field's value can stand before its entry's name."""
    alone: int | None = 1
    """A name without a number means this many. It is None for bonuses, which need their number."""
    most: int = 3
    """Where a total has the same name as an entry, a number above this is read as the total."""
    gives: str = ""
    """This stat is shown after the field's value. {} stands for the key."""
    headings: Mapping[str, Document] = field(default_factory=dict)
    """These are a list's further headings, each with the fields that it sets on the entries below it."""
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
    """A game's subclass of this gives its text sheets their labels. With no hints at all, they still read back."""

    hints: Mapping[str, Hint] = {}
    """Hints are keyed by a field's dotted path, without entry ids."""
    money = "Money"
    totals: Mapping[str, str] = {}
    """These stats are written out, and each is given with its other labels."""
    other_totals: Mapping[str, str] = {}
    """These stats are only read, and each is given with its other labels."""
    attack_totals: Mapping[str, str] = {}
    """These are the labels of each of an attack's stats. The first label is the one that is written."""
    groups = ""
    """These headings only group other lines."""

    def __init__(self, ruleset: AnyRuleset) -> None:
        self.ruleset = ruleset

    def exp_for(self, level: int) -> int | None:
        """Give the EXP at which a level starts, or None in a game without levels."""
        return None

    def bonus_of(self, key: str) -> str | None:
        """Give the key of the stat that is written after this one's dice, as the 1 in 3d6+1 is."""
        return None

    def infer(self, build: Document, stated: Mapping[str, int], evaluate: Callable[[], Sheet]) -> list[str]:
        """Add to the build the choices that players keep only as totals, and say what was assumed."""
        return []


# Release 0.1.0 offered games this name.
WARES = ALL_ITEMS
