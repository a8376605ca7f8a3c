"""Steps that these tests share."""

import re
from datetime import timedelta

import time_machine
from django.utils import timezone

from questhall.jobs.running import run_due_jobs
from tests.campaigns.calls import done, results
from tests.questhall.deliveries.worker import send_due

ROUTE = "account/notifications/"


def work():
    """Does what the worker would, until nothing is due."""
    while run_due_jobs() + send_due():
        pass


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def prefer(client, **patch):
    return done(client, "patch", ROUTE, **patch)


def subscribe(service, client):
    browser = service.subscribe(done(client, "get", ROUTE)["push_key"])
    device = done(client, "post", f"{ROUTE}devices/", **browser.subscription)
    browser.route = f"{ROUTE}devices/{device['id']}/"
    return browser


def states(client):
    """Oldest first."""
    return [(each["state"], each["detail"]) for each in reversed(results(client, f"{ROUTE}deliveries/"))]


def mention(hall, client, text="Hello"):
    return hall.add("posts", text=f"@{client.user.username} {text}")["id"]


def said(*texts):
    """The entries for the GM's mentions of the player."""
    return [f"gm mentioned you: @player {text}" for text in texts]


def confirmation_link(message):
    return re.search(r"http\S+/confirm-email/\S+", message.text)[0]
