import json
import re
from datetime import timedelta

import time_machine
from django.utils import timezone

from questhall.accounts.models import User
from questhall.discord.models import DiscordLink, LinkCode
from questhall.http.models import RememberedWrite
from questhall.upkeep.pruning import prune
from tests.campaigns.calls import call, done
from tests.helpers import PASSWORD, Remote
from tests.questhall.discord.users import DiscordUser

LINK, PAGE = "account/discord/", "/accounts/discord/"


def code_of(client):
    return done(client, "post", f"{LINK}code/")["code"]


def linked_id(client):
    return (done(client, "get", LINK)["link"] or {}).get("discord_id")


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_the_page_gives_a_code_shows_the_link_and_unlinks(player, stranger):
    [line] = re.findall(r"/link code:[\w-]+", player.post(PAGE).text)
    assert stranger.use("link", code=line).private == "You are linked to player. Try /sheet."
    assert "wanderer" in player.post(PAGE, follow=True).text
    assert "Get a code" in player.post(f"{PAGE}unlink/", follow=True).text
    assert "<http://testserver/accounts/discord/>" in stranger.use("sheet").private


def test_a_code_is_read_in_any_case_and_works_once(player, stranger):
    code = code_of(player)
    stranger.use("link", code=code.lower().replace("-", " "))
    assert "wrong, used" in DiscordUser().use("link", code=code).private
    assert linked_id(player) == stranger.id


def test_a_code_ends_after_ten_minutes_or_with_the_next(player, stranger):
    first, second = code_of(player), code_of(player)
    stranger.use("link", code=first)
    with later(minutes=11):
        stranger.use("link", code=second)
        assert prune()["Discord link codes"] == 1
    assert linked_id(player) is None


def test_a_code_is_stored_nowhere(player, stranger):
    code = player.post(f"/api/v1/{LINK}code/", headers={"Idempotency-Key": "a"}).json()["code"]
    stored = str(list(LinkCode.objects.values()))
    stranger.use("link", code=code)
    assert code[:5] not in stored + str(list(RememberedWrite.objects.values()))


def test_five_wrong_codes_stop_that_discord_user_for_an_hour(player, fellow, stranger):
    for _ in range(5):
        assert "That code is wrong" in stranger.use("link", code="AAAAA-AAAAA").private
    assert "too many" in stranger.use("link", code=code_of(player)).private
    assert linked_id(player) is None
    DiscordUser.linked_to(fellow)
    with later(minutes=61):
        stranger.use("link", code=code_of(player))
    assert linked_id(player) == stranger.id


def test_a_new_link_replaces_that_of_either_side(ann, player, fellow, stranger):
    ann.use("link", code=code_of(fellow))
    assert (linked_id(player), linked_id(fellow)) == (None, ann.id)
    stranger.use("link", code=code_of(fellow))
    assert "Link your Questhall account first" in ann.use("sheet").private


def test_unlinking_works_from_discord_and_the_api(ann, gil, player, gm):
    assert ann.use("unlink").private == "You are no longer linked to player."
    assert ann.use("unlink").private == "You aren't linked to an account."
    done(gm, "delete", LINK)
    assert (linked_id(player), linked_id(gm)) == (None, None)


def test_a_new_password_unlinks_and_signing_in_doesnt(ann, player, visitor):
    done(visitor, "post", "auth/token/", username="player", password=PASSWORD)
    player.user.save()
    assert linked_id(player) == ann.id
    code = code_of(player)
    player.user.set_password("another long phrase")
    player.user.save()
    ann.use("link", code=code)
    assert not DiscordLink.objects.exists()


def test_an_account_that_is_switched_off_cant_act(ann, hero):
    User.objects.filter(pk=hero.client.user.pk).update(is_active=False)
    assert "Link your" in ann.use("hp", amount="1").private


def test_the_link_is_in_the_export_and_goes_with_the_account(ann, player):
    exported = json.loads(player.get("/api/v1/account/export/").getvalue())["discord"]
    assert (exported["discord_id"], exported["discord_name"]) == (ann.id, "wanderer")
    code_of(player)
    done(player, "post", "account/delete/", password=PASSWORD)
    assert (DiscordLink.objects.count(), LinkCode.objects.count()) == (0, 0)


def test_a_site_without_a_key_gives_no_code(player, settings):
    settings.DISCORD_PUBLIC_KEY = ""
    assert call(player, "post", f"{LINK}code/").status_code == 409
    assert done(player, "get", LINK) == {"available": False, "link": None}
    assert "no slash commands yet" in player.get(PAGE).text


def test_one_of_several_characters_is_named_or_chosen(ann, player, fellow):
    assert "You have no character" in ann.use("sheet").private
    kestrel, wick = Remote.create(player), Remote.create(player, name="Émile Wick", system="saluna")
    assert ann.use("sheet").private.startswith("Which character: Émile Wick or Kestrel?")
    assert ann.suggestions("sheet", character="emi") == {"Émile Wick · Saluna": wick.id}
    for typed in (wick.id, "wick", "EMILE WICK", "Émile Wick · Saluna"):
        assert ann.use("sheet", character=typed).embeds[0]["title"] == "Émile Wick"
    ann.use("character", name="kes")
    assert done(player, "get", LINK)["link"]["character"] == kestrel.id
    assert ann.use("sheet").embeds[0]["title"] == "Kestrel"
    assert call(player, "patch", LINK, character=Remote.create(fellow).id).status_code == 400
    done(player, "delete", f"characters/{kestrel.id}/")
    assert ann.use("sheet").embeds[0]["title"] == "Émile Wick"


def test_two_characters_of_one_name_are_told_apart_by_their_campaign(ann, hero, player):
    Remote.create(player)
    assert "Kestrel · The Long Road" in ann.use("sheet", character="Kestrel").private
    assert hero.id in ann.use("sheet", character="Kestrel · The Long Road").embeds[0]["url"]
