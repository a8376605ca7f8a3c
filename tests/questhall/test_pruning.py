from datetime import timedelta
from io import StringIO

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from campaigns.models import Invite
from questhall.accounts.models import DEMO_GM, User
from questhall.demo import install_demo
from questhall.http.models import RememberedWrite
from questhall.live.models import Event
from questhall.live.publishing import latest_number
from questhall.upkeep.pruning import prune
from sheets.characters.lifecycle import bin_character
from sheets.characters.loading import lock_character
from sheets.models import Character
from tests.campaigns.calls import Hall, call, done, results
from tests.helpers import Remote


def ago(days):
    return timezone.now() - timedelta(days=days)


def test_only_what_has_outlived_its_use_goes(owner, gm, outsider):
    Hall(gm)
    old, recent, kept = (Remote.create(owner) for _ in range(3))
    for key, hero in (("old", old), ("recent", recent)):
        owner.delete(hero.url, headers={"Idempotency-Key": key})
    assert set(prune().values()) == {0}
    feed, counter = done(owner, "get", "changes/"), latest_number()

    Character.objects.filter(pk=old.id).update(binned_at=ago(31))
    Character.objects.filter(pk=recent.id).update(binned_at=ago(29))
    Event.objects.filter(number__lt=counter).update(created_at=ago(8))
    RememberedWrite.objects.filter(key="old").update(created_at=ago(8))
    Session.objects.filter(pk=outsider.session.session_key).update(expire_date=ago(1))
    User.objects.filter(pk=outsider.user.pk).update(guest_until=ago(1))
    Invite.objects.update(expires_at=ago(1))
    call_command("prune", stdout=(output := StringIO()))

    counts = [int(line.split(": ")[1]) for line in output.getvalue().splitlines()]
    assert [count for count in counts if count] == [counter - 1, *[1] * 5]
    assert {str(pk) for pk in Character.objects.values_list("pk", flat=True)} == {recent.id, kept.id}
    assert (done(owner, "get", "changes/"), latest_number()) == (feed, counter)
    assert call(owner, "post", "characters/", id=old.id, system="systopia", name="Back").status_code == 409
    assert b"in the bin for 30 days" in owner.get("/characters/bin/").content


def test_a_campaign_still_works_when_its_characters_are_pruned(visitor):
    install_demo()
    for row in Character.objects.filter(table__isnull=False, is_npc=False):
        bin_character(lock_character(row.owner, row.pk))
    Character.objects.exclude(binned_at=None).update(binned_at=ago(31))
    assert prune()["binned characters"] == 3
    visitor.force_login(User.objects.get(pk=DEMO_GM), "questhall.accounts.backends.AccountBackend")
    campaign = f"campaigns/{results(visitor, 'campaigns/')[0]['id']}/"
    pages = [campaign + tab for tab in ("", "awards/", "rolls/", "sessions/")]
    for kind in ("missions", "clans", "encounters"):
        pages += [f"{kind}/{each['id']}/" for each in results(visitor, f"{campaign}{kind}/")]
    assert {visitor.get(f"/{page}").status_code for page in pages} == {200}
    for mission in results(visitor, f"{campaign}missions/"):
        assert call(visitor, "post", f"missions/{mission['id']}/void/").status_code in (200, 409)
    for encounter in results(visitor, f"{campaign}encounters/"):
        for step in ("undo", "end"):
            assert call(visitor, "post", f"encounters/{encounter['id']}/{step}/").status_code in (200, 409)
