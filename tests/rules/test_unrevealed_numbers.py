"""Where two NPCs' different numbers come to the same outcome, players read the same report."""

from contextlib import suppress

import pytest

from rules.battle.actions import declare
from rules.play.actions import Intent
from rules.play.playbook import NotNow
from rules.registry import games
from rules.validation import Malformed
from tests.rules.fighting import Fight


def systopia(size):
    attacks = {kind: {"type": kind, "accuracy": size, "effect": f"DC {size}"} for kind in ("normal", "magical")}
    return {"hp": 100 * size, "evasion": size, "strength": size, "agility": size, "mental": size, "attacks": attacks}


def crystallix(size):
    zap = {"accuracy": 100 * size, "effect": f"Drains {size} HP."}
    return {"hp": 100 * size, "dodge": 100 * size, "magic": 100 * size, "attacks": {"zap": zap}}


def saluna(size):
    # Its damage is its margin, so it has too little Power to hit.
    return {"health": size, "power": 0, "toughness": size // 20, "mind": size // 20}


def soluna(size):
    skills = {key: {"skill": key, "dice": size // 20} for key in games()["soluna"].ruleset().catalog.skills}
    return dict.fromkeys(("strength", "toughness", "mind", "dexterity"), size // 20) | {"skills": skills}


def reports(system, sample, block):
    """Of each action of the hero and of the NPC, at the other. Every die shows 2."""
    battle = Fight(system, {"Hero": sample.document()}, {"Foe": {"block": block}}).start().battle
    battle.source, battle.unrevealed = lambda sides: min(2, sides), {"Foe"}
    battle.load("Foe", battle["Foe"].character, battle.members["Foe"].ruleset)
    fresh, told = {key: member.fighter for key, member in battle.members.items()}, {}
    for actor, target in (("Hero", "Foe"), ("Foe", "Hero")):
        for action in battle.rules.playbook.actions(fresh[actor]):
            aim = battle.rules.aim(fresh[actor], action, action.usual_answers())
            if aim and (actor == "Foe" or aim.at == "foe"):
                trial = battle.copy(battle.source)
                trial.unrevealed = {"Foe"}
                for unit in trial.state.units.values():
                    unit.auto_defend = True
                with suppress(NotNow, Malformed):
                    declare(trial, actor, Intent(action=action.key), [target], forced=True)
                    if trial.log:
                        told[actor, action.key] = trial.log[0]
    return told


@pytest.mark.parametrize("block", [systopia, crystallix, saluna, soluna])
def test_no_action_tells_players_an_unrevealed_npcs_numbers(block):
    system, differing = block.__name__, set()
    for sample in games()[system].samples.values():
        first, second = (reports(system, sample, block(size)) for size in (400, 600))
        assert {key: each.public_report for key, each in first.items()} == {
            key: each.public_report for key, each in second.items()
        }
        differing |= {actor for (actor, key), each in first.items() if each.report != second[actor, key].report}
    assert differing == {"Hero", "Foe"}
