"""The kinds of character that a game can suggest."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.catalog import Record
from rules.fields import Key, Name, Text


class CharacterRole(Record):
    """One table of a game's `builder/roles.toml`. It says what the role cares about, and never what to buy."""

    key: Key
    name: Name
    description: Text
    icon: Key = "hero"
    job: Key
    """The measure at which it leads the game's other roles."""
    weights: dict[Key, Annotated[float, Field(ge=0)]]
    """How much each measure counts. With a weight of 2, 10% more of it is worth 20% more of one with a weight of 1."""
    fights: bool = True
    names: list[Name] = []
    """Names to offer a new character."""

    def name_for(self, seed: int) -> str:
        return self.names[seed % len(self.names)] if self.names else self.name


def all_rounder(roles: Sequence[CharacterRole]) -> CharacterRole:
    """Make the role that cares about everything as much as the game's roles do on average."""
    measures = sorted({measure for role in roles for measure in role.weights})
    weights = {measure: sum(role.weights.get(measure, 0) for role in roles) / len(roles) for measure in measures}
    description = "Builds on whatever it is already good at."
    return CharacterRole(
        key=ALL_ROUNDER, name="All-rounder", description=description, job=roles[0].job, weights=weights
    )


ALL_ROUNDER = "all-rounder"
