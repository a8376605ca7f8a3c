"""The signed-in home page, and going from one review to the next."""

from django.urls import reverse

from campaigns.home.operations import list_campaigns
from campaigns.inbox.characters import awaiting_review, review_link
from campaigns.inbox.operations import list_inbox, needs_attention
from campaigns.pages import Context
from questhall.accounts.models import User
from questhall.http.patches import read_typed
from rules.registry import games
from sheets.approval.operations import Approval, approve
from sheets.characters.loading import OpenCharacter
from sheets.models import Character


def needs_you(user: User) -> Context:
    entries = list_inbox(user)
    return {
        "entries": [each for each in entries if needs_attention(each)],
        "earlier": [each for each in entries if not needs_attention(each)],
        "campaigns": [each for each in list_campaigns(user).part() if not each.archived],
        "games": games(),
    }


def approve_and_next(opened: OpenCharacter, version: str = "") -> tuple[str, str]:
    approve(opened, read_typed(Approval, {"version": version}))
    following = awaiting_review(Character.objects.filter(table=opened.table)).defer("build", "play").first()
    done = f"{opened.row.name} is approved."
    return (review_link(following.pk), done) if following else (reverse("front"), f"{done} No other sheet waits.")
