"""The modules that specials and supers are built from. Book: Special Attacks."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, cached_property
from typing import Literal, Self, get_args

from pydantic import computed_field, model_validator

from rules.catalog import Applied, Entry, Facts
from rules.crystallix.catalog.effects import Effect
from rules.crystallix.catalog.formulas import ModuleFormula
from rules.crystallix.catalog.modifiers import AT_THE_ROLL, TARGET_DEFENCES, ModuleModifier
from rules.fields import MAX_COUNT, Amount, Key
from rules.modifiers import Modifiers, Source
from rules.wording import times

PowerSource = Literal["magic", "tech", "magitek"]
SplitNumber = Literal["damage", "accuracy"]
SPLIT_NUMBERS: tuple[SplitNumber, ...] = get_args(SplitNumber)
UNREMOVABLE = "unremovable"


class Module(Effect, Entry):
    applied: Applied = "engine"
    family: Literal["normal", "magic", "tech"]
    agi: Amount = 1
    most: int = MAX_COUNT
    modifiers: tuple[ModuleModifier, ...] = ()
    numbers: Mapping[Key, ModuleFormula] = {}
    amplifies: tuple[int, ...] = ()
    extra_hits_in_top: tuple[int, ...] = ()
    """For each copy, the percentage of the rolls that hit which hit once more."""
    on_a_self_buff: Literal["works", "with-heal", "nothing"] = "works"
    copies_add: bool = True
    """Whether a second copy does anything."""
    avatar_keeps: bool = True
    """Whether an avatar's attack, or a copied one, still has the module."""

    @model_validator(mode="after")
    def _modifiers_use_what_is_known_by_then(self) -> Self:
        known: dict[str, Collection[str]] = dict.fromkeys(AT_THE_ROLL, self.numbers)
        known |= dict.fromkeys(SPLIT_NUMBERS, ("main",))
        for each in self.modifiers:
            if each.of and each.of not in known.get(each.stat, ()):
                raise ValueError(f"A module can't work out {each.stat} from “{each.of}”.")
        return self

    @cached_property
    def shares(self) -> Mapping[str, ModuleFormula]:
        """The shares of the main stat that it adds, as formulas to show beside its own numbers."""
        return {
            each.stat: ModuleFormula.model_construct(
                of=("main",), times=str(each.value), stacks=each.stacks, label=f"{each.stat.title()} added"
            )
            for each in self.modifiers
            if (each.operation, each.of, each.round) == ("add", "main", "down") and not isinstance(each.value, tuple)
        }

    @cached_property
    def numbers_and_shares(self) -> Mapping[str, ModuleFormula]:
        return {**self.numbers, **self.shares}

    @cached_property
    def needs_a_target(self) -> bool:
        changes_the_roll = any(each.stat in (*SPLIT_NUMBERS, *TARGET_DEFENCES) for each in self.modifiers)
        return changes_the_roll or bool(self.lands or self.extra_hits_in_top)

    @cached_property
    def modifiers_for(self) -> Callable[[int], Modifiers]:
        """Its modifiers for so many copies. They are remembered, as a sheet can have thousands of modules."""
        return cache(lambda copies: Modifiers([Source(times(f"{self.name} module", copies), self.modifiers, copies)]))

    def suits(self, source: PowerSource) -> bool:
        return self.family in ("normal", source) or source == "magitek"

    def facts(self) -> Facts:
        repeats = {1: "no", MAX_COUNT: "freely"}.get(min(self.most, MAX_COUNT), f"{self.most} times at most")
        return [
            ("For", "any special or super" if self.family == "normal" else f"{self.family} and magitek attacks"),
            ("AGI", f"{self.agi}, then doubles the total" if self._doubles("agi") else str(self.agi)),
            ("Repeats", repeats),
            *((formula.title(key), str(formula)) for key, formula in self.shares.items()),
            *self.effect_facts(),
        ]

    def _doubles(self, stat: str) -> bool:
        return any((each.stat, each.operation, each.value) == (stat, "multiply", 2) for each in self.modifiers)

    # The catalog's API has had these since release 0.1.0.

    @computed_field
    def doubles_agi(self) -> bool:
        return self._doubles("agi")

    @computed_field
    def adds(self) -> Mapping[str, ModuleFormula]:
        return self.shares
