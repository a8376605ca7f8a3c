"""Short fights between Ann and Bob, who have 1d6 in everything and 100 health unless a test says otherwise.

Their GM has set the limits on a turn.
"""

from rules.play.playbook import NotNow
from tests.rules.fighting import Fight

CARRIED = ("healing-item", "damaging-item", "ammunition")
LIMITED = {"limited_turns": True}


def piece(item, *augments, **entry):
    fitted = {"augments": dict.fromkeys(augments, 1)} if augments else {}
    return {"item": item, "equipped": item not in CARRIED} | fitted | entry


def hero(*gear, statuses=(), hurt_to=None, origin=None, **build):
    """The gear's ids are g1, g2 and so on. A status is its key or its document."""
    actives = [{"status": each} if isinstance(each, str) else each for each in statuses]
    play = {"statuses": {f"s{place}": each for place, each in enumerate(actives)}}
    return {
        "build": {"origin": {"health": 100} | (origin or {})} | build,
        "gear": {f"g{place}": each | {"order": place} for place, each in enumerate(gear, 1)},
        "play": play | ({} if hurt_to is None else {"health": hurt_to}),
    }


def expert(skill, bonus, *gear, **options):
    return hero(*gear, modifiers={"m": {"target": skill, "bonus": bonus}}, **options)


def skirmish(ann=None, bob=None, *, apart=1, friend=None, foe=None, house_rules=LIMITED):
    """Ann is at 3, and it is her turn. Cat is her friend beside her, and Dan a second foe behind Bob."""
    party = {"Ann": ann or hero()} | ({"Cat": friend} if friend else {})
    foes = {"Bob": bob or hero()} | ({"Dan": foe} if foe else {})
    fight = Fight("soluna", party, foes, house_rules).start(*party, *foes)
    places = {"Ann": 3, "Cat": 3, "Bob": 3 + apart, "Dan": 4 + apart}
    for unit in fight.state.units.values():
        unit.auto_defend = True
    return fight.place(**{name: places[name] for name in (*party, *foes)})


def until_turn_of(fight, name):
    assert any(fight.end_turn() == name for _ in fight.state.units)
    return fight


def damage_to_bob(fight, action, *faces, **answers):
    before = fight.health("Bob")
    fight.do("Ann", action, "Bob", faces=faces, **answers)
    return before - fight.health("Bob")


def is_allowed(step, *arguments, **options):
    try:
        step(*arguments, **options)
    except NotNow:
        return False
    return True


def gear_of(fight, name):
    return fight.battle[name].character.gear


def levels(fight, name, status):
    return sum(each.levels for each in fight.battle[name].character.play.statuses.values() if each.status == status)


def holding(ann=None, bob=None, faces=(6,), **options):
    """Ann has just grappled Bob."""
    fight = skirmish(ann, bob, **options)
    fight.do("Ann", "task.grapple", "Bob", faces=faces)
    return fight


def still_holding(ann=None, bob=None, **options):
    """It is Ann's next turn, and she has kept her hold with a 6."""
    fight = until_turn_of(holding(ann, bob, **options), "Ann")
    fight.do("Ann", "task.grapple", "Bob", faces=[6])
    return fight
