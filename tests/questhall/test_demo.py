from django.utils import timezone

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
