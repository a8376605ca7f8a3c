import re

import pytest

from rules.documents import merge
from tests.helpers import Remote, evaluate, guide


def test_every_available_option_does_what_it_showed():
    build = {"attacks": {"a": {"type": "magical", "grade": "omega", "benefits": {"status-effect": 1}}}}
    paths = ["abilities", "attacks", "attacks.a.benefits", "attacks.a.drawbacks", "attacks.a.status.effects"]
    options = [option for path in paths for option in guide("systopia", build).options(path)]
    verdicts = {
        (option.key, option.group): (
            not option.unavailable,
            evaluate("systopia", merge(build, option.patch["build"])).legal,
        )
        for option in options
    }
    assert [key for key, (offered, legal) in verdicts.items() if offered != legal] == []
    assert verdicts["dull-attack", ""] == (False, False)


def test_a_throw_prints_its_tp_and_the_0_that_is_paid_under_keys_of_their_own():
    builder = guide("systopia", {"attacks": {"a": {"type": "normal", "benefits": {"throw-attack": 1}}}})
    numbers = builder.printed_numbers(builder.moveset.attacks["a"])
    assert {key: stat.label for key, stat in numbers if key.startswith("tp")} == {"tp": "TP paid", "tp_listed": "TP"}
    assert dict(numbers)["tp"].value == 0


@pytest.mark.rendering
def test_the_next_points_price_ignores_a_buff(owner):
    play = {"statuses": {"s": {"status": "stat-buff", "choice": "strength", "levels": 10}}}
    character = Remote.create(owner, system="systopia", build={"stats": {"strength": 19}}, play=play)
    assert re.findall(r"Next point costs (\d)", owner.get(character.page).text) == ["1"] * 4


def test_an_option_says_beforehand_that_it_would_do_nothing_or_needs_the_gm():
    builder = guide("systopia", {"attacks": {"a": {"benefits": {"throw-attack": 1}}}})
    cautions = {each.key: each.caution for each in builder.options("attacks.a.benefits")}
    assert cautions["machinegun"].startswith("Machinegun does nothing with Throw Attack.")
    assert {each.key for each in builder.options("abilities") if each.judgement} == {
        "item-finder",
        "mimic",
        "specialist",
    }
