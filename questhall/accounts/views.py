from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from questhall.accounts.backends import BACKEND, forget_failed_sign_ins, signed_in
from questhall.accounts.forms import (
    ChangePasswordForm,
    EmailForm,
    NewPasswordForm,
    ResetPasswordForm,
    SignInForm,
    SignUpForm,
    TokenForm,
)
from questhall.accounts.guests import current_guest
from questhall.accounts.models import USERNAME_TAKEN, User
from questhall.accounts.tokens import issue_token, revoke_token, tokens_of
from questhall.http.idempotency import hand_over_keys, once
from questhall.http.throttles import MailThrottle, NewAccountThrottle


def sign_up(request: HttpRequest, is_invite: Callable[[str], bool]) -> HttpResponse:
    """`is_invite` says whether a path is that of a campaign's invite that still works."""
    guest = current_guest(request)
    if request.user.is_authenticated and guest is None:
        return redirect("characters")
    onward = request.GET.get("next", "")
    if not (settings.SIGN_UP == "open" or (settings.SIGN_UP == "invite" and is_invite(onward))):
        return render(request, "accounts/no_sign_up.html", status=403)
    # A copy, as a refused form leaves its values on the instance.
    instance = User.objects.get(pk=guest.pk) if guest else None
    form = SignUpForm(request.POST if request.method == "POST" else None, instance=instance)
    if form.is_valid():
        NewAccountThrottle.check(request)
        try:
            user = form.save()
        except IntegrityError:
            # Another request took it while the password was being hashed.
            form.add_error("username", USERNAME_TAKEN)
        else:
            login(request, user, BACKEND)
            messages.success(request, "Your characters are now yours to keep." if guest else "Welcome to Questhall.")
            return redirect(onward if _is_ours(onward) else "characters")
    return render(request, "accounts/sign_up.html", {"form": form, "guest": guest})


def _is_ours(path: str) -> bool:
    return path.startswith("/") and url_has_allowed_host_and_scheme(path, None)


class SignInView(auth.LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm
    keep_guest_work: Callable[[User, User], None] | None = None
    """Moves what a guest made to the account that they sign in to."""

    def form_valid(self, form: Any) -> HttpResponse:
        guest = current_guest(self.request)
        response = super().form_valid(form)
        if guest and self.keep_guest_work:
            with transaction.atomic():
                self.keep_guest_work(guest, form.get_user())
                hand_over_keys(guest.pk, form.get_user().pk)
                # Pages read this, to send the guest's waiting edits as the account's.
                self.request.session["former_guest"] = str(guest.pk)
                guest.delete()
        return response


class ChangePasswordView(auth.PasswordChangeView):
    template_name = "accounts/change_password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("account")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, f"Your password is changed.{_news_of_tokens(form.user)}")
        return super().form_valid(form)


class ResetPasswordView(auth.PasswordResetView):
    template_name = "accounts/reset_password.html"
    form_class = ResetPasswordForm
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_email.txt"
    success_url = reverse_lazy("sign-in")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_CONFIGURED:
            return render(request, "accounts/reset_without_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        MailThrottle.check(self.request)
        messages.success(self.request, "If an account has that address, a link to reset its password is on its way.")
        return super().form_valid(form)


class NewPasswordView(auth.PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("sign-in")

    def form_valid(self, form: Any) -> HttpResponse:
        forget_failed_sign_ins(form.user)
        messages.success(self.request, f"Your password is set. Sign in with it.{_news_of_tokens(form.user)}")
        return super().form_valid(form)


def _news_of_tokens(user: User) -> str:
    return " Your API tokens are revoked, so make new ones for your programs." if tokens_of(user) else ""


def account(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request)
    if form.is_valid():
        user = signed_in(request)
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = signed_in(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)

    def issue() -> None:
        # It returns nothing, as a reply is remembered and the token must never be stored.
        nonlocal secret
        _, secret = issue_token(user, **form.cleaned_data)

    if form.is_valid():
        once(request, issue)
        if secret is None:
            messages.info(request, "That token is already made. If you didn't copy it, revoke it and make another.")
            return redirect("tokens")
        form = TokenForm()
    return render(request, "accounts/tokens.html", {"form": form, "secret": secret, "tokens": tokens_of(user)})


def revoke(user: User, token_id: UUID) -> tuple[str, str]:
    revoke_token(user, token_id)
    return reverse("tokens"), "The token is revoked."
