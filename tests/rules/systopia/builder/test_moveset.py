from collections import Counter

from rules.documents import merge
from tests.helpers import evaluate, guide, notes


def test_filling_in_adds_only_what_is_missing_and_stays_legal():
    build = {"stats": {"mental": 30}, "attacks": {"mine": {"type": "smash", "name": "Mine"}}}
    build = merge(build, guide("systopia", build).moveset.fill_in()["build"])
    sheet = evaluate("systopia", build)
    assert Counter(attack["type"] for attack in build["attacks"].values()) == {"magical": 4, "smash": 3, "normal": 4}
    assert sheet.legal
    assert ("unfinished", "attacks") not in notes(sheet)
