"""Each game's samples, and an outside game's, through every command that asks the rules."""

from contextlib import nullcontext
from random import Random

import pytest

from rules.registry import games
from tests.campaigns.arena import Arena
from tests.campaigns.calls import Hall
from tests.example_game.packages import EXAMPLE, installed


@pytest.fixture(params=["crystallix", "saluna", "soluna", "systopia", "pantry"])
def game(request, settings):
    dice = Random(1)
    settings.ROLL_DIE = lambda sides: dice.randint(1, sides)
    with installed(EXAMPLE) if request.param == "pantry" else nullcontext():
        yield games()[request.param]


@pytest.fixture
def hall(game, gm, player, fellow):
    return Hall(gm, player, fellow, system=game.key)


def sample(hall, game, client, place, name):
    return hall.hero(client, **list(game.samples.values())[place].document() | {"name": name})


def test_a_sample_is_played_outside_a_fight(game, hall, player, ann):
    hero = sample(hall, game, player, 0, "Kestrel")
    assert hero.read()["sheet"]["headline"] in ann.use("sheet").private
    for command in ("attack", "check"):
        offered = ann.suggestions(command, action="")
        # The outside game has no checks.
        assert offered or (game.key, command) == ("pantry", "check")
        for label, action in list(offered.items())[:1]:
            assert label.split(" · ")[0] in ann.use(command, action=action).public
            assert hall.list("rolls")[0]["report"]["rolls"]
    before = hero.read()["sheet"]["pools"][game.playbook.health]["current"]
    assert ann.use("hp", amount="-1").public
    assert hero.read()["sheet"]["pools"][game.playbook.health]["current"] == before - 1
    item = next(iter(game.ruleset().items.values()))
    assert ann.use("rule", search=item.name).public.startswith(game.name)


def test_a_sample_attacks_in_a_fight(game, hall, player, fellow, ann):
    heroes = [sample(hall, game, player, 0, "Kestrel"), sample(hall, game, fellow, 1, "Wick")]
    arena = Arena(hall, characters=[each.id for each in heroes]).start(["Kestrel", "Wick"])
    arena.set("Wick", team="rivals", auto_defend=True)
    assert "It is **Kestrel**'s turn" in ann.use("turn").private
    action = next(iter(ann.suggestions("attack", action="").values()))
    [(label, target), _] = ann.suggestions("attack", action=action, target="").items()
    assert label.startswith("Wick · ")
    assert "%" in label
    attack = ann.use("attack", action=action, target=target)
    assert " at Wick" in attack.public
    assert ann.press(attack.buttons["End Kestrel's turn"]).public
    assert arena.turn() == "Wick"
