"""The commands outside a fight."""

import pytest

from tests.campaigns.arena import JAB
from tests.campaigns.calls import Hall, done, results
from tests.helpers import Remote
from tests.questhall.discord.users import DiscordUser

NASTY = "@everyone <@1> **b** [a](https://x.test)"


def title(message):
    return message.embeds[0]["title"]


def pool(hero, key="hp"):
    return hero.read()["sheet"]["pools"][key]["current"]


def test_anyone_rolls_plain_dice(stranger, load_dice):
    load_dice(3, 5)
    assert (
        stranger.use("roll", dice="2d6 + 1 # Climb").public
        == "wanderer · Climb\n2d6+1: 9\n2d6: 3, 5\nNot in a roll log"
    )
    assert stranger.use("roll", dice="2d").private == "“d” isn't part of a roll. Write one like 3d6+2 or d100."


def test_the_largest_roll_fits(stranger):
    assert stranger.use("roll", dice="+".join(["10d1000"] * 20) + "#" + "🎲" * 200).public


def test_a_roll_goes_into_the_log_as_the_character_or_the_gm(ann, gil, hall, hero, fellow, load_dice):
    load_dice(4, 5, 6)
    assert ann.use("roll", dice="d6").public
    assert gil.use("roll", dice="d6").public
    assert ann.use("roll", dice="d6", private=True).private

    def log(by):
        return [(each["name"], each["report"]["total"]) for each in hall.list("rolls", by)]

    assert log(fellow) == [("gm", 5), ("Kestrel", 4)]
    assert log(hall.gm) == [("player", 6), *log(fellow)]


def test_a_roll_needs_no_choice_between_characters(ann, hall, hero, player):
    hall.hero(player, "Wick")
    assert "Not in a roll log" in ann.use("roll", dice="d6").public
    assert hall.list("rolls") == []


def test_a_sheet_is_private_unless_shared_and_never_has_private_notes(ann, hero):
    assert hero.patch(build={"story": {"private_notes": "A traitor"}}).status_code == 200
    hero.post("pools/", pool="hp", value=7)
    own, shared = ann.use("sheet"), ann.use("sheet", share=True)
    assert own.private == shared.public
    assert "HP\n7 / " in own.text
    assert "traitor" not in own.text
    assert own.embeds[0]["url"] == f"http://testserver{hero.page}"


def test_health_is_lost_gained_set_and_shown(ann, hero):
    for amount, left in (("20", 20), ("-12", 8), ("+5", 13)):
        assert f"HP {left} / " in ann.use("hp", amount=amount).public
        assert pool(hero) == left
    assert ann.use("hp").private.startswith("**Kestrel**: HP 13 / ")
    assert ann.use("hp", amount="lots").is_private
    assert "There is no pool “luck”" in ann.use("hp", amount="1", pool="luck").private
    [sp] = ann.suggestions("hp", pool="sp").values()
    ann.use("hp", amount="2", pool=sp)
    assert (pool(hero), pool(hero, "sp")) == (13, 2)


def test_a_fellow_reads_a_gm_changes_and_an_outsider_finds_nothing(hall, hero, gil, fellow, outsider):
    bo, eve = DiscordUser.linked_to(fellow), DiscordUser.linked_to(outsider)
    assert title(bo.use("sheet", character="Kestrel")) == "Kestrel"
    for name, options in (("hp", {"amount": "1"}), ("check", {"action": "Bluff"}), ("roll", {"dice": "d6"})):
        assert bo.use(name, character=hero.id, **options).private == "Only the character's owner or a GM can do that."
        assert eve.use(name, character=hero.id, **options).private.startswith("There is no character")
    assert eve.suggestions("sheet", character="") == eve.suggestions("check", character=hero.id, action="") == {}
    assert eve.use("missions", campaign=hall.id).private.startswith("There is no campaign")
    assert gil.use("hp", character="Kestrel", amount="9").public
    assert pool(hero) == 9


def test_an_archived_campaign_is_read_and_not_changed(ann, hall, hero):
    hall.mission()
    hall.set(archived=True)
    [button] = ann.use("missions").buttons.values()
    for refused in (ann.use("hp", amount="1"), ann.use("check", action="Bluff"), ann.press(button)):
        assert "archived" in refused.private
    assert "Not in a roll log" in ann.use("roll", dice="d6").public


def test_attacks_and_checks_are_suggested_from_the_characters_own(ann, hall, player, stranger):
    hall.hero(player, build=JAB)
    assert next(iter(ann.suggestions("attack", action="").values())) == "attack.jab"
    assert ann.suggestions("check", action="blu") == {"Bluff · Checks": "skill.bluff"}
    assert ann.suggestions("check", action="jab") == ann.suggestions("attack", action="bluff") == {}
    assert ann.suggestions("attack", action="jab", target="") == stranger.suggestions("attack", action="") == {}
    assert "There is no action “Fireball”. There is Jab" in ann.use("attack", action="Fireball").private
    assert "There is no action" in ann.use("attack", action="clock.rest").private
    assert "isn't in an encounter" in ann.use("attack", action="Jab", target="Ogre").private


@pytest.mark.parametrize("asked", [{"against": 3}, {"with_": "dc=3"}, {"with_": "DC = 3 · DC"}])
def test_a_check_comes_to_what_the_site_makes_of_the_same_die(asked, ann, hero, load_dice):
    on_the_site = hero.post("actions/", action="skill.bluff", numbers={"dc": 3}, dice=[9]).json()["report"]
    load_dice(9)
    answer = ann.use("check", action="bluff", **asked)
    assert on_the_site["success"]
    assert title(answer) == f"Bluff: {on_the_site['result']}"
    assert answer.public.endswith("DC 3")
    assert len(hero.get("rolls/").json()["results"]) == 2


