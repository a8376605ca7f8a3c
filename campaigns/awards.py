"""EXP, money and items for one character or many, in one step that can be reversed."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from campaigns.access import Access
from campaigns.models import Award, Mission
from campaigns.rewards import Reward, Share, pay, take_back
from campaigns.saving import save
from campaigns.shapes import Ids, Listing, Shown, Title
from questhall.http.errors import Conflict
from rules.controls import check_references
from rules.validation import Malformed
from rules.wording import counted, listed
from sheets.loading import OpenCharacter
from sheets.models import MAX_SUMMARY
from sheets.news import announce
from sheets.tables import lock_all, lock_chosen


class NewAward(Reward):
    characters: Ids
    reason: Title


class AwardView(Shown):
    id: UUID
    reason: str
    mission: UUID | None
    author: str | None
    created_at: datetime
    reversed_at: datetime | None
    shares: list[Share]


def list_awards(access: Access) -> Listing[AwardView]:
    """List the awards, newest first."""
    return Listing(
        access.campaign.awards.select_related("author"), "-created_at", lambda rows: list(map(award_view, rows))
    )


def create_award(access: Access, asked: NewAward) -> AwardView:
    """Award EXP, money and items.

    Amounts below zero take away. A character's own bonus to EXP is added.
    """
    if not asked.characters:
        raise Malformed({"characters": "Choose who gets it."})
    check_references(Reward(items=asked.items), access.ruleset)
    words = asked.in_words(access)
    if not words:
        raise Malformed({"exp": "Give some EXP, money or items."})
    characters = lock_chosen(access.user, access.campaign.pk, asked.characters, "characters")
    award = give_award(access, characters, asked, asked.reason)
    who = (
        listed([each.row.name for each in characters])
        if len(characters) <= 3
        else counted(len(characters), "character")
    )
    announce(
        access.campaign.pk, f"{who} got {listed(words)}: {asked.reason}", reverse("awards", args=[access.campaign.pk])
    )
    return award_view(award)


def reverse_award(access: Access, award: Award) -> AwardView:
    """Take an award back.

    Each share's `flags` say what had been spent by then.
    """
    if award.reversed_at:
        raise Conflict("That award has been taken back already.")
    if award.mission_id:
        raise Conflict("That is a mission's reward. Void the mission to take it back.")
    take_award_back(access, award)
    announce(
        access.campaign.pk, f"An award was taken back: {award.reason}", reverse("awards", args=[access.campaign.pk])
    )
    return award_view(award)


def give_award(
    access: Access, characters: Sequence[OpenCharacter], reward: Reward, reason: str, mission: Mission | None = None
) -> Award:
    return record_award(access, [pay(opened, reward, reason)[1] for opened in characters], reason, mission)


def record_award(access: Access, shares: Sequence[Share], reason: str, mission: Mission | None = None) -> Award:
    award = Award(campaign=access.campaign, reason=reason[:MAX_SUMMARY], mission=mission, author=access.user)
    award.shares = [share.model_dump(mode="json") for share in shares]
    save(award)
    return award


def take_award_back(access: Access, award: Award) -> None:
    shares = [Share.model_validate(share) for share in award.shares]
    # Those in the bin too, or a stay there would save a reward.
    rows = access.campaign.characters.filter(pk__in=[share.character for share in shares])
    present = {opened.row.pk: opened for opened in lock_all(access.user, rows)}
    for share in shares:
        opened = present.get(share.character)
        share.flags = take_back(opened, share, award.reason) if opened else ["Had left the campaign, and keeps it."]
    award.shares, award.reversed_at = [share.model_dump(mode="json") for share in shares], timezone.now()
    save(award)


def award_view(award: Award) -> AwardView:
    author = award.author.username if award.author else None
    return AwardView.model_validate(vars(award) | {"mission": award.mission_id, "author": author})
