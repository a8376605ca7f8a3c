import pytest
from django.utils import timezone

from campaigns.models import Invite
from questhall.accounts.models import User
from tests.campaigns.calls import Hall
from tests.helpers import PASSWORD


@pytest.fixture
def invite(gm):
    return f"/invites/{Hall(gm).code}/"


def signs_up(visitor, onward=""):
    form = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD}
    return visitor.post(f"/accounts/sign-up/?next={onward}", form).status_code == 302


def offers_sign_up(visitor, page):
    return b"/accounts/sign-up/" in visitor.get(page).content


@pytest.mark.parametrize("mode", ["open", "invite", "closed"])
def test_the_links_follow_the_mode(visitor, invite, settings, mode):
    settings.SIGN_UP = mode
    assert {offers_sign_up(visitor, page) for page in ("/", "/accounts/sign-in/")} == {mode == "open"}
    assert {offers_sign_up(visitor, page) for page in (invite, f"/accounts/sign-in/?next={invite}")} == {
        mode != "closed"
    }
    assert signs_up(visitor, invite) == (mode != "closed")


@pytest.mark.parametrize("mode", ["invite", "closed"])
def test_without_a_working_invite_there_is_no_account_and_no_guest(visitor, invite, settings, mode):
    settings.SIGN_UP = mode
    Invite.objects.update(expires_at=timezone.now())
    assert not any(signs_up(visitor, onward) for onward in ("", "/", "/nowhere/", "/invites/made-up/", invite))
    for page in ("/characters/new/", "/characters/import/"):
        assert visitor.post(page, {"start": "systopia"}).url.startswith("/accounts/sign-in/")
    assert User.objects.count() == 1
