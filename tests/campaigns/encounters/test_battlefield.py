"""Summons, hazards, fleeing, timed statuses and the GM's questions, as they are stored and shown."""

import pytest

from rules.battle.state import Hazard
from rules.options import Choice
from rules.play.actions import Prompt
from rules.systopia.encounter.battle_rules import SystopiaBattleRules
from tests.campaigns.arena import JAB, OGRE, Arena
from tests.campaigns.calls import call, done, results

YES_OR_NO = {"yes": "Yes", "no": "No"}


@pytest.fixture
def hero(hall, player):
    return hall.hero(player, build=JAB)


@pytest.fixture
def arena(hall, hero):
    return Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"]).start(["Kestrel", "Ogre"])


def call_a_wolf(scene):
    scene.battlefield.summon(scene.actor.id, "Wolf", OGRE | {"hp": 7})


def set_a_trap(scene):
    scene.battlefield.add_hazard(Hazard(name="Snare", owner=scene.actor.id, position=3))


def ask(scene):
    scene.ask_gm("rope", "Rope trick", "Is there a beam?", YES_OR_NO, damage=9)


def slow_until_my_turn(scene):
    scene.target.add_status("slow", 1, until=scene.until(scene.actor, "start"))


def test_a_player_plays_what_they_summon_and_it_leaves_with_them(arena, hero, fellow):
    arena.happen("Kestrel", call_a_wolf)
    wolf = arena.units(hero.client)["Wolf"]
    assert (wolf["yours"], wolf["side"], wolf["summoner"], arena.health("Wolf")) == (True, "party", hero.id, 7)
    while arena.end_turn() != "Wolf":
        pass
    bite = {"action": "attack.bite", "targets": ["Ogre"], "dice": [10]}
    assert [arena.tries("Wolf", "actions/", by, **bite).status_code for by in (fellow, hero.client)] == [403, 200]
    arena.does("Wolf", "damage/", amount=2)
    assert (arena.health("Ogre"), arena.health("Wolf")) == (70, 5)
    arena.does("Kestrel", "", method="delete")
    assert (list(arena.units()), arena.turn()) == (["Ogre"], "Ogre")


def test_an_unrevealed_npcs_summons_keep_their_numbers_and_earn_no_spoils(arena, hero):
    arena.happen("Ogre", call_a_wolf)
    assert arena.units(hero.client)["Wolf"]["pools"] == {}
    arena.does("Wolf", "damage/", amount=7)
    arena.does("Wolf", "", method="delete")
    assert list(arena.units()) == ["Kestrel", "Ogre"]


def test_a_hidden_combatants_hazard_is_hidden_too(arena, hero):
    arena.happen("Ogre", set_a_trap)
    assert arena.read(hero.client)["hazards"] == [
        {"name": "Snare", "owner": arena.id("Ogre"), "position": 3, "at": None}
    ]
    arena.set("Ogre", hidden=True)
    assert (arena.read(hero.client)["hazards"], len(arena.read()["hazards"])) == ([], 1)


def test_one_who_has_fled_is_out_of_the_fight_but_not_beaten(arena, hero):
    arena.happen("Ogre", lambda scene: scene.battlefield.flee(scene.actor.id))
    refused = arena.tries("Kestrel", "actions/", hero.client, action="attack.jab", targets=["Ogre"])
    assert (refused.status_code, refused.json()["message"]) == (422, "Ogre: They have left the fight.")
    assert (arena.read()["winner"], arena.end_turn()) == ("party", "Kestrel")
    arena.set("Ogre", fled=False)
    assert (arena.read()["winner"], arena.end_turn()) == (None, "Ogre")


def test_a_status_says_whose_turn_ends_it(arena, hero):
    arena.happen("Kestrel", slow_until_my_turn, "Ogre")
    (status,) = arena.units(hero.client)["Ogre"]["statuses"].values()
    assert status["ends"] == "at the start of Kestrel's turn"
    assert (arena.end_turn(), len(arena.units()["Ogre"]["statuses"])) == ("Ogre", 1)
    assert (arena.end_turn(), arena.units()["Ogre"]["statuses"]) == ("Kestrel", {})


