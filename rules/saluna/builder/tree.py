"""Where each ability stands in the drawn tree, and the lines that join it to all of its prerequisites."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.saluna.builder.abilities import AbilityNode

CELL = 100
"""Lines are measured in hundredths of a cell, so that they stretch with the page."""
NODE = 82
"""An ability takes this much of its cell's width. Lines run in the rest."""
MIDDLE, ENTRY_STEP, BELOW = 50, 13, 100


class Line(NamedTuple):
    path: str
    """This is an SVG path."""
    is_met: bool
    is_branch: bool
    """The ability hangs from this prerequisite. The others are further off."""


class Place(NamedTuple):
    row: int
    column: int


@dataclass
class TreeLayout:
    """A prerequisite is always in an earlier column than what needs it. The first branch shares its parent's row."""

    nodes: Mapping[str, AbilityNode]

    def __post_init__(self) -> None:
        self.places: dict[str, Place] = {}
        self.height = 0
        needed = {need for node in self.nodes.values() for need in node.ability.needs}
        roots = [node for node in self.nodes.values() if not node.ability.needs]
        self.loose = [node for node in roots if node.key not in needed]
        """These need nothing and lead nowhere."""
        waiting = [(node, 0) for node in reversed(roots) if node.key in needed]
        while waiting:
            node, column = waiting.pop()
            self.places[node.key] = Place(self.height, column)
            waiting += [(branch, column + 1) for branch in reversed(node.branches)]
            if not node.branches:
                self.height += 1
        self.width = max((place.column + 1 for place in self.places.values()), default=0)
        self._keys = {place: key for key, place in self.places.items()}
        self._lanes = self._assign_lanes()

    @property
    def rows(self) -> list[list[AbilityNode | None]]:
        return [
            [self.nodes.get(self._keys.get(Place(row, column), "")) for column in range(self.width)]
            for row in range(self.height)
        ]

    def lines(self, node: AbilityNode) -> list[Line]:
        lines, further = [], 0
        for need in node.ability.needs:
            if is_branch := self._hangs_from(node, need):
                path = self._branch(self.places[need], self.places[node.key])
            else:
                further += 1
                path = self._link(need, self.places[node.key], further)
            lines.append(Line(path, self.nodes[need].state == "mastered", is_branch))
        return lines

    def _hangs_from(self, node: AbilityNode, need: str) -> bool:
        return any(branch is node for branch in self.nodes[need].branches)

    def _assign_lanes(self) -> dict[str, int]:
        """Give each further prerequisite an upright line of its own, between its column and the next."""
        further = {
            need for node in self.nodes.values() for need in node.ability.needs if not self._hangs_from(node, need)
        }
        lanes = {}
        for column in range(self.width):
            keys = [key for key, place in self.places.items() if place.column == column and key in further]
            for count, key in enumerate(keys, 1):
                lanes[key] = column * CELL + NODE + (CELL - NODE - 3) * count // (len(keys) + 1)
        return lanes

    def _branch(self, start: Place, end: Place) -> str:
        x = end.column * CELL
        return f"M{start.column * CELL + NODE} {start.row * CELL + MIDDLE}H{x - 3}V{end.row * CELL + MIDDLE}H{x}"

    def _link(self, need: str, end: Place, count: int) -> str:
        """Run down the prerequisite's lane, and then across: below the row, if an ability is in the way."""
        start, x, y = self.places[need], end.column * CELL, end.row * CELL + MIDDLE + ENTRY_STEP * count
        path = f"M{start.column * CELL + NODE} {start.row * CELL + MIDDLE - ENTRY_STEP}H{self._lanes[need]}"
        if any(Place(end.row, column) in self._keys for column in range(start.column + 1, end.column)):
            path += f"V{end.row * CELL + BELOW}H{x - 6}"
        return f"{path}V{y}H{x}"
