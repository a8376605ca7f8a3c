import json
import time
from datetime import timedelta

import pytest
import time_machine
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from questhall.environment import discord_public_key
from questhall.http.models import RememberedWrite
from questhall.upkeep.pruning import prune
from tests.helpers import at_once
from tests.questhall.discord.users import ENDPOINT, DiscordUser, Message, post, signature

PING = b'{"type": 1}'


def health(hero):
    return hero.read()["sheet"]["pools"]["hp"]["current"]


def test_a_ping_is_answered_without_the_database():
    assert post(PING, signature(PING)).json() == {"type": 1}


def test_with_no_key_nothing_is_accepted(settings):
    settings.DISCORD_PUBLIC_KEY = ""
    assert post(PING, signature(PING)).status_code == 401


def test_only_a_post_is_taken(visitor):
    assert visitor.get(ENDPOINT).status_code == 405


def test_a_signature_must_be_by_the_key_and_of_this_timestamp_and_body():
    good = signature(PING)
    wrong = [
        {},
        signature(PING, key=Ed25519PrivateKey.from_private_bytes(bytes(32))),
        signature(b'{"type":1}'),
        good | {"X-Signature-Timestamp": str(int(good["X-Signature-Timestamp"]) + 1)},
        good | {"X-Signature-Timestamp": "é"},
        *(good | {"X-Signature-Ed25519": text} for text in ("", "zz", "é", good["X-Signature-Ed25519"][:-2])),
        *(signature(PING, text) for text in ("", "soon", "nan", "9" * 5000)),
    ]
    assert [post(PING, headers).status_code for headers in wrong] == [401] * len(wrong)


@pytest.mark.parametrize(("age", "status"), [(240, 200), (-240, 200), (360, 401), (-360, 401)])
def test_a_signature_lasts_five_minutes(age, status):
    assert post(PING, signature(PING, int(time.time()) - age)).status_code == status


@pytest.mark.parametrize("change", [{"type": 99}, {"id": None}, {"member": None}, {"token": "../x"}, {"data": []}])
def test_a_signed_request_of_the_wrong_shape_is_refused(change):
    for body in (json.dumps(DiscordUser().command("roll", dice="d6") | change).encode(), b"[]", b"{", b"\xff"):
        assert post(body, signature(body)).status_code == 400


def test_a_key_that_isnt_one_stops_the_start():
    with pytest.raises(ImproperlyConfigured, match="64 hex digits"):
        discord_public_key("a.bot.token")


def test_a_direct_message_names_its_user_elsewhere(ann, hero):
    sent = ann.command("sheet")
    sent["user"] = sent.pop("member")["user"]
    assert "Kestrel" in Message(ann.send(sent)).private


def test_commands_options_and_buttons_that_were_never_offered_get_a_private_error(ann, hero):
    assert "register the commands again" in ann.use("fly").private
    assert "register the commands again" in ann.use("roll", dice="d6", caller="x").private
    assert "needs its dice option" in ann.use("roll").private
    assert "True or False" in ann.use("roll", dice="d6", private="no").private
    assert "a whole number" in ann.use("check", action="Bluff", against=True).private
    assert "400 characters" in ann.use("rule", search="a" * 401).private
    for button in ("", "signup", "signup:x", "fight:1:2:3"):
        assert "doesn't know that button" in ann.press(button).private
    assert ann.suggestions("fly", to="") == ann.suggestions("roll", dice="d") == {}


def test_a_replay_gives_the_same_answer_and_changes_nothing(ann, hero):
    full, look, wound = health(hero), ann.command("sheet"), ann.command("hp", amount="-3")
    before, first = ann.send(look), ann.send(wound)
    assert (ann.send(wound), ann.send(look)) == (first, before)
    assert health(hero) == full - 3


def test_a_replay_doesnt_roll_again_for_someone_with_no_account(stranger, load_dice):
    load_dice(2, 6)
    sent = stranger.command("roll", dice="d6")
    assert [Message(stranger.send(sent)).embeds[0]["title"] for _ in range(2)] == ["d6: 2", "d6: 2"]


def test_a_refusal_is_replayed_even_when_it_would_now_succeed(ann, hall, player):
    sent = ann.command("hp", amount="1")
    refusal = ann.send(sent)
    hero = hall.hero(player)
    assert ann.send(sent) == refusal
    assert health(hero) > 1


def test_an_id_that_comes_again_with_another_user_gives_nothing_away(ann, hero, stranger):
    ann.send(sent := ann.command("sheet"))
    assert "already used" in Message(stranger.send(stranger.command("sheet") | {"id": sent["id"]})).private


@pytest.mark.django_db(transaction=True)
def test_twins_at_the_same_moment_act_once(ann, hero):
    full, sent = health(hero), ann.command("hp", amount="-3")
    answers = at_once(hero.client.user, 4, lambda client, index: ann.send(sent))
    assert answers == [answers[0]] * 4
    assert health(hero) == full - 3


def test_answers_are_forgotten_after_an_hour(stranger):
    stranger.use("roll", dice="d6")
    for minutes, left in ((59, 1), (61, 0)):
        with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
            prune()
        assert RememberedWrite.objects.count() == left


def test_a_fault_is_logged_changes_nothing_and_is_told_privately(ann, hero, monkeypatch, caplog):
    full = health(hero)
    monkeypatch.setattr("questhall.discord.commands.sheets.report_embed", None)
    assert "Something went wrong" in ann.use("hp", amount="-3").private
    assert "A slash command failed" in caplog.text
    assert health(hero) == full
