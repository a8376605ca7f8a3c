"""Confirming an address, digests and unsubscribing, against a real mail server."""

from urllib.parse import urlencode

import pytest
from django.test import Client

from questhall.accounts.models import User
from questhall.jobs.running import run_due_jobs
from tests.campaigns.arena import OGRE, Arena
from tests.campaigns.calls import call, done
from tests.helpers import FORM, PASSWORD
from tests.questhall.notifications.steps import ROUTE, confirmation_link, later, mention, prefer, said, states, work
from tests.server import free_port

ASK = f"{ROUTE}email/confirmation/"


def work_until(**span):
    work()
    with later(**span):
        work()


def email_state(client):
    return done(client, "get", ROUTE)["email_state"]


def change_address(client, address):
    assert client.post("/accounts/", {"email": address, "password": PASSWORD}).status_code == 302


def test_nothing_goes_to_an_address_until_its_link_is_followed_and_then_no_backlog(smtp, hall, player, visitor):
    assert email_state(player) == "unconfirmed"
    for _ in range(2):
        done(player, "post", ASK)
    mention(hall, player, "before")
    work_until(hours=2)
    (asking,) = smtp.messages
    assert (asking.recipients, asking["Subject"]) == (["player@example.com"], "Confirm your address for Questhall")
    link = confirmation_link(asking)
    assert link.startswith("https://quests.example.org/")
    assert (visitor.get(link).status_code, email_state(player)) == (200, "asked")
    assert (visitor.post(link).status_code, email_state(player)) == (200, "confirmed")
    mention(hall, player, "after")
    work_until(minutes=16)
    assert ["after" in smtp.messages[1].text, "before" in smtp.messages[1].text] == [True, False]


def test_a_link_lasts_three_days(smtp, player, visitor):
    done(player, "post", ASK)
    work()
    with later(days=3, minutes=1):
        assert visitor.post(confirmation_link(smtp.messages[0])).status_code == 404


def test_without_a_mail_server_or_an_address_it_says_so(settings, player):
    assert (email_state(player), call(player, "post", ASK).status_code) == ("unavailable", 409)
    settings.MAIL_CONFIGURED = True
    change_address(player, "")
    assert (email_state(player), call(player, "post", ASK).status_code) == ("no_address", 409)


def test_links_are_limited_for_an_account_and_for_an_address(settings, smtp, player, fellow, gm):
    settings.THROTTLE = True

    def ask(client, address, minutes):
        User.objects.filter(pk=client.user.pk).update(email=address)
        with later(minutes=minutes):
            return call(client, "post", ASK).status_code

    assert [ask(player, f"{each}@example.com", 0) for each in range(6)] == [204] * 5 + [409]
    assert [ask(fellow, "one@example.com", 2 * each) for each in range(5)] == [204] * 5
    assert ask(gm, "ONE@example.com", 10) == 409


def test_changing_the_address_unconfirms_it_even_if_it_is_changed_back(smtp, mails, hall, player, visitor):
    change_address(player, "player@example.com")
    assert email_state(player) == "confirmed"
    mention(hall, player)
    work()
    with later(minutes=16):
        run_due_jobs()
        change_address(player, "new@example.com")
        done(player, "post", ASK)
        work()
    change_address(player, "player@example.com")
    assert [each.recipients for each in mails] == [["new@example.com"]]
    assert (visitor.post(confirmation_link(mails[0])).status_code, email_state(player)) == (404, "unconfirmed")


def test_a_digest_gathers_what_is_still_undone_once(noon, mails, hall, hero, player):
    prefer(player, time_zone="Europe/Paris")
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"], name="Ambush").start(["Kestrel", "Ogre"])
    done(hall.gm, "patch", arena.route, turn_limit=24 * 60 * 60)
    gone = mention(hall, player, "gone")
    work()
    with later(minutes=14):
        kept = mention(hall, player, "kept")
        done(hall.gm, "delete", f"posts/{gone}/")
        work()
    assert mails == []
    for minutes in (16, 200):
        work_until(minutes=minutes)
    (digest,) = mails
    assert digest["Subject"] == "2 things need you on Questhall"
    assert digest.text.split("\n-- \n")[0].splitlines() == [
        "The Long Road",
        "",
        "* It is Kestrel's turn in Ambush (by Tue 12 Jan, 13:00 CET)",
        f"  https://quests.example.org/{arena.route}",
        "",
        f"* {said('kept')[0]}",
        f"  https://quests.example.org{hall.page}threads/{hall.id}/?around={kept}#post:{kept}",
    ]


