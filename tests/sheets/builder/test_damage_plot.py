import re

import pytest

from rules.registry import games
from sheets.builder import damage_plot
from tests.campaigns.calls import done
from tests.helpers import Remote

DESIGNER = "?tab=attacks&open=a1"
BRANN = games()["systopia"].samples["brann"].document()


def figures(reply):
    assert reply.status_code == 200
    return re.findall(r'id="plot-(?:chance|average|hits)">([^<]*)', reply.text)


def table(reply):
    return re.findall("<tr><td>(.*?)</td><td>(.*?)</td>", reply.text.split('id="damage-table"')[1].split("</table>")[0])


def show(character, query=""):
    return character.client.get(character.page + DESIGNER + query)


@pytest.fixture
def brann(owner):
    """Portcullis does 49 at +7, with a critical from 19. The Pit Wrestler has Evasion 13, Defense 5 and 320 HP."""
    return Remote.create(owner, **BRANN)


def test_the_plot_starts_with_the_foe_for_the_characters_level(brann):
    reply = show(brann)
    assert '<option value="pit-wrestler" selected>' in reply.text
    assert table(reply) == [("0", "30%"), ("44", "60%"), ("93", "10%")]
    assert figures(reply) == ["70%", "35.7", "7"]


def test_an_edit_redraws_it_against_the_chosen_foe(brann):
    # The Scrap Drone has Evasion 12, Defense 2 and 150 HP.
    reply = brann.type({"build.attacks.a1.benefits.extra-damage": 1}, DESIGNER[1:] + "&foe=scrap-drone")
    assert table(reply) == [("0", "25%"), ("42", "65%"), ("86", "10%")]


def test_a_charge_is_plotted_although_it_takes_more_than_a_turns_tp(brann):
    assert table(show(brann, "&charge=3"))[1] == (str(4 * 49 - 5), "60%")
    assert "nothing to plot" in show(brann, "&charge=pause").text


def test_passing_statuses_are_left_out(brann):
    assert brann.patch(play={"hp": 1, "statuses": {"s": {"status": "confusion"}}}).status_code == 200
    assert figures(show(brann)) == ["70%", "35.7", "7"]


@pytest.mark.parametrize("query", ["&foe=nobody", "&foe=npc:x", "&charge=9", "&foe=&strikes=x"])
def test_a_choice_that_is_not_offered_gives_way_to_the_usual(brann, query):
    assert figures(show(brann, query)) == ["70%", "35.7", "7"]


def test_odds_that_take_too_long_are_given_up(brann, monkeypatch):
    monkeypatch.setattr(damage_plot, "MOST_SECONDS", -1)
    reply = show(brann)
    assert figures(reply) == []
    assert "too many outcomes to plot" in reply.text


def test_a_crystallix_foe_dodges_unless_told_to_block(owner):
    isolde = Remote.create(owner, system="crystallix", **games()["crystallix"].samples["isolde"].document())
    # Accuracy 45 against Dodge 15 misses on 25 or less, and a miss chips that share of the 75 damage.
    dodged = show(isolde)
    assert (figures(dodged)[0], table(dodged)[-2:]) == ("75%", [("18", "2%"), ("75", "75%")])
    block = re.search('<option value="([^"]*)">Block', dodged.text)[1]
    assert figures(show(isolde, f"&defense={block}"))[0] == "0%"


@pytest.mark.parametrize("kind", ["stat-block", "build"])
def test_a_player_can_aim_at_an_npc_only_once_it_is_revealed(hall, player, gm, kind):
    hero = hall.hero(player, **BRANN)
    npc = hall.add("npcs", name="Gloomfang", kind=kind)
    query = f"&foe=npc:{npc['id']}"
    assert "Gloomfang has" in show(hero.by(gm), query).text
    assert "Gloomfang" not in show(hero, query).text
    done(gm, "patch", f"npcs/{npc['id']}/", revealed=True)
    assert "Gloomfang has" in show(hero, query).text


def test_an_npcs_own_numbers_are_used(hall, player):
    npc = hall.add("npcs", name="Ogre", revealed=True, block={"hp": 78, "evasion": 25, "defense": 10})
    reply = show(hall.hero(player, **BRANN), f"&foe=npc:{npc['id']}")
    assert table(reply) == [("0", "90%"), ("88", "10%")]
    assert figures(reply) == ["10%", "8.8", "1"]
