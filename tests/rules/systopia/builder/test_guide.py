from rules.documents import merge
from tests.helpers import evaluate, guide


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
