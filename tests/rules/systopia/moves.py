from tests.helpers import evaluate
from tests.rules.playing import Player
from tests.rules.systopia.duels import STATS


def with_attacks(attacks, gear=None, house_rules=None):
    return evaluate("systopia", {"stats": STATS, "attacks": attacks}, gear, house_rules)


def with_attack(attack_type, benefits=(), drawbacks=(), **fields):
    """Each of benefits and drawbacks is a mapping, or a list of keys taken once."""
    benefits, drawbacks = (
        counts if isinstance(counts, dict) else dict.fromkeys(counts, 1) for counts in (benefits, drawbacks)
    )
    return with_attacks({"a": {"type": attack_type, "benefits": benefits, "drawbacks": drawbacks, **fields}})


def numbers(sheet, *keys):
    return tuple(sheet.attacks["a"].stats[key].value for key in keys)


def points(sheet):
    budget = sheet.attacks["a"].budget
    return budget.spent, budget.total


def codes(sheet):
    return sorted(problem.code for problem in sheet.problems)


def player_with(abilities=None, items=(), statuses=(), **build):
    gear = {item: {"item": item} for item in items}
    play = {"statuses": {f"s{n}": status for n, status in enumerate(statuses)}}
    return Player("systopia", build={"stats": STATS, "abilities": abilities or {}, **build}, gear=gear, play=play)
