"""Modifiers: what a catalog entry does to a number, stated as data, and the one piece of code that applies them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from rules.catalog import Record
from rules.documents import Document
from rules.fields import Key, Number, Ordered, in_order
from rules.sheet import Part, Standing, Stat
from rules.wording import number, signed, titled_key

Operation = Literal["add", "multiply", "divide", "set", "at_least", "at_most", "forbid"]
ORDER: Sequence[Operation] = ("add", "multiply", "divide", "set", "at_least", "at_most", "forbid")
WORDS = {"multiply": "× {}", "divide": "÷ {}", "set": "becomes {}", "at_least": "at least {}", "at_most": "at most {}"}


class Modifier(Record):
    """One change to one number. A game subclasses it to list, as `Literal`s, what `stat`, `of` and `when` can name."""

    only_forbidden: ClassVar[Collection[str]] = ()
    """The stats that aren't numbers."""
    also_forbidden: ClassVar[Collection[str] | None] = None
    """The numbers that can be forbidden too. By default, any can."""
    only_added: ClassVar[Collection[str]] = ()

    stat: str
    """The number that changes or, for `forbid`, what can't be done."""
    operation: Operation = "add"
    value: int | Fraction | tuple[int, ...] = 1
    """A whole number, a fraction such as "1/4", or a list with a value for each rank."""
    per_stack: int = 0
    """What each rank past the end of that list adds."""
    of: str | None = None
    """The value is this many times another number."""
    round: Literal["down", "up", "nearest"] = "down"
    stacks: bool = True
    """Whether each copy or level of the entry adds the value again. Only an addition stacks."""
    when: str | None = None
    """A circumstance that must hold, such as being unarmored."""
    label: str = "{}"
    """For the breakdown. {} stands for the entry's name."""
    standing: Standing = "book"

    @model_validator(mode="after")
    def _operation_suits_stat(self) -> Self:
        self.check_operation(self.stat, self.operation)
        return self

    @classmethod
    def check_operation(cls, stat: str, operation: Operation) -> None:
        """Refuse a modifier that could do nothing."""
        if stat in cls.only_forbidden:
            if operation != "forbid":
                raise ValueError(f"{titled_key(stat)} can only be forbidden.")
        elif operation == "forbid" and cls.also_forbidden is not None:
            if stat not in cls.also_forbidden:
                raise ValueError(f"{titled_key(stat)} can't be forbidden.")
        elif operation != "add" and stat in cls.only_added:
            raise ValueError(f"{titled_key(stat)} can only be added to.")

    def amount(self, count: int = 1, of: int = 1) -> int:
        """The whole number to add, set or cap at, for this many copies or this rank."""
        value = self.value
        if isinstance(value, int):
            each = value * of
        elif isinstance(value, tuple):
            return of * (value[min(count, len(value)) - 1] + self.per_stack * max(count - len(value), 0))
        else:
            above, below = value.as_integer_ratio()
            each = self._rounded(above * of, below)
        return each * count if self.stacks and self.operation == "add" else each

    def changed(self, before: int, count: int = 1, of: int = 1) -> int:
        """What a number becomes under this modifier."""
        operation = self.operation
        if operation in ("multiply", "divide"):
            factor = self.amount(count) if isinstance(self.value, tuple) else self.value
            above, below = factor.as_integer_ratio()
            above *= of
            if operation == "multiply":
                return self._rounded(before * above, below)
            return self._rounded(before * below, above) if above else before
        amount = self.amount(count, of)
        if operation == "at_least":
            return max(before, amount)
        if operation == "at_most":
            return min(before, amount)
        return before + amount if operation == "add" else amount

    def _rounded(self, above: int, below: int) -> int:
        # These are the roundings of `rules.arithmetic`, without the cost of making a Fraction.
        if self.round == "nearest":
            return (2 * above + below) // (2 * below)
        return above // below if self.round == "down" else -(-above // below)

    def __str__(self) -> str:
        """Such as "Damage +5", "Speed at most 1" or "No Dodge"."""
        name, values = titled_key(self.stat), self.value if isinstance(self.value, tuple) else (self.value,)
        if self.operation == "forbid":
            words = f"No {name}"
        else:
            write = signed if self.operation == "add" else number
            amount = "/".join(write(each) if isinstance(each, int) else str(each) for each in values)
            amount += f" × {titled_key(self.of)}" if self.of else ""
            words = f"{name} {WORDS.get(self.operation, '{}').format(amount)}"
        return f"{words} ({titled_key(self.when).lower()})" if self.when else words


