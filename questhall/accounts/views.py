from collections.abc import Callable
from typing import Any
from uuid import UUID

from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import user_passes_test
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from questhall.accounts.backends import BACKEND, signed_in
from questhall.accounts.forms import EmailForm, SignInForm, SignUpForm, TokenForm
from questhall.accounts.guests import current_guest
from questhall.accounts.models import User
from questhall.accounts.tokens import issue_token, revoke_token, tokens_of
from questhall.http.throttles import MailThrottle, NewAccountThrottle

full_account_required = user_passes_test(lambda user: isinstance(user, User) and not user.is_guest)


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
        login(request, form.save(), BACKEND)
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
                guest.delete()
        return response


class ChangePasswordView(auth.PasswordChangeView):
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("account")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is changed.")
        return super().form_valid(form)


class ResetPasswordView(auth.PasswordResetView):
    template_name = "accounts/reset_password.html"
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
    success_url = reverse_lazy("sign-in")

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockout(username=form.user.username.lower())
        messages.success(self.request, "Your password is set. Sign in with it.")
        return super().form_valid(form)


@full_account_required
def account(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request.POST if request.method == "POST" else None, instance=signed_in(request))
    if form.is_valid():
        form.save()
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@never_cache
@full_account_required
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = signed_in(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        _, secret = issue_token(user, **form.cleaned_data)
        form = TokenForm()
    return render(request, "accounts/tokens.html", {"form": form, "secret": secret, "tokens": tokens_of(user)})


@require_POST
@full_account_required
def revoke(request: HttpRequest, token_id: UUID) -> HttpResponse:
    revoke_token(signed_in(request), token_id)
    messages.success(request, "The token is revoked.")
    return redirect("tokens")