def test_answers_are_suggested_and_wrong_ones_explained(ann, hall, player):
    hall.hero(player, build=JAB)
    assert list(ann.suggestions("attack", action="Jab", with_="evasion=9 de").values()) == ["evasion=9 defense=0"]
    for typed, said in (
        ("evasion", "as in evasion=14"),
        ("luck=1", "no question “luck”"),
        ("evasion=x", "whole number"),
    ):
        assert said in ann.use("attack", action="Jab", with_=typed).private


def test_a_gm_shows_the_missions_as_a_player_sees_them(gil, hall, hero):
    hall.mission(
        hero,
        capacity=2,
        briefing="Carry **[[The mine|salt]]**.",
        gm_notes="An ambush",
        starts_at="2030-01-01T00:00:00Z",
    )
    hall.mission(name="Unready", status="draft")
    board = gil.use("missions")
    assert board.public.split("\n") == [
        *("**The Long Road** has 1 open mission.", "1 · Salt Road", "Carry salt.", "Level", "2"),
        *("When", "<t:1893456000:F>", "Party (1 of 2)", "Kestrel"),
    ]
    assert list(board.buttons) == ["Sign up: 1. Salt Road"]


def test_the_button_signs_up_whoever_presses_it(ann, gil, hall, hero, fellow, outsider, stranger):
    mission, bo = hall.mission(capacity=1), DiscordUser.linked_to(fellow)
    hall.hero(fellow, "Wick")
    [button] = gil.use("missions").buttons.values()
    assert ann.press(button).private == "Kestrel has a place in Salt Road."
    assert bo.press(button).private == "Wick is on the waitlist for Salt Road."
    assert "no character in this mission's campaign" in gil.press(button).private
    assert "nothing here" in DiscordUser.linked_to(outsider).press(button).private
    assert "Link your" in stranger.press(button).private
    leave = ann.press(button).buttons["Withdraw"]
    assert "Only its player or a GM" in bo.press(leave).private
    assert ann.press(leave).private == "Kestrel has withdrawn from Salt Road."
    assert [(each["name"], each["status"]) for each in results(hall.gm, f"{mission}signups/")] == [
        ("Wick", "confirmed")
    ]


def test_with_several_characters_the_button_asks_which(ann, hall, hero, player):
    mission = hall.mission()
    hall.hero(player, "Wick")
    [button] = ann.use("missions").buttons.values()
    assert ann.press(ann.press(button).buttons["Wick"]).private == "Wick has a place in Salt Road."
    done(hall.gm, "patch", mission, status="draft")
    assert "nothing here" in ann.press(button).private


def test_one_of_several_campaigns_is_named(gil, hall, gm):
    other = Hall(gm, name="Deep Water")
    assert gil.use("missions").private.startswith("Which campaign: Deep Water or The Long Road?")
    assert list(gil.suggestions("turn", campaign="deep").values()) == [other.id]
    assert gil.use("turn", campaign="deep").private == "No encounter is running in Deep Water."
    assert gil.use("missions", campaign=other.id).private == "No mission in Deep Water is open for sign-ups."


def test_a_long_board_is_cut_and_says_where_the_rest_is(gil, hall):
    for _ in range(12):
        hall.mission(name="*" * 200, briefing="_x " * 3000, reward={"text": "*" * 200})
    board = gil.use("missions")
    assert "12 open missions. [See them all]" in board.public
    assert 1 < len(board.buttons) == len(board.embeds) < 10


def test_users_text_neither_pings_nor_formats(ann, hall, player):
    hall.set(name=NASTY)
    hall.mission(hall.hero(player, NASTY, build={"attacks": {"a": {"name": NASTY}}}), name=NASTY)
    board = ann.use("missions")
    asked = [("sheet", {}), ("hp", {}), ("turn", {}), ("attack", {"action": "attack.a"}), ("check", {"action": "<@2>"})]
    for message in (board, ann.press(*board.buttons.values()), *(ann.use(name, **given) for name, given in asked)):
        # Discord formats neither an author nor a footer.
        formatted = str([message.data.get("content"), *(each | {"author": 0, "footer": 0} for each in message.embeds)])
        assert "\\<@" in formatted
        assert not [mark for mark in ("@everyone", "<@1>", "<@2>", "**b**", "[a](", "https://x") if mark in formatted]


def test_a_rule_is_found_by_words_by_a_suggestion_or_by_its_label(stranger):
    [(label, value), *_] = stranger.suggestions("rule", game="systopia", search="human shield").items()
    for typed in ("human shield", value, label):
        found = stranger.use("rule", search=typed)
        assert found.public.startswith("Systopia · ")
        assert title(found) == "Human Shield"
        assert found.embeds[0]["url"].endswith("#entry-human-shield")
    assert "has nothing for" in stranger.use("rule", search="xyzzy").private
    assert "There is no game “chess”" in stranger.use("rule", search="pawn", game="chess").private


def test_a_rule_is_looked_for_in_ones_own_game_first(ann, player):
    Remote.create(player, system="saluna")
    assert ann.use("rule", search="potion").public.startswith("Saluna · ")
    assert title(ann.use("rule", search="human shield")) == "Human Shield"
