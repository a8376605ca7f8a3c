"""The entries of Crystallix's catalog."""

from collections.abc import Mapping
from typing import Literal, Self, get_args

from pydantic import Field, computed_field, model_validator

from rules.catalog import Applied, Catalog, Entry, Facts, Item, Record, Section, stated_facts
from rules.crystallix.catalog.effects import INSTANT_EFFECTS, Effect, Target
from rules.crystallix.catalog.formulas import CharacterTerm
from rules.crystallix.catalog.modifiers import (
    DEFENCES,
    STATUS_NUMBERS,
    ItemModifier,
    SpellModifier,
    SpellStat,
    StatusModifier,
    StatusNumber,
    StatusStat,
    denied_defences,
)
from rules.crystallix.catalog.modules import Module
from rules.fields import Amount, Key, Name, Number
from rules.modifiers import Modifiers, Source, forbidden
from rules.wording import counted, listed, number, signed, spaced

# Book: Step 2: Assigning Stats.
STARTING_EXP = 300

StatKey = Literal["health", "flux", "agility", "versatility", "magic", "tech", "dodge", "react"]
AttackTypeKey = Literal["normal", "special", "super"]


class RawStat(Entry):
    applied: Applied = "engine"
    group: str


class Skill(Entry):
    stat: StatKey | None = None
    """Where the book's is lost, this is absent and a house rule decides."""

    def facts(self) -> Facts:
        return [("Stat", self.stat.title() if self.stat else "Versatility, by default")]


# Book: Allocating Attacks.
class AttackType(Entry):
    applied: Applied = "engine"
    allocation: Amount

    def facts(self) -> Facts:
        return [("Allocation Points", str(self.allocation))]


class SuperBar(Record):
    """The size of a full bar, and what each kind of roll adds to it."""

    full: int
    hit: int
    chip: int
    super_hit: int
    super_chip: int


# Book: Super Move Activation Requirements.
class Requirement(Entry):
    applied: Applied = "engine"
    bar: SuperBar | None = None
    coins: int = 0
    refills_carried: int | None = None
    charging_rounds: int = 0
    recovery_rounds: int = 0
    recovery_status: Key | None = None
    delay_die: Amount = 0
    """The attack arrives after this die less 1 rounds."""
    uses_per_battle: int | None = None
    self_damage_percent: int = 0
    actions_lost: int = 0
    failure_percent: int = 0
    retry_rounds: int = 0
    needs: Literal["feud", "revenge", "partner", "sacrifice", "power"] | None = None
    hits_everyone: bool = False

    def facts(self) -> Facts:
        return stated_facts(
            {
                "Full bar": self.bar and self.bar.full,
                "Coins a use": self.coins and number(self.coins),
                "Refills carried": self.refills_carried,
                "Rounds charging": self.charging_rounds,
                "Rounds recovering": self.recovery_rounds,
                "Rounds of delay": self.delay_die and f"d{self.delay_die} − 1",
                "Uses a battle": self.uses_per_battle,
                "Damage to you": self.self_damage_percent and f"{self.self_damage_percent}%",
                "Actions lost": self.actions_lost,
                "Fails": self.failure_percent and f"{self.failure_percent}% of the time",
            }
        )


class School(Entry):
    granted_by_gm: bool = False
    uses_per_session: int | None = None

    def facts(self) -> Facts:
        return stated_facts(
            {"Learned": self.granted_by_gm and "from the GM", "Uses a game session": self.uses_per_session}
        )


