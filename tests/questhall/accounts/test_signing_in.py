import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from questhall.accounts.models import User
from tests.helpers import PASSWORD

NEW_PASSWORD = "another quiet road"


def sign_in(client, username="owner", password=PASSWORD, **extra):
    return client.post("/accounts/sign-in/", {"username": username, "password": password}, **extra)


def follow_reset_link(client, text):
    form = client.get(re.search(r"/accounts/password/reset/\S+", text)[0])
    if form.status_code == 302:
        client.post(form.url, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
    return form.status_code == 302


def test_signing_up_signs_in_and_signing_out_ends_it(visitor):
    visitor.post("/accounts/sign-up/", {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD})
    assert visitor.get("/characters/").status_code == 200
    visitor.post("/accounts/sign-out/")
    assert visitor.get("/characters/").status_code == 302


@pytest.mark.parametrize(
    ("username", "password", "message"), [("OWNER", PASSWORD, "is taken"), ("zoe", "password", "too common")]
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(owner, visitor, username, password, message):
    page = visitor.post("/accounts/sign-up/", {"username": username, "password1": password, "password2": password}).text
    assert message in page
    assert f'value="{username}"' in page


def test_a_username_signs_in_in_any_case(owner, visitor):
    assert sign_in(visitor, "Owner").url == "/characters/"


def test_five_failures_lock_out_that_name_at_that_address(owner, gm, visitor):
    statuses = [sign_in(visitor, name, "wrong").status_code for name in ("owner", "Owner", "OWNER", "oWner", "owneR")]
    assert statuses == [200, 200, 200, 200, 429]
    assert sign_in(visitor).status_code == 429
    assert sign_in(visitor, "gm").status_code == 302
    assert sign_in(visitor, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_changing_a_password_needs_the_old_one(owner, visitor):
    for old in ("wrong", PASSWORD):
        assert sign_in(visitor, password=NEW_PASSWORD).status_code == 200
        owner.post(
            "/accounts/password/", {"old_password": old, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
        )
    assert sign_in(visitor, password=NEW_PASSWORD).status_code == 302


def test_an_email_address_can_be_changed(owner):
    owner.post("/accounts/", {"email": "new@example.com"})
    assert User.objects.get().email == "new@example.com"


def test_with_mail_a_reset_link_is_sent_and_works_once(owner, visitor, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    visitor.post("/accounts/password/reset/", {"email": "owner@example.com"})
    assert [follow_reset_link(visitor, mailoutbox[0].body) for _ in range(2)] == [True, False]
    assert sign_in(visitor, password=NEW_PASSWORD).status_code == 302


def test_without_mail_a_command_makes_the_link_and_it_lifts_a_lock_out(owner, visitor):
    assert "questhall manage resetlink" in visitor.get("/accounts/password/reset/").text
    for _ in range(5):
        sign_in(visitor, password="wrong")
    call_command("resetlink", "owner", stdout=(output := StringIO()))
    follow_reset_link(visitor, output.getvalue())
    assert sign_in(visitor, password=NEW_PASSWORD).status_code == 302
    with pytest.raises(CommandError, match="no user called nobody"):
        call_command("resetlink", "nobody")
