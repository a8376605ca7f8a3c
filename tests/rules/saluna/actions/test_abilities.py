import pytest
from django.utils import timezone

from campaigns.models import Campaign
from rules.validation import Malformed
from sheets.models import Character
from tests.helpers import Remote
from tests.rules.saluna.outfits import player

PRICED = {"ability_price": 40}


def ability_exp(someone):
    return {key: training.exp for key, training in someone.character.build.abilities.items()}


def test_only_a_success_trains_an_ability_with_set_exp():
    thief = player(job="tech", abilities={"steal": {}})
    # Outside battle, the job and Steal each add 1 to two Speed dice.
    assert [thief.do("ability.steal", 2, face, difficulty=7).success for face in (2, 3)] == [False, True]
    assert ability_exp(thief) == {"steal": 2 * 2}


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


def test_an_approved_player_buys_a_priced_ability_and_cannot_edit_it_in(owner, gm):
    table = Campaign.objects.create(system="saluna", house_rules=PRICED, owner=gm.user)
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
