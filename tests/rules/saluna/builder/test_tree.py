import re
from itertools import pairwise

from tests.helpers import guide


def corners(path):
    x, y = map(int, re.match(r"M(\d+) (\d+)", path).groups())
    points = [(x, y)]
    for direction, to in re.findall(r"([HV])(\d+)", path):
        x, y = (int(to), y) if direction == "H" else (x, int(to))
        points.append((x, y))
    return points


def test_every_ability_is_shown_once():
    saluna = guide("saluna")
    shown = [node for row in saluna.tree_layout.rows for node in row if node] + saluna.tree_layout.loose
    assert sorted(node.key for node in shown) == sorted(saluna.ruleset.catalog.abilities)


def test_a_line_joins_each_prerequisite_to_its_ability_and_crosses_no_other():
    layout = guide("saluna").tree_layout
    cells = {node.key: (x, y) for y, row in enumerate(layout.rows) for x, node in enumerate(row) if node}
    for key, cell in cells.items():
        node = layout.nodes[key]
        for need, line in zip(node.ability.needs, layout.lines(node), strict=True):
            points = corners(line.path)
            assert [(x // 100, y // 100) for x, y in (points[0], points[-1])] == [cells[need], cell]
            for (x1, y1), (x2, y2) in pairwise(points):
                for x, y in cells.values():
                    is_across = min(x1, x2) < 100 * x + 82 and max(x1, x2) > 100 * x
                    assert not (is_across and min(y1, y2) < 100 * y + 95 and max(y1, y2) > 100 * y + 5), (need, key)


def test_a_line_is_met_once_its_prerequisite_is_mastered():
    saluna = guide("saluna", {"abilities": {"potency": {"exp": 100}, "counter-attack": {"exp": 99}}})
    jump_strike = saluna.tree["jump-strike"]
    assert jump_strike.needs == ["Potency", "Counter Attack"]
    assert [line.is_met for line in saluna.tree_layout.lines(jump_strike)] == [True, False]
