"""The elements, and what being weak or resistant to one is worth."""

from collections.abc import Mapping
from typing import Literal, get_args

Element = Literal["fire", "ice", "water", "electric", "earth", "wind", "light", "dark"]
ELEMENTS: tuple[Element, ...] = get_args(Element)
CHOSEN = "chosen"
"""An effect with this element lets its user pick one."""

Affinity = Literal["super_weak", "weak", "resistant", "immune"]
# Ruling: elements.
DAMAGE_PERCENT: Mapping[Affinity | None, int] = {
    "super_weak": 200,
    "weak": 150,
    None: 100,
    "resistant": 50,
    "immune": 0,
}
