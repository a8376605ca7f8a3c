"""A campaign that has been played for a while, made through the same operations as any other."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.access import Access, enter
from campaigns.clans.operations import NewClan, Recruit, create_clan, join_clan
from campaigns.clans.treasury import Transfer, transfer
from campaigns.home.operations import NewCampaign, create_campaign
from campaigns.members.operations import NewInvite, accept_invite, create_invite
from campaigns.missions.operations import change_mission, create_mission
from campaigns.missions.outcomes import Completion, Failure, complete_mission, fail_mission
from campaigns.missions.plans import MissionPlan
from campaigns.missions.rosters import NewSignup, sign_up
from campaigns.missions.starter import add_starter
from campaigns.models import Clan, Mission
from campaigns.sessions.operations import Attendance, SessionEnd, end_session, start_session
from campaigns.versions import VersionedPatch
from questhall.accounts.models import User
from rules.game import AnyGame
from rules.validation import parse
from sheets.approval.operations import Approval, approve
from sheets.characters.lifecycle import create_character
from sheets.characters.loading import lock_character

JOURNAL = """We saw the caravan safely through the pass, with **one wagon** lost to a rockslide.

The courier was another matter. Someone had got there an hour before us, and left a silver coin on the doorstep."""


def play_campaign(game: AnyGame, gm_user: User, players: list[User]) -> None:
    """Play the demo's campaign, in a game with starter content. The last player's character is left unapproved."""
    about = "New recruits, small jobs, and a rival clan that keeps getting there first."
    gm = enter(
        gm_user, create_campaign(gm_user, NewCampaign(name="The Recruits", system=game.key, description=about)).id
    )
    code = create_invite(gm, NewInvite(days=30)).code
    party = []
    for user, sample in zip(players, game.samples.values(), strict=False):
        accept_invite(user, code)
        party.append(create_character(user, game, sample.document(), status="ready", table_id=gm.campaign.pk)[0].row.pk)
    veterans = party[:-1]
    for character in veterans:
        approve(lock_character(gm_user, character), Approval())
    gm = enter(gm_user, gm.campaign.pk)

    starter = add_starter(gm)
    rival = Clan.objects.get(pk=starter.clans[0])
    Clan.objects.filter(pk=rival.pk).update(revealed=True)
    gm.campaign.npcs.filter(pk__in=rival.members.values("npc")).update(revealed=True)
    clan = Clan.objects.get(pk=create_clan(gm, NewClan(name="The Lantern Company", leader=veterans[0])).id)
    for character in veterans[1:]:
        join_clan(gm, clan, Recruit(member=character))

    def post(**plan: Any) -> Mission:
        return Mission.objects.get(pk=create_mission(gm, parse(MissionPlan, {"giver": "The quartermaster", **plan})).id)

    session = gm.campaign.gamesessions.get(pk=start_session(gm, Attendance(attending=veterans)).id)
    caravan = post(name="The Salt Caravan", reward={"exp": 100, "money": 150}, briefing="See six wagons over the pass.")
    complete_mission(gm, caravan, Completion(attended=veterans))
    courier = post(name="A Missing Courier", level=2, reward={"exp": 60, "money": 200}, rival=rival.pk)
    fail_mission(gm, courier, Failure(attended=veterans, rival_won=True))
    transfer(gm, clan, Transfer(amount=50, character=veterans[0], reason="For potions"))
    end_session(gm, session, SessionEnd(exp=10, journal=JOURNAL))

    post(name="Lights in the Old Mine", level=4, capacity=2, reward={"exp": 150, "money": 400}, rival=rival.pk)
    post(name="The Governor's Ball", status="draft", level=2, gm_notes="The governor is the thief.")
    _schedule(gm, Mission.objects.get(pk=starter.missions[0]), veterans[1:])


def _schedule(gm: Access, mission: Mission, characters: list[Any]) -> None:
    evening = (timezone.now() + timedelta(days=5)).replace(hour=19, minute=0, second=0, microsecond=0)
    change_mission(gm, mission, VersionedPatch({"status": "open", "capacity": 4, "starts_at": evening}, {}))
    for character in characters:
        sign_up(gm, mission, NewSignup(character=character))
