"""The shape of Crystallix's catalog."""

from collections.abc import Mapping
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from rules.catalog import Catalog, Entry, Item, Record, Section
from rules.crystallix.catalog.effects import Defense, Effect, Facts, Target, given
from rules.crystallix.catalog.formulas import CharacterTerm, ModuleFormula
from rules.crystallix.catalog.modifiers import STATUS_NUMBERS, StatusNumber
from rules.crystallix.house_rules import CrystallixHouseRules, StatKey
from rules.fields import MAX_COUNT, Amount, Key, Number
from rules.ruleset import Ruleset
from rules.wording import counted, listed, number, signed, spaced

AttackTypeKey = Literal["normal", "special", "super"]
Source = Literal["magic", "tech", "magitek"]
SplitNumber = Literal["damage", "accuracy"]


class RawStat(Entry):
    group: str


class Skill(Entry):
    stat: StatKey | None = None
    """Absent where the book's is lost, and a house rule decides."""

    def facts(self) -> Facts:
        return [("Stat", self.stat.title() if self.stat else "Versatility, by default")]


class AttackType(Entry):
    allocation: Amount

    def facts(self) -> Facts:
        return [("Allocation Points", str(self.allocation))]


class Module(Effect, Entry):
    family: Literal["normal", "magic", "tech"]
    agi: Amount = 1
    most: int = MAX_COUNT
    doubles_agi: bool = False
    adds: Mapping[SplitNumber, ModuleFormula] = {}
    """To the attack's own numbers."""
    numbers: Mapping[Key, ModuleFormula] = {}
    amplifies: tuple[int, ...] = ()
    extra_hits_in_top: tuple[int, ...] = ()
    """For each copy, the percentage of the rolls that hit which hit once more."""

    def suits(self, source: Source) -> bool:
        return self.family in ("normal", source) or source == "magitek"

    def facts(self) -> Facts:
        repeats = "freely" if self.most >= MAX_COUNT else "no" if self.most == 1 else f"{self.most} times at most"
        return [
            ("For", "any special or super" if self.family == "normal" else f"{self.family} and magitek attacks"),
            ("AGI", f"{self.agi}, then doubles the total" if self.doubles_agi else str(self.agi)),
            ("Repeats", repeats),
            *((formula.title(key), str(formula)) for key, formula in self.adds.items()),
            *self.effect_facts(),
        ]


class SuperBar(Record):
    """What fills it, and what each kind of roll adds."""

    full: int
    hit: int
    chip: int
    super_hit: int
    super_chip: int


class Requirement(Entry):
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

    def facts(self) -> Facts:
        return given(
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
        return given({"Learned": self.granted_by_gm and "from the GM", "Uses a game session": self.uses_per_session})


class Spell(Effect, Entry):
    school: Key
    allocation: Amount
    agi: Amount | Literal["full-turn", "half-turn"]
    takes_extra_agi: bool = False
    """The spell says what more AGI buys, in place of amplifying."""
    gives_turn: bool = False
    rebounds: bool = False
    """Losing its opposed roll costs the caster the enemy's Magic in HP."""
    picks_its_victims: bool = False
    """The table settles whom it hurts, such as machines only, or friends too."""

    @property
    def casting_time(self) -> str:
        if isinstance(self.agi, str):
            return spaced(self.agi).capitalize()
        return f"{self.agi} AGI{' or more' if self.takes_extra_agi else ''}"

    def facts(self) -> Facts:
        costs = [("Allocation Points", str(self.allocation)), ("Casting time", self.casting_time)]
        return [("School", spaced(self.school).title()), *costs, *self.effect_facts()]


class Consumable(Effect, Item):
    group: str = ""
    agi: Amount = 1
    is_tool: bool = False
    """It has a use besides attacking."""

    def facts(self) -> Facts:
        price = self.price is not None and counted(self.price, "coin")
        kind = self.group or (self.kind not in ("item", "berry") and spaced(self.kind).capitalize())
        bonuses = ", ".join(f"{spaced(key)} {signed(bonus)}" for key, bonus in self.bonuses.items())
        return given({"Kind": kind, "Price": price, "Uses": self.charges, "Bonuses": bonuses}) + self.effect_facts()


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


class Status(Entry):
    """A module, spell or item with the same key gives it."""

    bad: bool = False
    rounds: Amount | None = None
    """Without, it lasts until the battle ends."""
    outlasts_battle: bool = False
    numbers: Mapping[StatusNumber, Number] = {}
    """Each with its usual value."""
    most_levels: int = 1
    denies: tuple[Defense, ...] = ()
    """To whoever has it."""
    stops_actions: bool = False
    takes_next_turn: bool = False
    unstoppable: bool = False
    """Their attacks allow no defense."""
    repeat_die: Amount = 0
    """Each attack happens this die less 1 times."""
    ends_on: Literal["being-hit", "attacking"] | None = None
    of_an_attack: bool = False

    def facts(self) -> Facts:
        until = "it is ended" if self.outlasts_battle else "the battle ends"
        return given(
            {
                "Lasts": counted(self.rounds, "round") if self.rounds else f"until {until}",
                "Allows no": listed(self.denies, "or"),
                "Ends on": self.ends_on and spaced(self.ends_on),
                **{STATUS_NUMBERS[key]: value and number(value) for key, value in self.numbers.items()},
            }
        )


class Band(Entry):
    least: int
    most: int | None = None
    per_session: int = 0
    immune: bool = False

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
        missing = {spell.school for spell in self.spells.values()} - self.schools.keys()
        if missing:
            raise ValueError(f"Spells refer to schools that don't exist: {', '.join(sorted(missing))}.")
        return self

    @model_validator(mode="after")
    def _formulas_use_what_is_known_by_then(self) -> Self:
        effects: list[Effect] = [*self.spells.values(), *self.items.values(), *self.berries.values()]
        effects += [berry.held for berry in self.berries.values()]
        known = set(get_args(CharacterTerm))
        if any(formula.terms - known for effect in effects for formula in effect.numbers.values()):
            raise ValueError("Only a module's formula can use main, damage or accuracy.")
        if any(formula.terms - known - {"main"} for each in self.modules.values() for formula in each.adds.values()):
            raise ValueError("What a module adds to damage or accuracy can't be worked out from either.")
        return self


CrystallixRules = Ruleset[CrystallixCatalog, CrystallixHouseRules]
