"""The types of the catalog's entries. Each section is read from the TOML file of its name."""

from typing import Literal

from rules.catalog import Catalog, Entry, Item, Section
from rules.fields import Key
from rules.modifiers import Modifier

StatKey = Literal["hp", "dodge", "accuracy", "damage", "speed"]


class PantryModifier(Modifier):
    stat: StatKey
    of: Literal["brawn", "whiskers", "scurry"] | None = None
    when: Literal["unarmored"] | None = None


class Effect(Entry):
    modifiers: tuple[PantryModifier, ...] = ()

    def facts(self) -> list[tuple[str, str]]:
        return [("Effect", str(modifier)) for modifier in self.modifiers]


class Knack(Effect):
    cost: int = 1
    """The points that each rank costs."""
    ranks: int = 1

    def facts(self) -> list[tuple[str, str]]:
        return [("Points a rank", str(self.cost)), ("Ranks", str(self.ranks)), *super().facts()]


class Status(Effect):
    rounds: int


class Snack(Item):
    heals: int = 0
    status: Key | None = None


class PantryCatalog(Catalog):
    knacks: Section[Knack]
    statuses: Section[Status]
    equipment: Section[Item]
    snacks: Section[Snack]
