from tests.helpers import evaluate, guide


def sheet_of(gear=None, house_rules=None, **build):
    return evaluate("crystallix", build, gear, house_rules)


def guide_of(gear=None, **build):
    return guide("crystallix", build, gear)


def attacker(attack, magic=100, tech=0):
    """A build with one attack, "a", and 12 AGI."""
    return {"exp": 900, "stats": {"magic": magic, "tech": tech, "agility": 100}, "attacks": {"a": attack}}


def special(modules, **fields):
    return {"type": "special", "modules": modules, **fields}


def weapon(accuracy=0, damage=0, **fields):
    return {"kind": "weapon", "bonuses": {"accuracy": accuracy, "damage": damage}, **fields}


def values(stats, *keys):
    return tuple(stats[key].value for key in keys)
