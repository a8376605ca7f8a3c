"""What is told, to whom and when. Push stands for both ways."""

from datetime import timedelta
from typing import get_args

import pytest
from django.utils import timezone

from campaigns.inbox.entries import Kind
from questhall.accounts.models import User
from questhall.deliveries.models import Delivery
from questhall.jobs.models import Job
from questhall.jobs.running import run_due_jobs
from questhall.live.models import Event
from questhall.notifications import following, preferences, telling
from questhall.notifications.models import Cursor, Told
from tests.campaigns.arena import OGRE, Arena
from tests.campaigns.calls import Hall, done
from tests.helpers import at_once
from tests.questhall.notifications.steps import ROUTE, later, mention, prefer, said, states, subscribe, work

NIGHT = {"on": True, "start": "22:00", "end": "07:30"}


@pytest.fixture
def arena(hall, hero):
    return Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"], name="Ambush").start(["Ogre", "Kestrel"])


def test_a_turn_goes_once_to_each_of_its_players_devices_and_to_nobody_else(service, arena, player, fellow):
    laptop = subscribe(service, player)
    player.cookies.pop("questhall_device")
    phone, other = subscribe(service, player), subscribe(service, fellow)
    arena.end_turn()
    work()
    arena.hall.set(name="Renamed")
    with later(hours=3):
        work()
    assert (phone.bodies, laptop.bodies, other.bodies) == (["It is Kestrel's turn in Ambush"],) * 2 + ([],)
    assert (phone.shown[0]["title"], phone.shown[0]["link"]) == ("The Long Road", f"/{arena.route}")


def test_the_next_turn_replaces_the_last_and_lasts_until_its_deadline(arena, phone):
    done(arena.gm, "patch", arena.route, turn_limit=600)
    for _ in range(3):
        arena.end_turn()
        work()
    first, second = (each["headers"] for each in phone.shown)
    assert (first["Topic"], first["Urgency"], int(first["TTL"])) == (
        second["Topic"],
        "high",
        pytest.approx(570, abs=30),
    )


def test_with_nothing_set_up_nothing_is_stored_or_sent(hall, player):
    mention(hall, player)
    work()
    assert [model.objects.count() for model in (Job, Delivery, Told, Cursor)] == [0, 0, 0, 0]


def test_an_event_that_cannot_change_an_inbox_brings_no_look_at_it(hall, phone, fellow):
    work()
    hall.add("rolls", roll="d6")
    hall.add("posts", text="Psst", to=[str(fellow.user.pk)])
    assert run_due_jobs() == 0


def test_subscribing_brings_no_backlog_and_nor_does_switching_back_on(service, hall, player):
    mention(hall, player, "before")
    phone = subscribe(service, player)
    for off, on in (({"on": False}, {"on": True}), ({"kinds": {"mention": False}}, {"kinds": None})):
        prefer(player, push=off)
        mention(hall, player, "meanwhile")
        work()
        prefer(player, push=on)
    mention(hall, player, "after")
    work()
    assert phone.bodies == said("after")


@pytest.mark.parametrize("how", ["read", "dismissed", "deleted", "left", "deactivated", "switched off"])
def test_what_has_been_dealt_with_since_it_was_queued_is_not_sent(hall, player, phone, how):
    post = mention(hall, player)
    run_due_jobs()
    assert states(player) == [("waiting", "")]
    {
        "read": lambda: done(player, "post", f"{hall.route}threads/{hall.id}/read/"),
        "dismissed": lambda: done(player, "post", "inbox/read/"),
        "deleted": lambda: done(hall.gm, "delete", f"posts/{post}/"),
        "left": lambda: done(player, "delete", f"{hall.route}members/{player.user.pk}/"),
        "deactivated": lambda: User.objects.filter(pk=player.user.pk).update(is_active=False),
        "switched off": lambda: prefer(player, push={"on": False}),
    }[how]()
    work()
    assert (phone.requests, Delivery.objects.get().state) == (0, "skipped")


def test_a_revealed_page_is_told_unless_it_is_hidden_again_first(hall, player, phone):
    slip, letter, coast = (hall.add("pages", title=title)["id"] for title in ("Slip", "Letter", "Coast"))
    work()
    done(hall.gm, "patch", f"pages/{slip}/", shown_to="all")
    run_due_jobs()
    done(hall.gm, "patch", f"pages/{slip}/", shown_to="gms")
    work()
    assert [state for state, _ in states(player)] == ["skipped"]
    done(hall.gm, "patch", f"pages/{letter}/", shown_to=[str(player.user.pk)])
    work()
    done(hall.gm, "post", f"pages/{coast}/branch/show/", shown_to="all")
    work()
    assert phone.bodies == ["Revealed: Letter", "Revealed: Coast"]


