"""Starting, changing, archiving and deleting a campaign."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.access import Access, enter, refuse_if_archived
from campaigns.models import Campaign
from campaigns.saving import assign, fields_of, save_campaign
from campaigns.shapes import Title, View
from campaigns.versions import VersionedPatch
from questhall.accounts.models import User
from questhall.http.errors import Conflict, Forbidden
from questhall.http.jinja import url
from questhall.http.openapi import documented
from questhall.http.paging import Listing
from questhall.live.audience import Audience
from questhall.live.publishing import recheck_access
from questhall.live.views import documented_stream, event_stream, follows_inbox
from rules.fields import Key, Model, Text
from rules.registry import games
from rules.validation import Malformed
from sheets.characters.readers import inbox_scope
from sheets.characters.tables import lock_all, release
from sheets.models import Seat
from sheets.roles import Role

RankName = Literal["player", "gm", "owner"]


class NewCampaign(Model):
    name: Title
    system: Key
    description: Text = ""


class CampaignSettings(Model):
    name: Title
    description: Text = ""
    respec: bool = False
    """Whether approved characters may take spent points back."""
    accepts_spending: bool = False
    """Whether an approved character's legal spending needs no review."""
    archived: bool = False
    """An archived campaign can be read and left, and nothing more. Only its owner sets this."""


class CampaignView(View):
    id: UUID
    version: int
    name: str
    system: str
    description: str
    respec: bool
    accepts_spending: bool
    archived: bool
    in_session: bool
    in_encounter: bool
    role: RankName
    calendar: str
    """Your own address for the missions' calendar feed. It needs no sign-in."""


class NewsView(View):
    text: str
    link: str
    created_at: datetime


def list_campaigns(user: User) -> Listing[CampaignView]:
    """List your campaigns."""

    def show(seats: Sequence[Seat]) -> list[CampaignView]:
        return [read_campaign(Access.of(user, seat)) for seat in seats]

    return Listing(Seat.objects.filter(user=user).select_related("table__campaign"), "-joined_at", show)


def create_campaign(user: User, asked: NewCampaign) -> CampaignView:
    """Start a campaign, as its owner and GM."""
    require_account(user)
    if asked.system not in games():
        raise Malformed({"system": f"Must be one of {', '.join(games())}."})
    campaign = Campaign(owner=user, **asked.document())
    save_campaign(campaign)
    return read_campaign(Access(user, campaign, campaign.seats.create(user=user, role=Seat.Role.GM)))


def read_campaign(access: Access) -> CampaignView:
    """Read a campaign."""
    # A member's feed is theirs alone, even while a GM sees the campaign as they do.
    calendar = "" if access.is_borrowed else url("calendar", access.seat.calendar_token)
    own = {"role": access.role.in_campaign, "calendar": calendar}
    return CampaignView.model_validate(vars(access.campaign) | own)


def change_campaign(access: Access, patch: VersionedPatch[CampaignSettings]) -> CampaignView:
    """Change a campaign's settings."""
    campaign = access.campaign
    settings = patch.merged(campaign, CampaignSettings, lambda row: fields_of(row, CampaignSettings))
    if settings.archived != campaign.archived:
        access.role.require(Role.CAMPAIGN_OWNER, "archive it or bring it back")
        if settings.archived and campaign.in_encounter:
            raise Conflict("End its encounters first.", field="archived")
    else:
        refuse_if_archived(campaign)
    assign(campaign, settings)
    save_campaign(campaign)
    return read_campaign(access)


def delete_campaign(access: Access) -> None:
    """Delete a campaign for good.

    Players keep their characters, and the full builds in its bestiary become their makers' own.
    """
    campaign = access.campaign
    for opened in lock_all(access.user, campaign.characters.all()):
        release(opened, f"{campaign.name} was deleted")
    recheck_access(campaign.pk)
    campaign.delete()


def list_news(access: Access) -> Listing[NewsView]:
    """List what has happened, newest first."""
    return Listing(access.campaign.news.all(), "-id", lambda items: [NewsView.model_validate(item) for item in items])


def require_account(user: User) -> None:
    if user.is_guest:
        raise Forbidden("A guest's characters expire, so sign up before you start or join a campaign.")


@documented(operation_id="campaigns_events_retrieve")
@documented_stream
def listen(request: HttpRequest, access: Access) -> HttpResponse:
    def audience() -> Audience:
        current = enter(access.user, access.campaign.pk)
        inbox = inbox_scope(access.user.pk, wanted=follows_inbox(request))
        return Audience(access.user.pk, access.campaign.pk, None, current.is_gm, inbox)

    return event_stream(request, audience)
