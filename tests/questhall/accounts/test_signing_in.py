import re
from datetime import timedelta
from importlib import import_module
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError, call_command
from django.utils import timezone

from questhall.accounts.models import User
from questhall.http.throttles import NewAccountThrottle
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


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("zoe", "Zoe"),
        ("émile", "ÉMILE"),
        ("Жанна", "жанна"),
        ("Straße", "STRASSE"),
        ("ipek", "İpek"),
        ("Νίκος", "ΝΊΚΟΣ"),
    ],
)
def test_a_username_in_another_case_is_the_same_name(visitor, name, typed):
    User.objects.create_user(name, password=PASSWORD)
    form = {"username": typed, "password1": PASSWORD, "password2": PASSWORD}
    assert "is taken" in visitor.post("/accounts/sign-up/", form).text
    assert sign_in(visitor, typed).url == "/"


def test_an_accent_makes_another_name(visitor):
    User.objects.create_user("José", password=PASSWORD)
    form = {"username": "Jose", "password1": PASSWORD, "password2": PASSWORD}
    assert visitor.post("/accounts/sign-up/", form).status_code == 302


def test_names_that_the_first_release_kept_apart_each_still_sign_in(visitor):
    for days, name in enumerate(("émile", "Émile")):
        joined = timezone.now() + timedelta(days)
        User.objects.bulk_create([User(username=name, password=make_password(name), date_joined=joined)])
    import_module("questhall.accounts.migrations.0002_folded_username").fold_usernames(apps, None)
    for typed, name in (("Émile", "Émile"), ("émile", "émile"), ("ÉMILE", "émile")):
        assert sign_in(visitor, typed, name).status_code == 302
        assert f"<b>{name}</b>" in visitor.get("/accounts/").text


def test_a_name_taken_while_signing_up_is_refused_like_any_other(visitor, monkeypatch):
    monkeypatch.setattr(NewAccountThrottle, "check", lambda request: User.objects.create_user("ZOË"))
    form = {"username": "zoë", "password1": PASSWORD, "password2": PASSWORD}
    assert "is taken" in visitor.post("/accounts/sign-up/", form).text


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


@pytest.mark.parametrize(("password", "stored"), [("", "owner"), ("wrong", "owner"), (PASSWORD, "new")])
def test_changing_the_email_address_needs_the_password(owner, password, stored):
    owner.post("/accounts/", {"email": "new@example.com", "password": password})
    assert User.objects.get().email == f"{stored}@example.com"


@pytest.mark.parametrize(("page", "field"), [("/accounts/", "password"), ("/accounts/password/", "old_password")])
def test_guessing_the_password_from_an_open_session_is_locked_out_too(owner, page, field):
    assert [owner.post(page, {field: "wrong"}).status_code for _ in range(5)] == [200, 200, 200, 200, 429]


def test_a_reset_finds_an_address_whose_domain_is_typed_in_another_case(owner, visitor, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    owner.post("/accounts/", {"email": "Zoe@BÜcher.example", "password": PASSWORD})
    visitor.post("/accounts/password/reset/", {"email": "ZOE@BÜCHER.example"})
    assert [mail.to for mail in mailoutbox] == [["Zoe@bücher.example"]]


def test_the_password_pages_explain_the_rules_in_a_sentence(owner, visitor):
    call_command("resetlink", "owner", stdout=(link := StringIO()))
    path = urlsplit(link.getvalue().strip()).path
    for page in (owner.get("/accounts/password/"), visitor.get(path, follow=True)):
        assert ("At least 8 characters" in page.text, "&lt;" in page.text) == (True, False)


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
