"""Seeded fights between the samples and each game's `rosters.py`, played by random choices and by the tactic."""

from contextlib import suppress
from importlib import import_module
from random import Random

from rules.battle.actions import Plan, call_off, declare, defend, move
from rules.battle.judgements import judge
from rules.battle.tactic import play_turn
from rules.play.actions import Intent
from rules.play.playbook import NotNow
from rules.registry import games
from rules.validation import Malformed
from tests.rules.fighting import Fight
from tests.rules.space.boards import random_board


def samples(system):
    return [each.document() for each in games()[system].samples.values()]


def roster(system):
    """Gives the samples, and the characters and stat blocks that between them have most of the catalog."""
    return [*samples(system), *import_module(f"tests.rules.{system}.rosters").ROSTER]


def random_sides(system, seed):
    random, everyone = Random(seed), roster(system)
    return [
        {f"{name}{number}": random.choice(everyone) for number in range(random.randint(1, 3))}
        for name in ("Hero", "Foe")
    ]


def random_fight(system, seed, *, on_a_board=False):
    house_rules = getattr(import_module(f"tests.rules.{system}.rosters"), "HOUSE_RULES", None) if seed % 3 else None
    board = random_board(Random(seed), 9, 7, solid=8, walls=2) if on_a_board else None
    return Fight(system, *random_sides(system, seed), house_rules, seed, board=board)


def random_step(battle, random):
    """Does one thing that a careless table might. Raises `NotNow` or `Malformed` if the rules refuse it."""
    state, draw = battle.state, random.random()
    if state.judgements:
        judgement = state.judgements[0]
        judge(battle, judgement.number, random.choice(judgement.choices)[0])
    elif state.declared:
        _defend(battle, random)
    elif draw < 0.25:
        battle.end_turn()
    elif draw < 0.35:
        play_turn(battle, state.turn)
    elif draw < 0.45:
        move(battle, state.turn, random.choice(list(battle.grid.positions())))
    else:
        random_action(battle, state.turn, random)


def random_action(battle, unit, random):
    actor, rules = battle[unit], battle.rules
    aims = [(each, rules.aim(actor, each, each.usual_answers())) for each in rules.playbook.actions(actor)]
    usable = [(action, aim) for action, aim in aims if aim]
    aimed = [each for each in usable if each[1].at != "self"]
    action, aim = random.choice(aimed if aimed and random.random() < 0.6 else usable)
    others = [key for key in battle.state.units if key != unit or aim.at != "foe"] or [unit]
    targets = random.sample(others, random.randint(1, min(aim.most_targets, len(others))))
    asked = [prompt for prompt in rules.asks(action) if prompt.choices and random.random() < 0.5]
    intent = Intent(action=action.key, choices={prompt.key: random.choice(prompt.choices).value for prompt in asked})
    declare(battle, unit, intent, targets, forced=random.random() < 0.3)


def _defend(battle, random):
    declared = battle.state.declared
    with suppress(NotNow, Malformed):
        prompt = Plan.declared(battle, declared).defence(declared.waiting[0])
        return defend(battle, declared.waiting[0], random.choice(prompt.choices).value if prompt else "")
    return call_off(battle, "")