def test_the_gm_answers_a_question_once_and_the_answer_takes_effect(arena, hero, monkeypatch):
    def judged(rules, scene, judgement, choice):
        scene.target.change("hp", -judgement.details["damage"] if choice == "yes" else 0)

    monkeypatch.setattr(SystopiaBattleRules, "judged", judged)
    arena.happen("Kestrel", ask, "Ogre")
    (asked,) = arena.read()["judgements"]
    assert (asked["question"], arena.read(hero.client)["judgements"]) == ("Is there a beam?", [])
    assert b'id="judge:1:yes"' in arena.gm.get(f"/{arena.route}").content
    answers = [(hero.client, "yes"), (arena.gm, "maybe"), (arena.gm, "yes"), (arena.gm, "yes")]
    replies = [
        call(by, "post", f"{arena.route}judgements/", number=asked["number"], choice=each) for by, each in answers
    ]
    assert ([each.status_code for each in replies], arena.health("Ogre")) == ([403, 400, 200, 409], 91)
    assert (len(arena.post("undo/")["judgements"]), arena.health("Ogre")) == (1, 100)


@pytest.mark.parametrize(("answer", "health", "tp_spent"), [("yes", 80, 2), ("no", 100, 0)])
def test_a_question_before_the_roll_holds_the_action_or_calls_it_off(
    arena, hero, monkeypatch, answer, health, tp_spent
):
    question = Prompt("seen", "Can they be seen?", "yes", [Choice(*each) for each in YES_OR_NO.items()])
    monkeypatch.setattr(SystopiaBattleRules, "questions", lambda *_: [question])
    monkeypatch.setattr(SystopiaBattleRules, "obstacle", lambda *of: "Unseen." if of[3].get("seen") == "no" else "")
    tp = arena.units()["Kestrel"]["pools"]["tp"]["current"]
    shown = arena.does("Kestrel", "actions/", hero.client, action="attack.jab", targets=["Ogre"], dice=[15])
    assert (shown["declared"]["waits_for_gm"], arena.tries("Kestrel", "end-turn/").status_code) == (True, 422)
    assert arena.post("judgements/", number=1, choice=answer)["declared"] is None
    assert (arena.health("Ogre"), tp - arena.units()["Kestrel"]["pools"]["tp"]["current"]) == (health, tp_spent)


def test_a_stat_blocks_temperament_comes_along_and_is_the_gms_secret(hall, hero):
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE | {"temperament": "guardian"})["id"]).start()
    assert [arena.units(by)["Ogre"]["temperament"] for by in (arena.gm, hero.client)] == ["guardian", None]
    arena.set("Ogre", block={"temperament": "reckless"})
    assert arena.units()["Ogre"]["temperament"] == "reckless"
    arena.set("Ogre", temperament=None)
    assert arena.units()["Ogre"]["temperament"] is None


def test_an_archive_keeps_it_all_under_new_ids(arena, hall, outsider):
    for effect in (call_a_wolf, set_a_trap, ask, slow_until_my_turn):
        arena.happen("Kestrel", effect, "Ogre")
    archive = done(hall.gm, "get", f"{hall.route}archive/")
    campaign = done(outsider, "post", "campaigns/import/", **archive)["id"]
    shown = done(outsider, "get", f"encounters/{results(outsider, f'campaigns/{campaign}/encounters/')[0]['id']}/")
    units = {each["name"]: each for each in shown["combatants"]}
    kestrel = units["Kestrel"]["id"]
    assert kestrel != arena.id("Kestrel")
    assert {units["Wolf"]["summoner"], shown["hazards"][0]["owner"], shown["judgements"][0]["actor"]} == {kestrel}
    assert [each["ends"] for each in units["Ogre"]["statuses"].values()] == ["at the start of Kestrel's turn"]

    archive["encounters"][0]["state"]["hazards"]["hazard"]["owner"] = "nobody"
    assert call(outsider, "post", "campaigns/import/", **archive).status_code == 400
