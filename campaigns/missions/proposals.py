"""Missions that members propose, for a GM to take up or turn down."""

from datetime import datetime
from uuid import UUID

from django.urls import reverse

from campaigns.access import Access
from campaigns.missions.operations import MissionView, create_mission
from campaigns.missions.plans import MissionPlan
from campaigns.models import Proposal
from campaigns.queries import MemberQuery
from campaigns.saving import check_room, delete, save
from campaigns.shapes import Title, View
from rules.fields import Model, Text
from sheets.news import announce
from sheets.roles import Role

MOST_EACH = 5
_PROPOSALS = MemberQuery(lambda access: access.campaign.proposals.select_related("author").order_by("created_at"))


class NewProposal(Model):
    name: Title
    briefing: Text = ""


class ProposalView(View):
    id: UUID
    name: str
    briefing: str
    author: str | None
    yours: bool
    created_at: datetime


def list_proposals(access: Access) -> list[ProposalView]:
    """List the missions that members have proposed, oldest first."""
    return [_view(access, each) for each in _PROPOSALS.all(access)]


def propose_mission(access: Access, asked: NewProposal) -> ProposalView:
    """Propose a mission to the GMs. Every member can read it."""
    check_room(access.campaign.proposals.filter(author=access.user), "proposals of yours waiting", MOST_EACH)
    check_room(access.campaign.proposals.all(), "proposals")
    proposal = Proposal(campaign=access.campaign, author=access.user, **asked.document())
    save(proposal)
    return _view(access, proposal)


def accept_proposal(access: Access, proposal: Proposal) -> MissionView:
    """Make a proposal into a draft mission that you run."""
    plan = MissionPlan(name=proposal.name, briefing=proposal.briefing, status="draft", gm=access.user.pk)
    mission = create_mission(access, plan)
    _tell(access, f"{access.user.username} took up the proposal “{proposal}”.")
    delete(proposal)
    return mission


def delete_proposal(access: Access, proposal: Proposal) -> None:
    """Withdraw a proposal of yours or, as a GM, turn one down."""
    if proposal.author_id != access.user.pk:
        access.role.require(Role.GM, "turn down someone else's proposal")
        _tell(access, f"The proposal “{proposal}” was turned down.")
    delete(proposal)


def _tell(access: Access, news: str) -> None:
    announce(access.campaign.pk, news, reverse("missions", args=[access.campaign.pk]))


def _view(access: Access, proposal: Proposal) -> ProposalView:
    own = {"author": proposal.author_username, "yours": proposal.author_id == access.user.pk}
    return ProposalView.model_validate(vars(proposal) | own)
