"""Stat blocks and small fights. Nothing here needs Django, so the benchmark can use it."""

from contextlib import suppress

from rules.battle.actions import walk_to
from rules.play.playbook import NotNow
from rules.registry import games
from rules.validation import Malformed
from tests.rules.fighting import Fight

SCHOOLS = ("white", "black", "red", "blue")


def npc(key):
    return {"block": games()["saluna"].starter["npcs"][key]["block"]}


def block(*items, abilities=(), traits=(), statuses=(), steel=None, **perimeters):
    """40 Health, no Mind, and 1 of everything else. Its gear has the ids g1, g2 and so on."""
    lists = {
        "gear": ("item", items),
        "abilities": ("ability", abilities),
        "traits": ("trait", traits),
        "statuses": ("status", statuses),
    }
    rows = {
        name: {f"r{order}": {field: key, "order": order} for order, key in enumerate(keys)}
        for name, (field, keys) in lists.items()
    }
    if steel:
        rows["abilities"]["steel"] = {"ability": "steel-arts", "element": steel}
    return {"block": {"health": 40, "mind": 0, "casting_range": 1} | perimeters | rows}


def mage(*items, mind=2, also=(), **more):
    """Arts are given by their highest tier, such as `black=2`."""
    arts = [f"{school}-arts-{more.pop(school)}" for school in SCHOOLS if school in more]
    return block(*items, abilities=[*arts, *also], mind=mind, **more)


def duel(a, b=None, c=None, *, ally=None, house=None):
    """A acts first, then its foes B and C, and then its ally D. All stand at 1."""
    party, foes = {"A": a} | ({"D": ally} if ally else {}), {"B": b or block()} | ({"C": c} if c else {})
    return Fight("saluna", party, foes, house).start("A", "B", "C", "D")


def skirmish(*sides, **more):
    """Make a duel in which everyone defends in their usual way, without being asked."""
    fight = duel(*sides, **more)
    for unit in fight.state.units.values():
        unit.auto_defend = True
    return fight


def turn_to(fight, name="A"):
    """End turns until it is this combatant's again."""
    while fight.end_turn() != name:
        pass
    return fight


def set_health(fight, **healths):
    for name, health in healths.items():
        fight.battle.change(name, {"play": {"health": health}})
    return fight


def lost(fight, *names):
    """Give the Health that one combatant, or each of several, has lost."""
    amounts = tuple(fight.battle[name].sheet["health"] - fight.health(name) for name in names)
    return amounts if len(names) > 1 else amounts[0]


def mind_roll(total, dice=4):
    """Spread a total over the dice, with no 6 unless it needs one."""
    return [total // dice + (place < total % dice) for place in range(dice)]


def attempt(fight, name, key, *targets, **answers):
    """Take an action, and give its report, or None if the rules refuse it or the combatant lacks it."""
    with suppress(NotNow, Malformed):
        return fight.do(name, key, *targets, **answers)
    return None


def can_move(fight, name, to):
    with suppress(NotNow):
        walk_to(fight.battle, name, to)
        return True
    return False


def furthest_move(fight, name):
    return sum(can_move(fight, name, to) for to in range(fight.position(name) + 1, 13))


def dice_in(report, label):
    return sum(len(roll.faces) for roll in report.rolls if roll.label == label)


def given(has, *keys):
    return keys if has else ()
