"""What a Systopia player chooses."""

from typing import Annotated, Literal

from rules.character import ActiveStatus, Build, Character, Play
from rules.fields import Amount, Count, Key, Keyed, Mark, Model, Name, Number, Numbered, Ordered, Text
from rules.systopia.catalog.modifiers import AttackTypeKey, StatKey
from rules.systopia.catalog.types import STARTING_EXP
from rules.wording import titled_key

GradeKey = Literal["alpha", "beta", "gamma", "epsilon", "omega"]


class Stats(Model):
    strength: Number = 10
    endurance: Number = 10
    agility: Number = 10
    mental: Number = 10


class AbilityChoice(Model):
    element: Key | None = None
    weakness: Key | None = None
    stat: StatKey | None = None
    foe: Name = ""
    status: Key | None = None


class SuperBonus(Ordered):
    name: Name = ""
    description: Text = ""
    hp: Number = 0
    sp: Number = 0
    evasion: Number = 0
    defense: Number = 0
    initiative: Number = 0


class Effect(Ordered):
    effect: Key
    levels: Count = 1
    stat: StatKey | None = None
    element: Key | None = None


class Status(Model):
    """An attack's status. It counts only while the attack has the Status Effect benefit, whose count is its rank."""

    effects: Keyed[Effect] = {}
    target: Literal["enemy", "ally", "self", "area"] = "enemy"
    also_self: bool = False
    save: Literal["none", "agility", "mental", "endurance"] | None = None
    break_roll: Literal["none", StatKey] = "none"


class Attack(Ordered):
    name: Name = ""
    description: Text = ""
    slot: Key | None = None
    type: AttackTypeKey = "normal"
    grade: GradeKey = "alpha"
    """Normals and smashes ignore it."""
    uses: Literal["strength", "mental"] = "strength"
    """Only a normal has this choice."""
    element: Key | None = None
    extra_elements: Numbered[Key] = {}
    """An element for each Extra Element."""
    weapon: Key | None = None
    """The id of a gear entry."""
    benefits: Keyed[Count] = {}
    drawbacks: Keyed[Count] = {}
    status: Status | None = None
    combo: Numbered[Key] = {}
    """An attack id for each Combo."""
    random_moves: Numbered[Key] = {}
    """An attack id for each face of the Random Attack die, from 2."""

    @property
    def title(self) -> str:
        return self.name or titled_key(self.slot or "Unnamed attack")


Footing = Literal["ground", "ceiling", "air"]
Cover = Literal["darkness", "fog"]


class Creature(Model):
    """What a stat block can be that no player can buy."""

    footing: Footing = "ground"
    spikes: Amount = 0
    """The damage to whoever hits it at close range."""
    cover: Cover | None = None
    morphing: Numbered[Key] = {}
    """The ids of the attacks whose status and written effect change the target's form."""


PERSON = Creature()


class SystopiaBuild(Build):
    exp: Annotated[Number, Mark.EARNED] = STARTING_EXP
    stats: Stats = Stats()
    past_mental: Annotated[Numbered[Number], Mark.EARNED] = {}
    """{"30": 14} says that levels up to 30 were gained with Mental 14."""
    skills: Keyed[Number] = {}
    abilities: Keyed[Count] = {}
    ability_choices: Keyed[AbilityChoice] = {}
    resistances: Annotated[Keyed[Number], Mark.EARNED] = {}
    """Percentages that a GM has granted, by element."""
    super_bonuses: Annotated[Keyed[SuperBonus], Mark.EARNED] = {}
    attacks: Keyed[Attack] = {}
    creature: Annotated[Creature | None, Mark.EARNED] = None


class SystopiaStatus(ActiveStatus):
    dc: Number | None = None
    save: StatKey | None = None
    """The stat that Paralysis is saved against each turn."""
    break_roll: StatKey | None = None
    fresh: bool | None = None
    """The turn under way doesn't count against it. A fight stored by release 0.1.0 has this in place of `until`."""
    source: Name | None = None
    """The combatant who gave it."""


class Charge(Model):
    """An attack that is being charged, or whose charge is paused."""

    attack: Key
    level: Literal["2", "3", "pause"] = "2"
    paid: Amount = 0
    """The TP that has gone into it."""
    was_paused: bool | None = None


class Turn(Model):
    """What the rules remember between actions."""

    had_one: bool | None = None
    """Whether they have had a turn in this encounter."""
    opener: Key | None = None
    """The attack whose Combo is open."""
    knocked: Amount | None = None
    """The spaces that the opener knocked its target back."""
    holding: Name | None = None
    """The combatant who has been grabbed."""
    free_items: Count | None = None
    """The number of items that Item User's last payment still covers."""
    stationary: bool | None = None
    paralysed: bool | None = None
    hovering: bool | None = None
    charge: Charge | None = None
    shield_up: Key | None = None
    """The attack whose Deflect Shield or Absorb Shield is being kept up."""
    lucky_saves: bool | None = None
    """Whether Lucky rerolls the saves that they fail."""
    killer: Name | None = None
    """The combatant whom Vengeful has yet to pay back."""
    came_back: bool | None = None
    speciality: Name | None = None
    """The name of the foes that the GM says Specialist applies to, or `EVERY_FOE`."""
    spikes_broken: bool | None = None
    looted: bool | None = None
    plain_weapons: bool | None = None
    """The GM has said that what is written on their weapons has no effect."""
    initiative: Number | None = None
    """The initiative that a status has left them with, to tell it from one that the GM typed."""


NO_NOTES = Turn()
EVERY_FOE = "every-foe"


class LoweredMental(Model):
    """The Mental that a ready character had at a level, before it was lowered."""

    level: Number = 1
    mental: Number = 10


class CopiedAttack(Model):
    """The parts of an `Attack` that mean the same on another sheet."""

    name: Name = ""
    type: AttackTypeKey = "normal"
    grade: GradeKey = "alpha"
    uses: Literal["strength", "mental"] = "strength"
    element: Key | None = None
    extra_elements: Numbered[Key] = {}
    benefits: Keyed[Count] = {}
    drawbacks: Keyed[Count] = {}
    status: Status | None = None


class Mimicry(Model):
    """What Mimic has copied: an attack with its weapon's bonuses, or an ability."""

    attack: CopiedAttack | None = None
    bonuses: Keyed[Number] = {}
    ability: Key | None = None
    rank: Count = 1
    choice: AbilityChoice | None = None


class SystopiaPlay(Play):
    statuses: Keyed[SystopiaStatus] = {}  # type: ignore[assignment]
    turn: Turn | None = None
    hp: Number | None = None
    sp: Number | None = None
    tp: Number | None = None
    attack_uses: Keyed[Number] = {}
    """What is left of Limited Uses, by attack id."""
    overdrive: Keyed[Number] = {}
    """The damage dealt towards each Overdrive Attack."""
    gauges: Keyed[Number] = {}
    lowered_mental: Annotated[LoweredMental | None, Mark.EARNED] = None
    """Raising Mental back to this is no rise, so it costs no skill points."""
    mimicry: Annotated[Mimicry | None, Mark.EARNED] = None

    @property
    def notes(self) -> Turn:
        return self.turn or NO_NOTES

    def bears(self, status: str) -> SystopiaStatus | None:
        return next((each for each in self.statuses.values() if each.status == status and each.rounds != 0), None)


class SystopiaCharacter(Character):
    build: SystopiaBuild = SystopiaBuild()
    play: SystopiaPlay = SystopiaPlay()
