"""What came after the first release goes on from a release's data folder too: boards, pages, and all that is sent."""

import json
from urllib.parse import urlsplit

import pytest
from django.core import mail

from campaigns.models import Webhook, WebhookMission
from questhall.deliveries.models import Delivery
from questhall.deliveries.sending import waiting
from questhall.jobs.running import run_due_jobs
from questhall.notifications.models import Device, Mailbox
from tests.campaigns.calls import done, results
from tests.campaigns.maps.maps import RED, fetched, is_like
from tests.campaigns.webhooks.channels import send
from tests.questhall.discord.users import DiscordUser
from tests.questhall.notifications.steps import later, work
from tests.releases.files import load, stored
from tests.releases.reading import bearing
from tests.releases.services import CHAT, PUSH, services

pytestmark = pytest.mark.django_db
RELEASES = [file.parent for file in stored("site.json") if "fullest" in load(file)]


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def site(data_folder):
    return data_folder


@pytest.fixture
def gm(site):
    return bearing(site["tokens"]["gm"])


@pytest.fixture
def player(site):
    return bearing(site["tokens"]["player"])


@pytest.fixture
def campaign(site):
    return site["campaigns"][site["fullest"]]


@pytest.fixture
def sent():
    with services() as requests:
        yield requests


def test_it_holds_no_address_that_a_host_could_have(site):
    urls = [*Webhook.objects.values_list("url", flat=True), *Device.objects.values_list("endpoint", flat=True)]
    hosts = {urlsplit(url).hostname for url in urls} | {each.address.split("@")[1] for each in Mailbox.objects.all()}
    assert {host.rpartition(".")[2] for host in hosts} == {"invalid"}
    # A late answer to a slash command would go to Discord itself.
    assert {each.sender for each in Delivery.objects.all()} == {"webhook", "push", "email"}


def test_a_turn_on_a_board_runs_out_and_the_fight_is_undone_to_its_start(site, gm):
    routes = [f"encounters/{each['board']['id']}/" for each in site["campaigns"].values()]
    with later(days=1):
        run_due_jobs()
    for route in routes:
        steps = results(gm, f"{route}steps/")
        assert "Scout's time ran out" in [each["summary"] for each in steps]
        done(gm, "post", f"{route}undo/", step=steps[-1]["number"])
        assert done(gm, "get", route)["status"] == "preparing"


def test_pictures_open_and_secrets_are_kept(gm, player, campaign):
    world, board = campaign["world"], f"/api/v1/encounters/{campaign['board']['id']}/board/map/"
    assert [world["secret"] in each.get(f"/api/v1/pages/{world['page']}/").text for each in (gm, player)] == [
        True,
        False,
    ]
    assert fetched(player, f"/api/v1/pictures/{world['picture']}/").size == (8, 8)
    # The far corner is outside the room, and so in the fog.
    assert [is_like(fetched(each, board).getpixel((195, 115)), RED) for each in (gm, player)] == [True, False]
    route = f"characters/{campaign['hero']}/former-portraits/"
    (former,) = results(player, route)
    assert is_like(fetched(player, f"/api/v1/{route}{former['digest']}/").getpixel((0, 0)), RED)


def test_everything_in_the_bin_comes_back(gm, campaign):
    route = f"campaigns/{campaign['id']}/bin/"
    items = results(gm, route)
    for item in items:
        done(gm, "post", f"bin/{item['id']}/unbin/")
    assert (len(items), results(gm, route)) == (9, [])


def test_what_was_waiting_is_sent_and_a_push_is_signed_with_the_same_key(release, site, sent):
    with later(hours=2):
        work()
    assert not waiting().exists()
    (post,), (push,) = ([each for each in sent if each.url.host == host] for host in (CHAT, PUSH))
    assert "One more thing." in json.loads(post.content)["embeds"][0]["description"]
    key = load(release / "replies.json.gz")["player"]["account/notifications/"]["push_key"]
    assert push.headers["Authorization"].endswith(f"k={key}")
    (digest,) = mail.outbox
    assert "One more thing." in digest.body


def test_a_missions_notice_is_edited_where_it_was_posted(site, gm, sent):
    told = WebhookMission.objects.get(**site["telling"])
    done(gm, "patch", f"missions/{told.mission_id}/", name="Renamed")
    send()
    edits = [each.url.path for each in sent if each.method == "PATCH"]
    assert edits == [f"/api/webhooks/1/token/messages/{told.message_id}"]


def test_discord_stays_linked_and_a_code_still_works(site, player, campaign):
    linked, newcomer = DiscordUser(), DiscordUser()
    linked.id = site["discord"]["user"]
    assert done(player, "get", f"characters/{campaign['hero']}/")["name"] in linked.use("sheet").text
    assert "You are linked" in newcomer.use("link", code=site["discord"]["code"]).private