class Source(NamedTuple):
    """An entry that is in force: a benefit on an attack, an ability, a status and so on."""

    name: str
    modifiers: Sequence[Modifier]
    copies: int = 1
    """Its copies, levels or rank."""
    numbers: Mapping[str, int] = {}
    """Its own values for `of`, such as the strength that a status was cast with."""


class _Sourced:
    """A modifier with its source. `part` keeps an addition that depends on no other number, once it is worked out."""

    __slots__ = ("adds", "modifier", "of", "part", "source", "standing", "when")

    def __init__(self, modifier: Modifier, source: Source) -> None:
        self.modifier, self.source, self.when, self.adds = modifier, source, modifier.when, modifier.operation == "add"
        self.of, self.standing = modifier.of, modifier.standing
        self.part: Part | None = None

    def basis(self, stats: Mapping[str, Stat]) -> tuple[int, Standing]:
        """Give the number that `of` names, and the standing of what is worked out from it."""
        if self.of is None:
            return 1, self.standing
        if self.of in self.source.numbers:
            return self.source.numbers[self.of], self.standing
        stat = stats[self.of]
        return stat.value, stat.standing(self.standing)

    def new_part(self, stats: Mapping[str, Stat]) -> Part:
        modifier, source = self.modifier, self.source
        of, standing = self.basis(stats)
        part = Part(modifier.label.format(source.name), modifier.amount(source.copies, of), standing)
        if self.of is None:
            self.part = part
        return part


