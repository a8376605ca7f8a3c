"""What a Crystallix player chooses."""

from typing import Annotated, Literal

from pydantic import Field

from rules.character import Build, Character, GearEntry
from rules.crystallix.catalog_types import AttackTypeKey, Source, SplitNumber
from rules.crystallix.house_rules import StatKey
from rules.fields import MAX_ENTRIES, Count, Key, Keyed, Mark, Model, Name, Number, Ordered, Text

STARTING_EXP = 300


class Stats(Model):
    """Raw: a point of EXP each."""

    health: Number = 0
    flux: Number = 0
    agility: Number = 0
    versatility: Number = 0
    magic: Number = 0
    tech: Number = 0
    dodge: Number = 0
    react: Number = 0


class OwnSkill(Ordered):
    name: Name = ""
    stat: StatKey = "versatility"
    ranks: Number = 0

    @property
    def title(self) -> str:
        return self.name or "Unnamed skill"


class KnownSpell(Model):
    stored: bool = False
    """In a spellbook: no Allocation Points, but 1 more AGI."""


class Quirk(Ordered):
    name: Name = ""
    pro: Text = ""
    con: Text = ""


class Attack(Ordered):
    name: Name = ""
    description: Text = ""
    type: AttackTypeKey = "normal"
    allocated: bool = True
    """A benched attack costs nothing, and can't be used."""
    damage_share: Number = 50
    """Out of 100; the rest goes to accuracy. Ignored on supers and self-buffs."""
    weapons: Annotated[list[Key], Field(max_length=MAX_ENTRIES)] = []
    """Gear ids."""
    unarmed_bonus: SplitNumber = "damage"
    """Only a normal has this, `range` and `targets`."""
    range: Literal["close", "long"] = "close"
    targets: Number = 1
    source: Source = "magic"
    """Only a special or super has this and `self_buff`."""
    self_buff: bool = False
    modules: Keyed[Count] = {}
    requirement: Key | None = None
    """Only a super has one."""

    @property
    def title(self) -> str:
        return self.name or "Unnamed attack"


class CrystallixBuild(Build):
    exp: Annotated[Number, Mark.EARNED] = STARTING_EXP
    stats: Stats = Stats()
    skills: Keyed[Number] = {}
    own_skills: Keyed[OwnSkill] = {}
    spells: Keyed[KnownSpell] = {}
    attacks: Keyed[Attack] = {}
    quirks: Annotated[Keyed[Quirk], Mark.EARNED] = {}
    chronomentia: Annotated[Number, Mark.EARNED] = 0


class Upgrades(Model):
    accuracy: Count = 0
    damage: Count = 0
    other: Count = 0
    """Those whose effect is written in the weapon's description."""


class CrystallixGear(GearEntry):
    upgrades: Annotated[Upgrades | None, Mark.EARNED] = None
    """Only a weapon's count."""


class CrystallixCharacter(Character):
    build: CrystallixBuild = CrystallixBuild()
    gear: Keyed[CrystallixGear] = {}  # type: ignore[assignment]
