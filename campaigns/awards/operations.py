"""EXP, money and items for one character or many, in one step that can be reversed."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.urls import reverse

from campaigns.access import Access
from campaigns.awards.reversals import finish_reversals, items_kept, shares_of, take_award_back
from campaigns.awards.rewards import Payment, Reward, Share, pay_all
from campaigns.awards.splitting import split_among
from campaigns.models import Award, Mission
from campaigns.saving import save
from campaigns.shapes import Ids, Title, View
from campaigns.webhooks import causes
from questhall.http.errors import Conflict
from questhall.http.paging import Listing
from rules.controls import check_references
from rules.validation import Malformed
from rules.wording import counted, listed
from sheets.characters.tables import lock_chosen
from sheets.models import MAX_SUMMARY
from sheets.news import announce

MOST_IN_NEWS = 3


class NewAward(Reward):
    characters: Ids
    reason: Title
    split: bool = False
    """Divide the money and the items among them, with what is left over going by lot. Each still gets all the EXP."""


class AwardView(View):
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
    if not has_something_to_give(access, asked):
        raise Malformed({"exp": "Give some EXP, money or items."})
    characters = lock_chosen(access.user, access.campaign.pk, asked.characters, "characters")
    payments = split_among(characters, asked) if asked.split else [Payment(opened, asked) for opened in characters]
    award = give_award(access, payments, asked.reason)
    news = f"{_in_words(access, shares_of(award))}: {asked.reason}"
    announce(access.campaign.pk, news, reverse("awards", args=[access.campaign.pk]))
    return award_view(award)


def reverse_award(access: Access, award: Award) -> AwardView:
    """Take an award back.

    An item goes even if it was renamed, or given to someone in the campaign. Each share's `flags` say what had been
    spent by then.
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


def has_something_to_give(access: Access, reward: Reward) -> bool:
    """Say whether a reward gives anything, and refuse a line of items that is half filled in."""
    check_references(Reward(items=reward.items), access.ruleset)
    for key, item in reward.items.items():
        if item.quantity != 1 and not item.title(access):
            raise Malformed({f"items.{key}.item": "Choose the item or give its name, or clear how many."})
    return bool(reward.in_words(access))


def give_award(
    access: Access,
    payments: Sequence[Payment],
    reason: str,
    mission: Mission | None = None,
    *,
    replacing: Sequence[Award] = (),
) -> Award:
    """Pay a reward and record it. What was kept of the reversed awards in `replacing` isn't paid twice."""
    payees = finish_reversals(access, replacing, [payment.opened for payment in payments])
    kept = items_kept(replacing)
    due = [each._replace(opened=now, kept=kept[now.row.pk]) for each, now in zip(payments, payees, strict=True)]
    shares = [share.model_dump(mode="json") for share in pay_all(due, reason)]
    # It is made after the payment, so that the revisions since its `created_at` are what became of that.
    award = Award(
        campaign=access.campaign, reason=reason[:MAX_SUMMARY], mission=mission, author=access.user, shares=shares
    )
    save(award)
    causes.awarded(award)
    return award


def award_view(award: Award) -> AwardView:
    return AwardView.model_validate(vars(award) | {"mission": award.mission_id, "author": award.author_username})


def _in_words(access: Access, shares: Sequence[Share]) -> str:
    """Describe what was really paid, which a bonus or the floor of 0 EXP can make differ from what was asked."""
    names: defaultdict[str, list[str]] = defaultdict(list)
    for share in shares:
        names[listed(share.in_words(access))].append(share.name)
    if len(names) > MOST_IN_NEWS:
        return f"An award to {counted(len(shares), 'character')}"
    return "; ".join(
        f"{listed(who) if len(who) <= MOST_IN_NEWS else counted(len(who), 'character')} {what}"
        for what, who in names.items()
    )
