"""What holds for every game's suggestions. `SEEDS` sets how many random cases each game gets."""

import os
from random import Random

import pytest

from rules.documents import differences, leaves, merge, value_at
from rules.registry import games
from rules.suggesting.suggestions import best_uses, suggester_for
from tests.rules.suggesting import SYSTEMS, random_builds, suggest

SEEDS = range(int(os.environ.get("SEEDS", "6")))
every_game = pytest.mark.parametrize("system", SYSTEMS)


def random_case(system, seed):
    game, builds, random = games()[system], random_builds(system), Random(seed)
    ruleset = game.ruleset(random.choice([{}, *builds.HOUSE_RULES]))
    exp = random.choice([*builds.EXPS, random.randint(builds.EXPS[0], builds.EXPS[2])])
    document = builds.random_character(random, ruleset, exp, share=random.choice([0, 0.3, 0.7, 1]))
    return game, ruleset, game.parse(document), random.choice(list(game.roles))


def lost_choices(game, ruleset, before, after):
    """Lists what was changed or removed. A number may rise, and so may anything that `spent` counts as one."""
    blank = game.parse({}).document()
    spent = [game.spent(each, ruleset, in_session=True) for each in (before, after)]

    def rose(old, new):
        return type(old) is int and type(new) is int and new >= old

    fallen = [path for path, old in leaves(spent[0]) if type(old) is int and old > (value_at(spent[1], path) or 0)]
    return fallen + [
        path
        for path, old, new in differences(before.document(), after.document())
        if old not in (None, "", False, value_at(blank, path))
        and not rose(old, new)
        and not rose(*(value_at(each, path[1:]) for each in spent))
    ]


@every_game
def test_a_game_has_at_least_five_roles_with_jobs_of_their_own(system):
    roles = games()[system].roles.values()
    assert len({role.job for role in roles}) == len(roles) >= 5


@every_game
@pytest.mark.parametrize("seed", SEEDS)
def test_a_suggestion_is_legal_keeps_every_choice_and_earns_nothing(system, seed):
    game, ruleset, given, role = random_case(system, seed)
    leave, money = ("points", "draft")[seed % 2], Random(seed).choice([0, 150, 5000])
    assert game.evaluate(given, ruleset).legal
    done, suggestion = suggest(system, role, given.document(), ruleset, seed=seed, leave=leave, money=money)
    sheet = game.evaluate(done, ruleset)
    assert sheet.problems == []
    assert lost_choices(game, ruleset, given, done) == []
    assert random_builds(system).unspent(sheet, done, ruleset) == []
    assert done.build.exp == given.build.exp
    assert all(each.pick and each.reason for each in suggestion.reasons)
    bought = [each for key, each in done.gear.items() if key not in given.gear]
    assert sum(ruleset.items[each.item].price * each.quantity for each in bought) == suggestion.price <= money
    if leave == "points":
        assert game.earned(done, ruleset) == game.earned(given, ruleset)


@every_game
def test_the_same_seed_gives_the_same_character_and_another_a_different_one(system):
    role = next(iter(games()[system].roles))
    first, again, *others = (suggest(system, role, seed=seed)[0] for seed in (1, 1, 2, 3))
    assert first == again
    assert any(other != first for other in others)


@every_game
def test_an_npc_has_nothing_left_to_choose(system):
    game, exp = games()[system], random_builds(system).EXPS[1]
    done, _ = suggest(system, list(game.roles)[-1], {"build": {"exp": exp}}, leave="npc")
    sheet = game.evaluate(done, game.ruleset())
    assert (sheet.problems, [note for note in sheet.notes if note.code in ("missing_choice", "unfinished")]) == ([], [])


@every_game
def test_new_points_have_legal_uses_that_an_approved_sheet_may_take(system):
    game, role = games()[system], next(iter(games()[system].roles))
    ruleset, document = game.ruleset(), suggest(system, role)[0].document()
    grown = game.parse(merge(document, {"build": {"exp": random_builds(system).EXPS[1]}}))
    uses = best_uses(suggester_for(game, ruleset, grown, game.roles[role], leave="points"))
    assert len(uses) == 3
    for use in uses:
        after = game.parse(merge(grown.document(), use.patch))
        assert game.evaluate(after, ruleset).legal
        assert after != grown
        assert lost_choices(game, ruleset, grown, after) == []
        assert game.earned(after, ruleset) == game.earned(grown, ruleset)