class Spell(Effect, Entry):
    applied: Applied = "engine"
    school: Key
    allocation: Amount
    agi: Amount | Literal["full-turn", "half-turn"]
    modifiers: tuple[SpellModifier, ...] = ()
    takes_extra_agi: bool = False
    """The spell says what more AGI buys, in place of amplifying."""
    gives_turn: bool = False
    rebounds: bool = False
    """Losing its opposed roll costs the caster the enemy's Magic in HP."""
    picks_its_victims: bool = False
    """Its caster doesn't choose whom it hurts: machines only, or friends too."""
    close_range: bool = False
    capped: bool = False
    """No buff raises its damage."""
    instead: Key | None = None
    """A status that the caster may take in place of the spell's own."""
    question: Name | None = None
    """What the GM must agree to before it is cast at someone."""

    @property
    def casting_time(self) -> str:
        if isinstance(self.agi, str):
            return spaced(self.agi).capitalize()
        return f"{self.agi} AGI{' or more' if self.takes_extra_agi else ''}"

    def facts(self) -> Facts:
        costs = [("Allocation Points", str(self.allocation)), ("Casting time", self.casting_time)]
        return [("School", spaced(self.school).title()), *costs, *self.effect_facts()]


class Consumable(Effect, Item):
    applied: Applied = "engine"
    group: str = ""
    agi: Amount = 1
    is_tool: bool = False
    """It has a use besides attacking."""
    modifiers: tuple[ItemModifier, ...] = ()

    @model_validator(mode="after")
    def _only_gear_changes_its_owner(self) -> Self:
        if not self.is_gear and any(each.stat not in get_args(SpellStat) for each in self.modifiers):
            raise ValueError("An item's modifiers change only its attack roll. For more, give it a status.")
        return self

    @property
    def is_gear(self) -> bool:
        """Whether it is worn or wielded, and not used up."""
        return self.kind not in ("item", "berry")

    def facts(self) -> Facts:
        price = self.price is not None and counted(self.price, "coin")
        kind = self.group or (self.is_gear and spaced(self.kind).capitalize())
        bonuses = ", ".join(f"{spaced(key)} {signed(bonus)}" for key, bonus in self.bonuses.items())
        return (
            stated_facts({"Kind": kind, "Price": price, "Uses": self.charges, "Bonuses": bonuses}) + self.effect_facts()
        )


# Book: Berries.
class Berry(Consumable):
    """Its own effect is that of eating it."""

    kind: Key = "berry"
    target: Target | None = "self"
    agi: Amount = 2
    held: Effect
    trigger: Literal["status", "below-half-hp", "weakness"]
    """What sets it off while it is held, for an action and no AGI."""

    @property
    def is_held(self) -> bool:
        return True

    def facts(self) -> Facts:
        held = [(f"{label}, held", words) for label, words in self.held.effect_facts()]
        return [*super().facts(), *held, ("AGI to eat", str(self.agi))]


Timing = Literal["start", "end", "this-turn", "giver-start", "giver-end"]


