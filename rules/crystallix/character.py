"""What is stored of a Crystallix character: their build, their gear and their state in play."""

from typing import Annotated, Literal

from pydantic import Field

from rules.character import ActiveStatus, Build, Character, GearEntry, Play
from rules.crystallix.catalog.elements import Affinity, Element
from rules.crystallix.catalog.modules import PowerSource, SplitNumber
from rules.crystallix.catalog.types import STARTING_EXP, AttackTypeKey, StatKey
from rules.fields import MAX_ENTRIES, Amount, Count, Key, Keyed, Mark, Model, Name, Number, Ordered, Text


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
    element: Element | None = None

    @property
    def title(self) -> str:
        return self.name or "Unnamed attack"


# Ruling: natures.
class Nature(Model):
    """What a creature is, where an attack, a spell or an item cares."""

    size: Literal["small", "medium", "large", "huge"] | None = Field(None, description="Each is twice the one before.")
    alignment: Literal["evil", "neutral", "holy"] | None = Field(None, description="For Holy.")
    machine: Literal["civilian", "military"] | None = Field(
        None, description="For Panel, Disruption, Judgment of the Sun and EMP Grenades."
    )
    boss: bool | None = Field(None, description="Megid hurts a boss more, and can't kill it outright.")
    fire: Affinity | None = None
    ice: Affinity | None = None
    water: Affinity | None = None
    electric: Affinity | None = None
    earth: Affinity | None = None
    wind: Affinity | None = None
    light: Affinity | None = None
    dark: Affinity | None = None

    def affinity(self, element: str | None) -> Affinity | None:
        found: Affinity | None = getattr(self, element, None) if element else None
        return found


class CrystallixBuild(Build):
    exp: Annotated[Number, Mark.EARNED] = STARTING_EXP
    stats: Stats = Stats()
    skills: Keyed[Number] = {}
    own_skills: Keyed[OwnSkill] = {}
    spells: Keyed[KnownSpell] = {}
    attacks: Keyed[Attack] = {}
    quirks: Annotated[Keyed[Quirk], Mark.EARNED] = {}
    chronomentia: Annotated[Number, Mark.EARNED] = 0
    nature: Annotated[Nature | None, Mark.EARNED] = None


class Upgrades(Model):
    accuracy: Count = Field(0, title="Accuracy upgrades")
    damage: Count = Field(0, title="Damage upgrades")
    other: Count = Field(0, title="Other upgrades")
    """The effect of these is written in the weapon's description."""


class CrystallixGear(GearEntry):
    upgrades: Annotated[Upgrades | None, Mark.EARNED] = None
    """They count only on a weapon."""
    energy: Annotated[Amount | None, Mark.EARNED] = None
    """What a vehicle's hull stores, or what one of its weapons takes for a shot."""


class CrystallixStatus(ActiveStatus):
    """Its `choice` names the attack that it belongs to, what Delete took, or the gear that Disarm knocked away."""

    numbers: Keyed[Number] = {}
    """They replace the catalog's, as most depend on whoever caused the status."""
    unremovable: bool = False


class Exchange(Model):
    """An attack that someone took, as Re-do needs it."""

    by: Key | None = None
    resisted: bool = False
    accuracy: Number = 0
    damage: Number = 0
    roll: Number = 0
    lost: Number = 0
    denies: Keyed[Number] = {}
    paid: Keyed[Number] = {}
    statuses: Keyed[Number] = {}


class SeenAttack(Model):
    """The part of an `Attack` that can be copied."""

    name: Name = ""
    type: Literal["normal", "special"] = "normal"
    damage_share: Number = 50
    unarmed_bonus: SplitNumber = "damage"
    range: Literal["close", "long"] = "close"
    targets: Number = 1
    source: PowerSource = "magic"
    self_buff: bool = False
    modules: Keyed[Count] = {}
    element: Element | None = None

    def as_attack(self) -> Attack:
        return Attack(**self.model_dump())


class Move(Model):
    """Something that Copy can borrow. It is one of these."""

    attack: SeenAttack | None = None
    spell: Key | None = None
    item: Key | None = None


class BattleNotes(Model):
    """What the rules remember during one battle. Combatants are named by id, and a set has 1 for each member."""

    blocked: bool | None = None
    refreshed: bool | None = None
    """A Leppa Berry has given back AGI this turn."""
    in_tandem: bool | None = None
    """An ally's super has opened the way for a Team Super."""
    has_grabbed: bool | None = None
    has_avatar: bool | None = None
    """The summon is a combatant, whose own turns count its rounds."""
    determined_in: Number | None = None
    initiative: Number | None = None
    roll_off: Number | None = None
    """These two keep the usual place in the turn order, while it is changed."""
    last_row: Number | None = None
    felled_by: Key | None = None
    feuds: Keyed[Number] = {}
    revenge: Keyed[Number] = {}
    grabbed_by: Key | None = None
    enchanted_by: Key | None = None
    """Who gave this combatant their newest magical affliction."""
    plain_weapons: Keyed[Number] = {}
    """The GM has said that what is written on these does nothing in this battle."""
    last_move: Move | None = None
    copied: Move | None = None
    last_taken: Exchange | None = None
    attacks_made: Keyed[Number] = {}
    attacks_reversed: Number | None = None
    """Each attack's damage is kept for Reversal, by its place, and then the total of those that it sent back."""


class CrystallixPlay(Play):
    hp: Number | None = None
    agi: Number | None = None
    actions: Number | None = None
    flux: Number | None = None
    parry_points: Number | None = None
    block_points: Number | None = None
    extra_blocks: Number | None = None
    super_bar: Number | None = None
    stagger: Number | None = None
    energy: Number | None = None
    notes: BattleNotes | None = None
    attack_uses: Keyed[Number] = {}
    spell_uses: Keyed[Number] = {}
    refills: Keyed[Number] = {}
    """The refills that are carried for each super that burns Item Fuel."""
    statuses: Keyed[CrystallixStatus] = {}  # type: ignore[assignment]


class CrystallixCharacter(Character):
    build: CrystallixBuild = CrystallixBuild()
    gear: Keyed[CrystallixGear] = {}  # type: ignore[assignment]
    play: CrystallixPlay = CrystallixPlay()
