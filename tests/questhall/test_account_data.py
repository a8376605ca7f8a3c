import pytest

from campaigns.models import Campaign
from questhall.accounts.models import User
from sheets.models import Character
from tests.campaigns.calls import Hall, call, done, results
from tests.helpers import PASSWORD, Remote


@pytest.mark.django_db(transaction=True)
def test_a_user_gets_all_their_data_and_nobody_elses(gm, owner):
    hall, own = Hall(gm, owner), Hall(owner, name="Mine")
    hall.mission(gm_notes="the-gms-secret")
    own.mission(gm_notes="my-own-secret")
    hero, binned = hall.hero(owner), Remote.create(owner, name="Binned")
    hero.patch(build={"story": {"private_notes": "the-vault-code"}})
    owner.delete(binned.url)
    reply = owner.get("/api/v1/account/export/")
    assert [words in reply.text for words in ("my-own-secret", "the-vault-code", "the-gms-secret", "password")] == [
        True,
        True,
        False,
        False,
    ]
    assert [(each["binned"], len(each["history"])) for each in reply.json()["characters"]] == [(False, 3), (True, 2)]
    assert call(gm, "post", "characters/import/", **reply.json()["characters"][0]["export"]).status_code == 201


def test_deleting_an_account_takes_its_characters_and_leaves_others_campaigns_whole(gm, owner):
    hall = Hall(gm, owner)
    hero = hall.hero(owner)
    Hall(owner).add("npcs", name="Warden", kind="build")
    mission = hall.mission(hero)
    done(gm, "post", f"{mission}complete/")
    assert call(owner, "post", "account/delete/", password="wrong").status_code == 403
    assert owner.post("/accounts/data/", {"password": PASSWORD}).status_code == 302
    assert (User.objects.filter(username="owner").exists(), Character.objects.count(), Campaign.objects.count()) == (
        False,
        0,
        1,
    )
    assert [place["name"] for place in results(gm, f"{mission}signups/")] == ["Kestrel"]
    assert [(each["id"], each["deleted"]) for each in results(gm, "changes/")] == [(hero.id, True)]


def test_an_owner_hands_a_shared_campaign_over_first(gm, owner):
    Hall(gm, owner)
    assert "The Long Road" in call(gm, "post", "account/delete/", password=PASSWORD).json()["message"]
    assert "Hand each over" in gm.post("/accounts/data/", {"password": PASSWORD}).text