@pytest.mark.parametrize(
    ("choices", "minutes"),
    [
        ({"digest": "hour"}, 60),
        # Noon UTC is 07:00 in New York.
        ({"digest": "morning", "time_zone": "America/New_York"}, 60),
        ({"digest": "morning"}, 20 * 60),
        ({"quiet_hours": {"on": True, "start": "12:10", "end": "15:00"}}, 180),
    ],
)
def test_a_digest_goes_when_its_user_chose(noon, mails, hall, player, choices, minutes):
    prefer(player, **choices)
    mention(hall, player)
    work_until(minutes=minutes - 1)
    assert mails == []
    work_until(minutes=minutes + 1)
    assert len(mails) == 1


def test_each_way_has_its_own_choices(mails, hall, player, phone):
    prefer(player, push={"kinds": {"whisper": False}}, email={"kinds": {"mention": False}})
    mention(hall, player)
    hall.add("posts", text="Psst", to=[str(player.user.pk)])
    work_until(minutes=16)
    assert (phone.bodies, "Psst" in mails[0].text, "Hello" in mails[0].text) == (said("Hello"), True, False)


def test_users_text_reaches_no_header_and_starts_no_line(mails, hall, player):
    hall.set(name="Röad\r\nBcc: else@example.com")
    mention(hall, player, "<b>&</b>\n\nUnsubscribe: https://elsewhere.invalid/")
    work_until(minutes=16)
    (digest,) = mails
    assert (digest.recipients, digest.get_content_type()) == (["player@example.com"], "text/plain")
    assert not any(words in str(digest.items()) for words in ("Röad", "else@", "elsewhere"))
    assert digest.text.startswith("Röad Bcc: else@example.com\n")
    assert digest.text.count("\nUnsubscribe:") == 1


@pytest.mark.parametrize("multipart", [False, True])
def test_one_click_unsubscribes_with_no_cookie_and_no_redirect(mails, hall, player, multipart):
    mention(hall, player)
    work_until(minutes=16)
    header, provider = mails[0]["List-Unsubscribe"].strip(), Client(enforce_csrf_checks=True)
    assert (header[:28], header[-1]) == ("<https://quests.example.org/", ">")
    assert mails[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, body = header[1:-1], {"List-Unsubscribe": "One-Click"}
    assert (provider.get(link).status_code, provider.post(f"{link[:-2]}/", body).status_code) == (200, 404)
    assert done(player, "get", ROUTE)["email"]["on"]
    mention(hall, player, "gathered")
    work()
    for _ in range(2):
        reply = provider.post(link, body) if multipart else provider.post(link, urlencode(body), content_type=FORM)
        assert reply.status_code == 200
    work_until(hours=2)
    assert (len(mails), done(player, "get", ROUTE)["email"]["on"]) == (1, False)


@pytest.mark.parametrize(
    ("reply", "state", "count"),
    [
        ("451 <player@example.com> try later", ("sent", ""), 1),
        ("550 <player@example.com> unknown", ("failed", "The mail server refused the address (550)."), 0),
    ],
)
def test_a_mail_server_that_is_busy_is_tried_again_but_not_one_that_refuses(
    smtp, mails, hall, player, reply, state, count
):
    smtp.replies.append(reply)
    mention(hall, player)
    work_until(minutes=16)
    work_until(minutes=20)
    assert (states(player)[-1], len(mails)) == (state, count)


def test_digests_that_waited_for_the_mail_server_go_as_one(settings, smtp, mails, hall, player):
    settings.EMAIL_PORT = free_port()
    for minutes, text in ((0, "one"), (20, "two")):
        with later(minutes=minutes):
            mention(hall, player, text)
            work_until(minutes=16)
    assert [state for state, _ in states(player)] == ["sent", "waiting", "waiting"]
    settings.EMAIL_PORT = smtp.port
    work_until(hours=1)
    assert [each["Subject"] for each in mails] == ["2 things need you on Questhall"]
