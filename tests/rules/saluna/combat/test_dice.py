from collections import Counter
from itertools import product

import pytest

from rules.saluna.combat.dice import Rerolls, rolls_of


@pytest.mark.parametrize(
    ("count", "sides", "critical"), [(0, 6, 1), (1, 6, 1), (3, 6, 2), (2, 6, 6), (3, 4, 0), (2, 2, 0)]
)
@pytest.mark.parametrize(("one", "top"), list(product((False, True), repeat=2)))
def test_the_ways_that_a_pool_falls_match_every_roll(count, sides, critical, one, top):
    expected = Counter()
    for roll in product(range(1, sides + 1), repeat=count + one + top):
        faces, spare = list(roll[:count]), list(roll[count:])
        for is_rolled_again, face in ((one, 1), (top, sides)):
            fresh = spare.pop() if is_rolled_again else None
            if fresh and face in faces:
                faces[faces.index(face)] = fresh
        expected[sum(faces), sum(face for face in faces if face > sides - critical)] += 1
    assert rolls_of(count, critical, Rerolls(one, top), sides) == expected