class Modifiers:
    """Those in force on one character or attack. They apply in the order of `ORDER`, then of their sources.

    `stats` has the numbers that `of` can name, and `when` the circumstances that hold.
    """

    __slots__ = ("_adjustments", "_by_stat", "_conditional")

    def __init__(self, sources: Iterable[Source] = ()) -> None:
        self._by_stat: dict[str, list[_Sourced]] = {}
        self._adjustments: dict[str, list[_Sourced]] = {}
        self._conditional: set[str] = set()
        for source in sources:
            for modifier in source.modifiers:
                each = _Sourced(modifier, source)
                self._by_stat.setdefault(modifier.stat, []).append(each)
                if each.when:
                    self._conditional.add(modifier.stat)
                if not each.adds and modifier.operation != "forbid":
                    self._adjustments.setdefault(modifier.stat, []).append(each)
        for found in self._adjustments.values():
            found.sort(key=_place_in_order)

    @staticmethod
    def joined(groups: Iterable["Modifiers"]) -> "Modifiers":
        """Join some that are already gathered. It is quicker than gathering an entry's again for every attack."""
        whole = Modifiers()
        by_stat, adjustments = whole._by_stat, whole._adjustments
        for group in groups:
            for key, found in group._by_stat.items():
                by_stat[key] = by_stat[key] + found if key in by_stat else found
            if group._adjustments:
                for key, found in group._adjustments.items():
                    earlier = adjustments.get(key)
                    adjustments[key] = sorted(earlier + found, key=_place_in_order) if earlier else found
            if group._conditional:
                whole._conditional |= group._conditional
        return whole

    def __contains__(self, key: str) -> bool:
        return key in self._by_stat

    def __iter__(self) -> Iterator[str]:
        """The keys of the numbers that are modified."""
        return iter(self._by_stat)

    def modified(self, when: Collection[str] = ()) -> Collection[str]:
        """Give the keys that are changed or forbidden in these circumstances."""
        if not self._conditional:
            return self._by_stat
        idle = [key for key in self._conditional if not self.on(key, when)]
        return self._by_stat.keys() - idle if idle else self._by_stat

    def resting_on(self, bases: Collection[str]) -> set[str]:
        """Give the keys with a modifier whose `of` names one of these numbers."""
        return {key for key, found in self._by_stat.items() for each in found if each.of in bases}

    def on(self, key: str, when: Collection[str] = ()) -> list[tuple[Modifier, Source]]:
        found = self._by_stat.get(key, ())
        return [(each.modifier, each.source) for each in found if each.when is None or each.when in when]

    def parts(self, key: str, stats: Mapping[str, Stat] = {}, when: Collection[str] = ()) -> list[Part]:
        """The additions alone."""
        parts = []
        for each in self._by_stat.get(key, ()):
            if each.adds and (each.when is None or each.when in when):
                parts.append(each.part or each.new_part(stats))
        return parts

    def adjust(self, stat: Stat, key: str, stats: Mapping[str, Stat] = {}, when: Collection[str] = ()) -> Stat:
        """Apply all but the additions, for a number that gains other parts in between."""
        for each in self._adjustments.get(key, ()):
            if each.when is None or each.when in when:
                modifier, source = each.modifier, each.source
                of, standing = each.basis(stats)
                value = modifier.changed(stat.value, source.copies, of)
                stat.become(modifier.label.format(source.name), value, standing)
        return stat

    def apply(self, stat: Stat, key: str, stats: Mapping[str, Stat] = {}, when: Collection[str] = ()) -> Stat:
        found = self._by_stat.get(key)
        if found is None:
            return stat
        # This is `stat.include(self.parts(...))`, written out as evaluation spends most of its time here.
        value, parts = stat.value, []
        for each in found:
            if each.adds and (each.when is None or each.when in when):
                parts.append(part := each.part or each.new_part(stats))
                value += part.value
        stat.value = value
        stat.parts += parts
        return self.adjust(stat, key, stats, when) if key in self._adjustments else stat

    def apply_to_all(self, stats: Mapping[str, Stat], when: Collection[str] = ()) -> None:
        for key in self._by_stat:
            if key in stats:
                self.apply(stats[key], key, stats, when)

    def value(self, key: str, base: int = 0, stats: Mapping[str, Stat] = {}, when: Collection[str] = ()) -> int:
        """For a number that needs no breakdown."""
        if key not in self._by_stat:
            return base
        for part in self.parts(key, stats, when):
            base += part.value
        return self.adjust(Stat("").add("", base), key, stats, when).value if key in self._adjustments else base

    def forbidden_by(self, key: str, when: Collection[str] = ()) -> str:
        """The name of the first entry that forbids this, or an empty string."""
        for each in self._by_stat.get(key, ()):
            if each.modifier.operation == "forbid" and (each.when is None or each.when in when):
                return each.source.name
        return ""

    def zero_if_forbidden(self, stat: Stat, key: str, when: Collection[str] = ()) -> Stat:
        name = self.forbidden_by(key, when)
        return stat.become(name, 0) if name else stat


NO_MODIFIERS = Modifiers()


def _place_in_order(each: _Sourced) -> int:
    return ORDER.index(each.modifier.operation)


def additions(modifiers: Iterable[Modifier], when: str | None = None) -> dict[str, int]:
    """The flat amounts that these add, by stat."""
    return {
        each.stat: each.amount() for each in modifiers if (each.operation, each.when, each.of) == ("add", when, None)
    }


def forbidden(modifiers: Iterable[Modifier]) -> tuple[str, ...]:
    return tuple(each.stat for each in modifiers if each.operation == "forbid")


class HomebrewModifier(Ordered):
    """A modifier as a GM writes it. A game subclasses it to list, as a `Literal`, what `stat` can name."""

    stat: Key
    operation: Operation = "add"
    value: Annotated[Number, Field(ge=-1000, le=1000)] = 1


def as_modifiers(written: Mapping[str, HomebrewModifier]) -> list[Document]:
    """A recipe's modifiers, as its catalog entry has them."""
    return [each.model_dump(exclude={"order"}) for _, each in in_order(written)]
