"""The account's page for Discord."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from questhall.accounts.backends import signed_in
from questhall.accounts.models import User
from questhall.discord import links


@never_cache
def link_page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    account, code = links.read_link(user), None
    if request.method == "POST":
        if account.link:
            # Reloading the page that showed the code, to see whether it worked, sends its form again.
            messages.success(request, "Discord is linked.")
            return redirect("discord-link")
        code = links.issue_code(user).code
    return render(request, "discord/link.html", {"account": account, "code": code, "minutes": links.CODE_MINUTES})


def unlink(user: User) -> tuple[str, str]:
    links.unlink(user)
    return reverse("discord-link"), "Discord is unlinked."
