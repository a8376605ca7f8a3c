"""What is stored of a Crystallix character: their build, their gear and their state in play."""

from typing import Annotated, Literal

from pydantic import Field

from rules.character import ActiveStatus, Build, Character, GearEntry, Play
from rules.crystallix.catalog.modules import PowerSource, SplitNumber
from rules.crystallix.catalog.types import STARTING_EXP, AttackTypeKey, StatKey
from rules.fields import MAX_ENTRIES, Count, Key, Keyed, Mark, Model, Name, Number, Ordered, Text


class Stats(Model):
    """The raw stats, which cost 1 EXP a point."""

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
    stored: bool = Field(False, title="In a spellbook")
    """A spell in a spellbook takes no Allocation Points, but 1 more AGI."""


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
    source: PowerSource = "magic"
    """Only a special or super has this and `self_buff`."""
    self_buff: bool = Field(False, title="Self-buff")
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
    accuracy: Count = Field(0, title="Accuracy upgrades")
    damage: Count = Field(0, title="Damage upgrades")
    other: Count = Field(0, title="Other upgrades")
    """The effect of these is written in the weapon's description."""


class CrystallixGear(GearEntry):
    upgrades: Annotated[Upgrades | None, Mark.EARNED] = None
    """They count only on a weapon."""


class CrystallixStatus(ActiveStatus):
    """Its `choice` is an attack's id, where it belongs to one."""

    numbers: Keyed[Number] = {}
    """They replace the catalog's, as most depend on whoever caused the status."""
    unremovable: bool = False


class CrystallixPlay(Play):
    hp: Number | None = None
    agi: Number | None = None
    actions: Number | None = None
    flux: Number | None = None
    parry_points: Number | None = None
    block_points: Number | None = None
    extra_blocks: Number | None = None
    super_bar: Number | None = None
    attack_uses: Keyed[Number] = {}
    spell_uses: Keyed[Number] = {}
    refills: Keyed[Number] = {}
    """The refills that are carried for each super that burns Item Fuel."""
    statuses: Keyed[CrystallixStatus] = {}  # type: ignore[assignment]


class CrystallixCharacter(Character):
    build: CrystallixBuild = CrystallixBuild()
    gear: Keyed[CrystallixGear] = {}  # type: ignore[assignment]
    play: CrystallixPlay = CrystallixPlay()
