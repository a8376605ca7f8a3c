"""What holds at every step of any fight. `FIGHTS` in the environment sets how many are played in each game."""

import os
from contextlib import suppress
from importlib import import_module
from random import Random

import pytest

from rules.battle.forecast import MOST_ROUNDS, play_out
from rules.battle.state import BattleState
from rules.play.playbook import NotNow
from rules.validation import Malformed
from tests.rules.random_fights import random_action, random_fight, random_step

SEEDS, STEPS = range(int(os.environ.get("FIGHTS", "12"))), 60
every_game = pytest.mark.parametrize("system", ["systopia", "crystallix", "saluna", "soluna"])


def check_sheets(battle):
    for member in battle.members.values():
        character, sheet = member.fighter.character, member.fighter.sheet
        assert sheet == battle.game.evaluate(battle.game.parse(character.document()), member.ruleset)
        assert all(pool.current == pool.within(pool.current) for pool in sheet.pools.values())
    assert all(
        battle.grid.has(unit.position) and unit.position not in battle.grid.solid
        for unit in battle.state.units.values()
    )
    assert BattleState.model_validate(battle.state.model_dump(mode="json", exclude_none=True)) == battle.state


def check_the_helpless(system, battle, random):
    """One who is down, or has a status that the book says stops them, changes nobody else."""
    helpless = import_module(f"tests.rules.{system}.rosters").HELPLESS
    for key in battle.state.units:
        statuses = {each.status for each in battle[key].character.play.statuses.values() if each.rounds != 0}
        if statuses & helpless or battle.health(key) <= 0:
            trial = battle.copy(lambda sides: sides)
            trial.drop_declared()
            with suppress(NotNow, Malformed):
                random_action(trial, key, random)
            assert trial.state.declared is None
            assert all(trial[other].character == battle[other].character for other in trial.members if other != key)


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_fight_keeps_to_the_rules(system, seed):
    random, battle = Random(seed), random_fight(system, seed, on_a_board=seed % 4 == 2).start(together=seed % 2).battle
    for _ in range(STEPS):
        if battle.state.turn is None:
            break
        with suppress(NotNow, Malformed):
            random_step(battle, random)
        check_sheets(battle)
        check_the_helpless(system, battle, random)


@every_game
@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 3])
def test_every_turn_of_an_automatic_fight_ends(system, seed):
    battle = random_fight(system, seed).battle
    for unit in battle.state.units.values():
        unit.auto_defend = True
    turns, last_round = play_out(battle)
    assert last_round <= MOST_ROUNDS
    # A game can grant a second turn in a round, but no more.
    assert turns <= 2 * last_round * (len(battle.state.units) + 6)
    check_sheets(battle)