def test_a_turn_that_an_undo_brings_back_is_told_only_if_it_never_was(arena, phone):
    arena.end_turn()
    run_due_jobs()
    for told in (0, 1):
        arena.end_turn()
        work()
        assert len(phone.shown) == told
        arena.post("undo/")
        work()
        assert len(phone.shown) == 1


def test_choices_go_by_kind_and_a_campaign_can_have_its_own(hall, gm, player, phone):
    loud, silent = Hall(gm, player, name="Loud"), Hall(gm, player, name="Silent")
    own = {loud.id: {"kinds": {"mention": True, "whisper": False}}, silent.id: {"on": False}}
    prefer(player, push={"kinds": {"mention": False}, "campaigns": own}, email={"on": False})
    for each in (hall, loud, silent):
        mention(each, player)
        each.add("posts", text="Psst", to=[str(player.user.pk)])
        work()
    assert [(each["title"], each["body"]) for each in phone.shown] == [
        ("The Long Road", "gm whispered to you: Psst"),
        ("Loud", *said("Hello")),
    ]


def test_quiet_hours_hold_what_comes_in_them_and_drop_what_is_dealt_with(noon, hall, player, phone):
    # Noon UTC is 01:00 in Auckland's summer, and 07:30 is six and a half hours on.
    prefer(player, quiet_hours=NIGHT, time_zone="Pacific/Auckland")
    gone, _ = mention(hall, player, "gone"), mention(hall, player, "kept")
    work()
    done(hall.gm, "delete", f"posts/{gone}/")
    for minutes, expected in ((389, []), (391, said("kept"))):
        with later(minutes=minutes):
            work()
        assert phone.bodies == expected


def test_a_retry_that_runs_into_quiet_hours_waits_for_their_end(noon, hall, player, phone):
    prefer(player, quiet_hours={"on": True, "start": "12:30", "end": "14:00"})
    phone.replies.append((429, {"Retry-After": "2400"}))
    mention(hall, player)
    for minutes, expected in ((0, []), (45, []), (121, said("Hello"))):
        with later(minutes=minutes):
            work()
        assert phone.bodies == expected


def test_ending_quiet_hours_early_lets_out_what_they_held_as_one_push(noon, hall, player, phone):
    prefer(player, quiet_hours=NIGHT, time_zone="Pacific/Auckland")
    for text in "abcd":
        mention(hall, player, text)
    work()
    prefer(player, quiet_hours={"on": False})
    work()
    assert [(each["title"], each["body"], each["link"]) for each in phone.shown] == [
        ("4 things need you", "\n".join(said(*"dcba")), "/")
    ]


def test_a_mission_is_told_as_its_last_day_begins_with_no_event(hall, hero, phone):
    hall.mission(hero, starts_at=(timezone.now() + timedelta(hours=24, minutes=20)).isoformat())
    for minutes, expected in ((0, []), (19, []), (21, ["Mission 001 Salt Road is about to start"])):
        with later(minutes=minutes):
            work()
        assert phone.bodies == expected
    assert Job.objects.count() == 1


def test_a_new_gm_is_told_what_waits_for_a_gm(hall, player, fellow, phone):
    hall.hero(fellow, approved=False)
    work()
    assert phone.bodies == []
    done(hall.gm, "patch", f"{hall.route}members/{player.user.pk}/", role="gm")
    work()
    assert phone.bodies == ["Kestrel is ready for review"]


def test_events_that_were_pruned_unseen_lose_nothing(hall, player, phone):
    work()
    mention(hall, player)
    Event.objects.all().delete()
    work()
    assert phone.bodies == said("Hello")


def test_what_was_told_is_forgotten_a_month_on_unless_it_is_still_there(hall, player, fellow, service):
    phone = subscribe(service, hall.gm)
    hall.hero(fellow, approved=False)
    hall.add("posts", player, text="@gm Hello")
    work()
    with later(days=31):
        work()
    assert (len(phone.shown), Told.objects.count()) == (2, 1)


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_tell_it_once(hall, player, phone):
    work()
    mention(hall, player)
    at_once(player.user, 4, lambda client, index: following.follow_events())
    assert Job.objects.filter(run_at__lte=timezone.now()).count() == 1
    at_once(player.user, 4, lambda client, index: telling.look(str(player.user.pk)))
    at_once(player.user, 4, lambda client, index: work())
    assert (phone.bodies, Job.objects.count()) == (said("Hello"), 1)


def test_every_kind_can_be_chosen_even_one_with_no_label(player, monkeypatch):
    monkeypatch.delitem(preferences.LABELS, "clan_request")
    kinds = done(player, "get", ROUTE)["kinds"]
    assert (tuple(kinds), kinds["clan_request"]) == (get_args(Kind), "Clan request")
