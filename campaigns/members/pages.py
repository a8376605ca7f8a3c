from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from campaigns.access import Access
from campaigns.members import operations as members
from campaigns.members.operations import invited_to
from campaigns.pages import Context, frame
from questhall.http.errors import NotFound
from rules.registry import games


def is_invite(path: str) -> bool:
    try:
        route = resolve(path)
        return route.url_name == "invite" and bool(invited_to(route.kwargs["code"]))
    except (NotFound, Resolver404):
        return False


@require_safe
@never_cache
@ensure_csrf_cookie
def invite_page(request: HttpRequest, code: str) -> HttpResponse:
    user = request.user if request.user.is_authenticated else None
    campaign = invited_to(code, user)
    if user and campaign.seats.filter(user=user).exists():
        return redirect("campaign", campaign.pk)
    return render(
        request, "campaigns/members/invite.html", {"invited": campaign, "game": games()[campaign.system], "code": code}
    )


def membership(access: Access) -> Context:
    held = access.own_characters if access.is_gm else []
    invites = members.list_invites(access) if access.is_gm else []
    return frame(access) | {"members": members.list_members(access), "invites": invites, "held": held}
