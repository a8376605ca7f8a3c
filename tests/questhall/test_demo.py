from django.utils import timezone

from campaigns.models import Encounter
from questhall.accounts.models import User
from questhall.demo import install_demo
from rules.registry import games
from sheets.models import Character


def test_the_demo_is_idempotent_and_makes_no_administrator(visitor):
    username, gm, password = install_demo()
    Character.objects.filter(name="Kestrel Vane").update(binned_at=timezone.now())
    assert install_demo() == (username, gm, password)
    assert Character.objects.filter(status="ready").count() == sum(len(game.samples) for game in games().values())
    assert set(User.objects.values_list("is_staff", "is_superuser")) == {(False, False)}
    for name, role in ((username, "player"), (gm, "owner")):
        assert visitor.post("/accounts/sign-in/", {"username": name, "password": password}).status_code == 302
        assert [campaign["role"] for campaign in visitor.get("/api/v1/campaigns/").json()["results"]] == [role]


def test_the_demo_leaves_a_real_user_called_demo_alone(db):
    User.objects.create_user("Demo", password="their own")
    assert install_demo()[0] != "demo"
    assert User.objects.get(username="Demo").check_password("their own")


def test_the_demos_fight_waits_for_the_player_though_a_foe_is_quicker(visitor, settings):
    settings.ROLL_DIE = lambda sides: sides
    username, _, password = install_demo()
    visitor.post("/accounts/sign-in/", {"username": username, "password": password})
    assert visitor.get("/api/v1/inbox/").json()["results"][0]["kind"] == "your_turn"
    [fight] = Encounter.objects.all()
    first = visitor.get(f"/api/v1/encounters/{fight.pk}/").json()["combatants"][0]
    assert (first["side"], fight.auto_foes) == ("foes", True)
