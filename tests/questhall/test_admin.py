import re

import pytest

from questhall.accounts.models import User
from questhall.accounts.tokens import issue_token
from tests.campaigns.calls import Hall
from tests.helpers import PASSWORD

USERS = "/admin/accounts/user/"


@pytest.fixture
def host(owner):
    User.objects.filter(pk=owner.user.pk).update(is_staff=True, is_superuser=True)
    return owner


def test_the_admin_has_the_sites_sign_in_and_lock_out(host, gm, visitor):
    assert gm.get(USERS, follow=True).status_code == 403
    sign_in = visitor.get(USERS, follow=True).redirect_chain[-1][0]
    assert sign_in == f"/accounts/sign-in/?next={USERS}"
    assert visitor.post("/admin/login/", {"username": "owner", "password": PASSWORD}).url.startswith("/accounts/")
    for password in ["wrong"] * 5 + [PASSWORD]:
        reply = visitor.post(sign_in, {"username": "owner", "password": password})
    assert reply.status_code == 429
    assert b"Locked Out" in host.get("/admin/axes/accessattempt/").content


def test_a_host_adds_a_user(host):
    for name in ("zoe", "ZOE"):
        host.post(f"{USERS}add/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get(username__iexact="zoe").check_password(PASSWORD)


def test_a_user_is_deactivated_and_never_deleted(host, gm, visitor):
    hall, bearer = Hall(gm), {"Authorization": f"Bearer {issue_token(gm.user, '')[1]}"}
    calendar = hall.set()["calendar"]

    def reach():
        replies = gm.get("/api/v1/campaigns/"), visitor.get("/api/v1/campaigns/", headers=bearer), visitor.get(calendar)
        return [reply.status_code for reply in replies]

    assert host.post(f"{USERS}{gm.user.pk}/delete/", {"post": "yes"}).status_code == 403
    host.post(USERS, {"action": "deactivate", "_selected_action": [gm.user.pk, host.user.pk]})
    assert reach() == [401, 401, 404]
    host.post(USERS, {"action": "reactivate", "_selected_action": [gm.user.pk]})
    assert reach() == [200, 200, 200]


def test_no_page_has_or_allows_inline_script(host, draft):
    admin = ["/admin/", USERS, f"{USERS}add/", f"{USERS}{host.user.pk}/change/", f"{USERS}{host.user.pk}/password/"]
    for page in ("/", draft.page, Hall(host).page, "/api/v1/docs/", *admin):
        reply = host.get(page)
        policy = dict(rule.split(" ", 1) for rule in reply["Content-Security-Policy"].split("; "))
        assert (reply.status_code, policy.get("script-src", policy["default-src"])) == (200, "'self'")
        assert not re.search(r"<script(?![^>]*\ssrc=)|<[^>]*\son\w+=|javascript:", reply.text), page
