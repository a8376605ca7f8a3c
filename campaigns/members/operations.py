"""Who is in a campaign: invites, roles, leaving and handing over."""

from datetime import datetime, timedelta
from typing import Annotated
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from pydantic import Field

from campaigns.access import Access, enter, lock_campaign, role_in
from campaigns.home.operations import CampaignView, RankName, read_campaign, require_account
from campaigns.models import Campaign, Invite
from campaigns.saving import check_room, delete, save, save_campaign
from campaigns.shapes import View
from campaigns.world.audiences import drop_member
from questhall.accounts.models import User
from questhall.http.errors import Conflict, NotFound
from rules.fields import Model
from sheets.characters.readers import tell_of_new_seat
from sheets.characters.tables import lock_all, release
from sheets.models import Seat, new_token
from sheets.news import announce
from sheets.roles import Role


class NewInvite(Model):
    days: Annotated[int, Field(ge=1, le=365)] = 7
    """Until it expires. Any number of people can use it."""


class InviteView(View):
    id: UUID
    code: str
    link: str
    expires_at: datetime


class AcceptedInvite(CampaignView):
    campaign: UUID


class NewRole(Model):
    role: RankName
    """`owner` hands the campaign over, and leaves you a GM."""


class MemberView(View):
    id: UUID
    name: str
    role: RankName
    joined_at: datetime


def list_invites(access: Access) -> list[InviteView]:
    """List the invites that still work."""
    invites = access.campaign.invites.filter(expires_at__gt=timezone.now()).order_by("-created_at")
    return [_invite_view(invite) for invite in invites]


def create_invite(access: Access, asked: NewInvite) -> InviteView:
    """Make an invite link."""
    access.campaign.invites.filter(expires_at__lte=timezone.now()).delete()
    check_room(access.campaign.invites.all(), "invites")
    invite = Invite(campaign=access.campaign, expires_at=timezone.now() + timedelta(days=asked.days))
    save(invite)
    return _invite_view(invite)


def revoke_invite(access: Access, code: str) -> None:
    """Revoke an invite."""
    invite = access.campaign.invites.filter(code=code).first()
    if invite is None:
        raise NotFound("There is no such invite.")
    delete(invite)


def invited_to(code: str, user: User | None = None) -> Campaign:
    invite = Invite.objects.select_related("campaign__owner").filter(code=code, expires_at__gt=timezone.now()).first()
    if invite is None or invite.campaign.archived:
        raise NotFound("This invite has expired or been revoked. Ask the GM for a new one.")
    if user and invite.barred.filter(pk=user.pk).exists() and not invite.campaign.seats.filter(user=user).exists():
        raise NotFound("You were removed from this campaign after this invite was made. Ask the GM for a new one.")
    return invite.campaign


def accept_invite(user: User, code: str) -> AcceptedInvite:
    """Join a campaign as a player.

    For someone who is in it already, nothing changes.
    """
    require_account(user)
    lock_campaign(invited_to(code).pk)
    # Again, as it may have been revoked while this waited for the lock.
    campaign = invited_to(code, user)
    if not campaign.seats.filter(user=user).exists():
        check_room(campaign.seats.all(), "members")
        campaign.seats.create(user=user, role=Seat.Role.PLAYER)
        _note(campaign, user, f"{user.username} joined the campaign.")
    return AcceptedInvite(**dict(read_campaign(enter(user, campaign.pk))), campaign=campaign.pk)


def list_members(access: Access) -> list[MemberView]:
    """List the members."""
    seats = access.campaign.seats.select_related("user").order_by("role", "joined_at")
    return [_member_view(access.campaign, seat) for seat in seats]


def change_role(access: Access, member: UUID, asked: NewRole) -> MemberView:
    """Make a member a co-GM, a player or the owner."""
    campaign, seat = access.campaign, _seat_of(access, member)
    if seat.user_id == campaign.owner_id:
        raise Conflict("Hand the campaign to someone else first.")
    seat.role = Seat.Role.PLAYER if asked.role == "player" else Seat.Role.GM
    seat.save()
    if asked.role == "owner":
        campaign.owner = seat.user
    _keep_npcs_with_gms(campaign)
    title = {"player": "a player", "gm": "a co-GM", "owner": "the owner"}[asked.role]
    _note(campaign, seat.user, f"{seat.user.username} is now {title}.")
    return _member_view(campaign, seat)


def remove_member(access: Access, member: UUID) -> None:
    """Leave, or remove a member of a lower rank.

    They keep their characters. Someone who is removed needs a new invite to come back.
    """
    campaign, seat = access.campaign, _seat_of(access, member)
    role, leaving = role_in(campaign, seat), seat.user_id == access.user.pk
    if not leaving:
        access.role.require(Role.GM if role == Role.PLAYER else Role.CAMPAIGN_OWNER, "remove them")
    if Role.CAMPAIGN_OWNER in role:
        raise Conflict("The owner can't leave. Hand the campaign over first, or delete it.")
    theirs = lock_all(access.user, campaign.characters.filter(owner=seat.user, is_npc=False))
    seat.delete()
    if not leaving:
        barred = Invite.barred.through
        barred.objects.bulk_create(
            [barred(invite=invite, user=seat.user) for invite in campaign.invites.all()], ignore_conflicts=True
        )
    _keep_npcs_with_gms(campaign)
    drop_member(campaign.pk, seat.user_id)
    for opened in theirs:
        release(opened, f"Left {campaign.name}")
    _note(campaign, seat.user, f"{seat.user.username} {'left' if leaving else 'was removed from'} the campaign.")


def renew_calendar(access: Access) -> CampaignView:
    """Replace your calendar feed's address, so that the old one stops working."""
    access.seat.calendar_token = new_token()
    access.seat.save()
    return read_campaign(access)


def _keep_npcs_with_gms(campaign: Campaign) -> None:
    gms = campaign.seats.filter(role=Seat.Role.GM).values("user")
    campaign.characters.filter(is_npc=True).exclude(owner__in=gms).update(owner=campaign.owner)


def _note(campaign: Campaign, user: User, text: str) -> None:
    announce(campaign.pk, text)
    save_campaign(campaign)
    tell_of_new_seat(user.pk, campaign.pk)


def _seat_of(access: Access, member: UUID) -> Seat:
    seat = access.campaign.seats.select_related("user").filter(user=member).first()
    if seat is None:
        raise NotFound("They aren't in this campaign.")
    return seat


def _member_view(campaign: Campaign, seat: Seat) -> MemberView:
    role = role_in(campaign, seat).in_campaign
    return MemberView.model_validate(
        {"id": seat.user_id, "name": seat.user.username, "role": role, "joined_at": seat.joined_at}
    )


def _invite_view(invite: Invite) -> InviteView:
    return InviteView.model_validate(vars(invite) | {"link": reverse("invite", args=[invite.code])})
