from fractions import Fraction

import pytest
from django.utils import timezone

from rules.play.playbook import NotNow
from rules.validation import Malformed
from sheets.models import Character, Table
from tests.helpers import Remote
from tests.rules.saluna.outfits import charmed, mastered, player

PRICED = {"ability_price": 40}


def ability_exp(someone):
    return {key: training.exp for key, training in someone.character.build.abilities.items()}


def test_a_battle_trains_what_is_in_use_at_the_jobs_pace():
    """The book's example: three foes of level 3 give a character of level 1 six EXP."""
    abilities = {"potency": {"exp": 95}, "white-arts-1": {}, "steal": {}, "counter-attack": {"equipped": False}}
    militant = player("short-sword", "dagger", job="militant", abilities=abilities, statuses=["haste"])
    militant.do("victory", foes=3, level=3, other_foes=2, other_level=0)
    assert (militant.character.build.exp, militant.statuses) == (6, {})
    assert ability_exp(militant) == {
        **{"potency": 100, "white-arts-1": 3, "steal": 0, "counter-attack": 0},
        **{"parry": 12, "conceal": 6},
    }


def test_only_a_success_trains_an_ability_with_set_exp():
    thief = player(job="tech", abilities={"steal": {}})
    # Outside battle, the job and Steal each add 1 to two Speed dice.
    assert [thief.do("ability.steal", 2, face, difficulty=7).success for face in (2, 3)] == [False, True]
    assert ability_exp(thief) == {"steal": 2 * 2}


def test_exp_that_rests_on_the_players_word_needs_a_gm():
    someone = player(abilities={"steal": {}, "monster-skill": {}})
    keys = ("victory", "ability.monster-skill", "ability.steal")
    assert [someone.offer(key).action.needs_gm for key in keys] == [True, True, False]


def test_each_even_level_but_the_tens_rolls_its_health_once():
    someone = player(exp=900)
    someone.do("level-up", 3, for_level=4)
    for level in (3, 4, 10, 12):
        with pytest.raises(NotNow):
            someone.do("level-up", for_level=level)
    someone.do("level-up.all", 2, 5, 1)
    rolls = {level: advance.health for level, advance in someone.character.build.advances.items()}
    assert (rolls, someone.pools["health"]) == ({"2": 2, "4": 3, "6": 5, "8": 1}, 21)


def test_a_dagger_takes_half_its_price_and_100_points_at_one_check_a_day():
    smith = charmed(player(abilities={"craft": {"craft": "Smithing"}}), mind=9)
    smith.do("craft.start", item="dagger")
    smith.do("craft.work.dagger", *[6] * 10)
    with pytest.raises(NotNow, match="Rest"):
        smith.do("craft.work.dagger")
    smith.do("clock.rest")
    assert smith.offer("craft.work.dagger").odds.mean == 35
    smith.do("craft.work.dagger", *[4] * 10)
    assert (smith.money, smith.character.play.projects, ability_exp(smith)) == (-13, {}, {"craft": 1})
    assert [entry.item for entry in smith.character.gear.values()] == [None, "dagger"]


def test_other_things_take_their_price_in_points():
    brewer = charmed(player(abilities=mastered("craft")), mind=1)
    brewer.do("craft.start", item="potion")
    assert brewer.offer("craft.work.potion").odds.chance == Fraction(6, 36)
    brewer.do("craft.abandon")
    assert (brewer.money, brewer.character.play.projects) == (-5, {})


def test_a_priced_ability_is_paid_for_and_waits_for_a_slot():
    student = player(house=PRICED)
    for key in ("potency", "steal"):
        student.do("learn", ability=key)
    in_slots = {key: training.equipped for key, training in student.character.build.abilities.items()}
    assert (student.money, in_slots) == (-80, {"potency": True, "steal": False})


@pytest.mark.parametrize("ability", ["potency", "jump-strike", "parry", "steel-arts"])
def test_what_is_owned_locked_taught_or_awarded_is_not_for_sale(ability):
    with pytest.raises(Malformed):
        player(abilities={"potency": {}}, house=PRICED).do("learn", ability=ability)


def test_an_approved_player_buys_a_priced_ability_and_cannot_edit_it_in(owner):
    table = Table.objects.create(system="saluna", house_rules=PRICED)
    table.seats.create(user=owner.user, role="player")
    student = Remote.create(owner, system="saluna", status="ready")
    student.patch(campaign=str(table.id))
    Character.objects.filter(pk=student.id).update(approved_at=timezone.now())
    assert "Buy and start" in owner.get(student.page + "?tab=abilities").text
    assert student.patch(build={"abilities": {"potency": {}}}).status_code == 403
    bought = student.post("actions/", action="learn", choices={"ability": "potency"}).json()
    assert (bought["money"], list(bought["build"]["abilities"])) == (160, ["potency"])
    assert student.patch(build={"abilities": {"potency": {"equipped": False}}}).status_code == 200
    assert student.post("actions/", action="victory").status_code == 403
