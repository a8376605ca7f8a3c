"""Webhooks, push, email and Discord links, with deliveries that have gone, failed and still wait."""

from itertools import count
from unittest.mock import patch

from django.core import mail

from questhall.jobs.running import run_due_jobs
from tests.campaigns.calls import done
from tests.campaigns.webhooks.channels import EVERYTHING, send
from tests.questhall.discord.users import DiscordUser
from tests.questhall.notifications.steps import ROUTE, mention, prefer, work
from tests.releases.services import CHAT, GONE, PUSH
from tests.stand_ins.push import Browser


def set_up_telling(hall, player):
    """Gives the webhook that works, and the mission whose notice it has posted."""
    webhook = hall.add("webhooks", name="Table talk", url=f"https://{CHAT}/api/webhooks/1/token", topics=EVERYTHING)
    hall.add("webhooks", name="Deleted in Discord", url=f"https://{CHAT}/api/webhooks/2/{GONE}")
    browser = Browser(f"https://{PUSH}/phone", done(player, "get", ROUTE)["push_key"])
    done(player, "post", f"{ROUTE}devices/", name="Phone", **browser.subscription)
    for client in (hall.gm, player):
        done(client, "post", f"{ROUTE}email/confirmation/")
        work()
    # The GM never follows theirs.
    link = next(word for word in mail.outbox[-1].body.split() if "/confirm-email/" in word)
    assert player.post(link).status_code == 200
    choices = {"kinds": {"spend": False}, "campaigns": {hall.id: {"kinds": {"vote": False}}}}
    prefer(player, push=choices, digest="hour", time_zone="Europe/Paris", quiet_hours={"start": "23:30"})

    mission = hall.mission(name="Told of")
    mention(hall, player, "Are you there?")
    work()
    send()
    return {"webhook": webhook["id"], "mission": mission.split("/")[1]}


def leave_some_waiting(hall, player):
    """The webhook's pause after a message holds up the next, and the worker stops before it sends a push."""
    send()
    hall.add("posts", text="Nearly there.")
    send()
    mention(hall, player, "One more thing.")
    run_due_jobs()


# The site remembers each interaction's id, so these must differ from any that a test will send.
@patch("tests.questhall.discord.users.ids", count(10**18))
def link_discord(player, hero, fellow):
    """The fellow has a code that is still to be used."""
    user = DiscordUser.linked_to(player)
    done(player, "patch", "account/discord/", character=hero)
    user.use("roll", dice="2d6")
    return {"user": user.id, "code": done(fellow, "post", "account/discord/code/")["code"]}