class Status(Entry):
    """A module, spell or item with the same key gives it."""

    applied: Applied = "engine"
    bad: bool = False
    rounds: Amount | None = None
    """Without a number of rounds, it lasts until the battle ends."""
    outlasts_battle: bool = False
    numbers: Mapping[StatusNumber, Number] = {}
    """The numbers that are stored with it, each with its usual value."""
    modifiers: tuple[StatusModifier, ...] = ()
    most_levels: int = 1
    ends_on: Literal["being-hit", "attacking"] | None = None
    of_an_attack: bool = False
    timing: tuple[Timing, ...] = ()
    """By level, when it loses a round in an encounter: at an edge of its bearer's turn or of its giver's."""
    magical: bool = False
    """Disjunction can wear it away."""
    countered_by: Key | None = None
    """It takes no defence from someone who knows this spell."""
    attacks: Literal["anyone", "own-side"] | None = None
    """Its bearer's targets are drawn at random from these."""

    @model_validator(mode="after")
    def _modifiers_use_its_own_numbers(self) -> Self:
        for each in self.modifiers:
            if each.of and each.of not in self.numbers:
                raise ValueError(f"Add “{each.of}” to the status's numbers, as a modifier uses it.")
        return self

    @property
    def forbidden_defences(self) -> tuple[str, ...]:
        return tuple(stat for stat in forbidden(self.modifiers) if stat in DEFENCES)

    # Ruling: a-round-in-an-encounter.
    def timing_at(self, level: int) -> Timing:
        if self.timing:
            return self.timing[min(level, len(self.timing)) - 1]
        return "end" if self.bad else "start"

    def changes(self, stat: StatusStat) -> bool:
        return any(each.stat == stat for each in self.modifiers)

    def forbids(self, stat: StatusStat) -> bool:
        return stat in forbidden(self.modifiers)

    def facts(self) -> Facts:
        until = "it is ended" if self.outlasts_battle else "the battle ends"
        return stated_facts(
            {
                "Lasts": counted(self.rounds, "round") if self.rounds else f"until {until}",
                "Allows no": listed(self.forbidden_defences, "or"),
                "Ends on": self.ends_on and spaced(self.ends_on),
                **{STATUS_NUMBERS[key]: value and number(value) for key, value in self.numbers.items()},
            }
        )

    # The catalog's API has had these since release 0.1.0.

    @computed_field
    def denies(self) -> tuple[str, ...]:
        return self.forbidden_defences

    @computed_field
    def stops_actions(self) -> bool:
        return self.forbids("acting")

    @computed_field
    def takes_next_turn(self) -> bool:
        return self.forbids("next_turn")

    @computed_field
    def unstoppable(self) -> bool:
        return set(denied_defences(self.modifiers)) == set(DEFENCES)

    @computed_field
    def repeat_die(self) -> int:
        return Modifiers([Source(self.name, self.modifiers, numbers=self.numbers)]).value("repeat_die")


# Book: Chronomentia.
class Band(Entry):
    least: int
    most: int | None = None
    per_session: int = 0
    immune: bool = False
    death_percent: int = 0
    """The chance of dying on reaching this band in a battle."""

    @property
    def span(self) -> str:
        if self.most is None:
            return f"{self.least} or more"
        return str(self.least) if self.least == self.most else f"{self.least} to {self.most}"

    def facts(self) -> Facts:
        return [
            ("Points", self.span),
            ("Each game session", signed(self.per_session) if self.per_session else "no change"),
        ]


class CrystallixCatalog(Catalog):
    stats: Section[RawStat]
    skills: Section[Skill]
    attack_types: Section[AttackType]
    modules: Section[Module]
    requirements: Section[Requirement] = Field(default_factory=dict, title="Super requirements")
    schools: Section[School] = Field(default_factory=dict, title="Schools of magic")
    spells: Section[Spell]
    items: Section[Consumable]
    berries: Section[Berry]
    statuses: Section[Status]
    chronomentia: Section[Band]

    @model_validator(mode="after")
    def _references_exist(self) -> Self:
        if missing := {spell.school for spell in self.spells.values()} - self.schools.keys():
            raise ValueError(f"Spells refer to schools that don't exist: {', '.join(sorted(missing))}.")
        effects = [*self.modules.values(), *self._effects_without_an_attack()]
        named = {each.inflicts for each in effects if each.inflicts} - set(INSTANT_EFFECTS)
        named.update(key for each in effects if each.cures for key in each.cures.statuses)
        named.update(spell.instead for spell in self.spells.values() if spell.instead)
        if missing := named - self.statuses.keys():
            raise ValueError(f"Entries refer to statuses that don't exist: {', '.join(sorted(missing))}.")
        return self

    @model_validator(mode="after")
    def _formulas_use_what_is_known_by_then(self) -> Self:
        known, effects = set(get_args(CharacterTerm)), self._effects_without_an_attack()
        if any(formula.terms - known for effect in effects for formula in effect.numbers.values()):
            raise ValueError("Only a module's formula can use main, damage or accuracy.")
        return self

    def _effects_without_an_attack(self) -> list[Effect]:
        held = (berry.held for berry in self.berries.values())
        return [*self.spells.values(), *self.items.values(), *self.berries.values(), *held]
