from tests.helpers import evaluate, guide


def sheet_of(gear=None, house_rules=None, **build):
    return evaluate("crystallix", build, gear, house_rules)


def guide_of(gear=None, **build):
    return guide("crystallix", build, gear)
