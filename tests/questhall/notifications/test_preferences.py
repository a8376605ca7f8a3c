from datetime import datetime

import pytest

from questhall.notifications.preferences import NotificationPreferences
from tests.campaigns.calls import Hall, call, done
from tests.helpers import FORM
from tests.questhall.notifications.steps import ROUTE, prefer


@pytest.mark.parametrize(
    ("zone", "start", "end", "now", "until"),
    [
        ("UTC", "22:00", "08:00", "2027-01-11T21:59Z", None),
        ("UTC", "22:00", "08:00", "2027-01-11T22:00Z", "2027-01-12T08:00Z"),
        ("UTC", "22:00", "08:00", "2027-01-12T07:59Z", "2027-01-12T08:00Z"),
        ("UTC", "22:00", "08:00", "2027-01-12T08:00Z", None),
        ("UTC", "09:00", "09:00", "2027-01-12T09:00Z", None),
        ("Asia/Kolkata", "09:00", "17:00", "2027-01-11T04:00Z", "2027-01-11T11:30Z"),
        # London's clocks go forward at 01:00 UTC on 28 March 2027, and back on 31 October.
        ("Europe/London", "22:00", "08:00", "2027-03-27T23:00Z", "2027-03-28T07:00Z"),
        ("Europe/London", "22:00", "01:30", "2027-03-27T23:00Z", "2027-03-28T01:30Z"),
        ("Europe/London", "22:00", "08:00", "2027-10-30T22:00Z", "2027-10-31T08:00Z"),
        ("Europe/London", "22:00", "01:30", "2027-10-31T01:10Z", "2027-10-31T01:30Z"),
    ],
)
def test_quiet_hours_go_by_the_users_own_clock(zone, start, end, now, until):
    chosen = NotificationPreferences(time_zone=zone, quiet_hours={"on": True, "start": start, "end": end})
    assert chosen.quiet_until(datetime.fromisoformat(now)) == (until and datetime.fromisoformat(until))


@pytest.mark.parametrize(
    ("patch", "field"),
    [
        ({"time_zone": "../../etc/passwd"}, "time_zone"),
        ({"quiet_hours": {"start": "24:00"}}, "quiet_hours.start"),
        ({"quiet_hours": {"end": "07:00+01:00"}}, "quiet_hours.end"),
        ({"push": {"kinds": {"gossip": True}}}, "push.kinds.gossip"),
        ({"email": {"campaigns": {"other": {"on": False}}}}, "email.campaigns.other"),
        ({"digest": "never"}, "digest"),
    ],
)
def test_a_bad_preference_is_refused_by_name(player, patch, field):
    before, reply = done(player, "get", ROUTE), call(player, "patch", ROUTE, **patch)
    assert (reply.status_code, reply.json()["field"], done(player, "get", ROUTE)) == (400, field, before)


def test_the_pages_fields_change_one_thing_each_and_a_blank_resets(hall, player):
    for fields in ("push.kinds.vote=false", f"push.campaigns.{hall.id}.on=false", "quiet_hours.start=23:30"):
        shown = player.patch(f"/api/v1/{ROUTE}", fields, content_type=FORM).json()
    assert shown["push"] == {"on": True, "kinds": {"vote": False}, "campaigns": {hall.id: {"on": False, "kinds": {}}}}
    assert shown["quiet_hours"] == {"on": False, "start": "23:30", "end": "08:00"}
    shown = player.patch(f"/api/v1/{ROUTE}", f"push.campaigns.{hall.id}=", content_type=FORM).json()
    assert shown["push"]["campaigns"] == {}


def test_choices_for_a_campaign_that_was_left_go_with_the_next_change(gm, player):
    hall = Hall(gm, player)
    prefer(player, push={"campaigns": {hall.id: {"on": False}}})
    done(player, "delete", f"{hall.route}members/{player.user.pk}/")
    assert prefer(player, digest="hour")["push"]["campaigns"] == {}
