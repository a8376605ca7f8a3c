"""Two characters of one game as rows of a table. Entries are matched by name, as their ids are random."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.character import Character
from rules.checkpoints import checkpoint
from rules.gear import belongings
from rules.sheet import Sheet
from rules.wording import number, signed
from sheets.characters.loading import OpenCharacter
from sheets.history.describing import Describer

ATTACK_FIGURES = 4
UNLISTED = ("story", "attacks")
"""The Story is prose, and attacks are listed with their numbers."""


class Cell(NamedTuple):
    text: str
    amount: int | None = None
    details: str = ""


@dataclass(frozen=True)
class Row:
    label: str
    left: Cell | None
    right: Cell | None

    @property
    def differs(self) -> bool:
        return self.left != self.right

    @property
    def change(self) -> int | None:
        """Say how much more the right has, if both are numbers."""
        if self.left and self.right and self.left.amount is not None and self.right.amount is not None:
            return self.right.amount - self.left.amount
        return None


Cells = Iterable[tuple[str, Cell]]


class Side:
    """One column. `character` has only what the user may see, and `opened` supplies the names of its rules."""

    def __init__(self, title: str, opened: OpenCharacter, character: Character, sheet: Sheet) -> None:
        self.title, self.character, self.sheet = title, character, sheet
        self.items, self.gear_bonuses = opened.ruleset.items, opened.game.gear_bonuses
        self.describer, self.state = Describer(opened), character.document()
        self.states = self.state, self.state

    def sections(self) -> dict[str, Cells]:
        """Give every section, even an empty one, so that both sides have the same."""
        build = {key: value for key, value in self.state["build"].items() if key not in UNLISTED}
        sections: dict[str, Cells] = {
            "Numbers": ((stat.label, Cell(str(stat), stat.value)) for stat in self.sheet.stats.values()),
            "Budgets": self._budgets(),
            "Basics": [self._choice(key) for key, value in build.items() if value and not isinstance(value, dict)],
        }
        for key, entries in build.items():
            if isinstance(entries, dict):
                chosen = [self._choice(key, entry) for entry in entries if entries[entry] not in (0, "", [])]
                sections[self.describer.label(("build", key), self.states)] = chosen
        return sections | {"Attacks": self._attacks(), "Gear": self._gear()}

    def _budgets(self) -> Iterator[tuple[str, Cell]]:
        for budget in self.sheet.budgets.values():
            yield budget.label, Cell(f"{number(budget.spent)} of {number(budget.total)}")

    def _choice(self, *keys: str) -> tuple[str, Cell]:
        checkpoint()
        path, value = ("build", *keys), self.state["build"]
        for key in keys:
            value = value[key]
        label = self.describer.label(path, self.states)
        if isinstance(value, dict):
            return label, Cell(", ".join(self.describer.contents(path, value, self.states)) or "yes")
        return label, Cell(self.describer.value(path, value, self.states), value if type(value) is int else None)

    def _attacks(self) -> Iterator[tuple[str, Cell]]:
        designs = getattr(self.character.build, "attacks", {})
        for key, attack in self.sheet.attacks.items():
            if key in designs:
                checkpoint()
                figures = ", ".join(f"{stat.label} {stat}" for stat in list(attack.stats.values())[:ATTACK_FIGURES])
                design = self.describer.contents(
                    ("build", "attacks", key), self.state["build"]["attacks"][key], self.states
                )
                yield designs[key].title, Cell(figures, details=", ".join(design))

    def _gear(self) -> Iterator[tuple[str, Cell]]:
        for each in belongings(self.character.gear, self.items).values():
            bonuses = (f"{self.gear_bonuses.get(key, key)} {signed(by)}" for key, by in sorted(each.bonuses.items()))
            held = f"×{number(each.entry.quantity)}{', equipped' if each.equipped else ''}"
            yield each.name, Cell(held, details=", ".join(bonuses))


def side_by_side(left: Side, right: Side) -> dict[str, list[Row]]:
    """List the rows of each section that has any. A number that is 0 on both sides says nothing, and is left out."""
    lefts, rights, sections = left.sections(), right.sections(), {}
    for title in lefts | rights:
        ours, theirs = _by_label(lefts.get(title, ())), _by_label(rights.get(title, ()))
        rows = [Row(key[0], ours.get(key), theirs.get(key)) for key in ours | theirs]
        if rows := [row for row in rows if any(cell and cell.amount != 0 for cell in (row.left, row.right))]:
            sections[title] = rows
    return sections


def _by_label(cells: Cells) -> dict[tuple[str, int], Cell]:
    """Number the labels, so that two entries with one name both get a row."""
    seen: Counter[str] = Counter()
    found = {}
    for label, cell in cells:
        found[label, seen[label]] = cell
        seen[label] += 1
    return found
