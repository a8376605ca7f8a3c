"""A campaign that has been played for a while, made through the same operations as any other."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.utils import timezone

from campaigns.access import Access, enter
from campaigns.bestiary.operations import NewNpc, create_npc
from campaigns.clans.operations import NewClan, Recruit, change_clan, create_clan, join_clan
from campaigns.clans.ranks import change_rank
from campaigns.clans.treasury import Transfer, transfer
from campaigns.encounters.building import NewEncounter, Reinforcement, add_combatants, create_encounter
from campaigns.encounters.moments import BarePress
from campaigns.encounters.settings import rename_encounter
from campaigns.encounters.turns import end_turn, start_encounter
from campaigns.home.operations import NewCampaign, create_campaign
from campaigns.members.operations import NewInvite, accept_invite, create_invite
from campaigns.missions.operations import change_mission, create_mission
from campaigns.missions.outcomes import Completion, Failure, complete_mission, fail_mission
from campaigns.missions.plans import MissionPlan
from campaigns.missions.proposals import NewProposal, propose_mission
from campaigns.missions.rosters import NewSignup, sign_up
from campaigns.missions.starter import add_starter
from campaigns.missions.times import Vote, vote_on_times
from campaigns.models import Clan, Encounter, Mission
from campaigns.posts.threads import Subject, thread_about
from campaigns.posts.writing import NewPost, add_post
from campaigns.sessions.operations import NewSession, SessionEnd, end_session, start_session
from campaigns.versions import VersionedPatch
from campaigns.world.demo import write_world
from campaigns.world_maps.demo import add_demo_map
from questhall.accounts.models import User
from questhall.http.patches import Patch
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

    session = gm.campaign.gamesessions.get(pk=start_session(gm, NewSession(attending=veterans)).id)
    caravan = post(
        name="The Salt Caravan",
        reward={"exp": 100, "money": 150},
        briefing="See six wagons over the [[Greywater Pass]].",
    )
    complete_mission(gm, caravan, Completion(attended=veterans))
    courier = post(name="A Missing Courier", level=2, reward={"exp": 60, "money": 200}, rival=rival.pk)
    fail_mission(gm, courier, Failure(attended=veterans, rival_won=True))
    transfer(gm, clan, Transfer(amount=50, character=veterans[0], reason="For potions"))
    end_session(gm, session, SessionEnd(exp=10, journal=JOURNAL))

    mine = post(
        name="Lights in the Old Mine",
        level=4,
        capacity=2,
        reward={"exp": 150, "money": 400},
        rival=rival.pk,
        briefing="Find out who is digging in [[The Old Mine]].",
    )
    post(name="The Governor's Ball", status="draft", level=2, gm_notes="The governor is the thief.")
    _schedule(gm, Mission.objects.get(pk=starter.missions[0]), veterans[1:])
    player, friend = (enter(user, gm.campaign.pk) for user in players[:2])
    _find_a_time(gm, friend, mine, veterans[1])
    _talk(gm, player, friend, clan, veterans)
    granary = post(name="Rats in the Granary", reward={"exp": 40, "money": 60})
    _set_out(gm, player, granary, veterans[0])
    pages = write_world(gm, player, next(iter(game.ready_made.values())).name)
    sites = {"town": "Saltmere", "pass": "Greywater Pass", "mine": "The Old Mine", "woods": "The Silver Hand"}
    add_demo_map(gm, {site: pages[title] for site, title in sites.items()} | {"farms": granary.pk})


def _find_a_time(gm: Access, friend: Access, mission: Mission, character: UUID) -> None:
    evening = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0)
    times = {f"t{days}": {"at": evening + timedelta(days=days), "order": days} for days in (8, 9, 12)}
    change_mission(gm, mission, VersionedPatch({"times": times, "waitlist": "least_recent"}, {}))
    vote_on_times(friend, mission, Vote(character=character, times=["t8", "t12"]))
    wish = "Someone paid for that courier in silver. Can we find out who minted it?"
    propose_mission(friend, NewProposal(name="Follow the Silver Coin", briefing=wish))


def _talk(gm: Access, player: Access, friend: Access, clan: Clan, party: list[UUID]) -> None:
    look = {"motto": "Last to go out", "emblem": {"colour": "gold", "symbol": "star"}}
    change_clan(player, clan, VersionedPatch(look, {}))
    change_rank(player, clan, party[1], Patch({"rank": "officer", "title": "Quartermaster"}, {}))
    _say(gm, gm.campaign, "Welcome back, all. The mine needs a date, so **vote on its page**.")
    _say(friend, gm.campaign, "I turn the coin over. Do I know the mark?\n/roll 2d6 # Recall", party[1])
    _say(friend, clan, f"@{player.user.username}, shall we spend the treasury on potions before the mine?")
    _say(gm, gm.campaign, "You have seen that mark before, on the governor's ring.", to=[player.user.pk])


def _set_out(gm: Access, player: Access, mission: Mission, character: UUID) -> None:
    """Leave an expedition in a fight by post, at the player's turn."""
    sign_up(player, mission, NewSignup(character=character))
    change_mission(gm, mission, VersionedPatch({"status": "under_way"}, {}))
    start_session(gm, NewSession(mission=mission.pk))
    asked = NewEncounter(name="Under the sacks", mission=mission.pk, layout="storehouse")
    fight = Encounter.objects.get(pk=create_encounter(gm, asked).id)
    # The two weakest kinds of foe, with one in reach. A newcomer should win.
    for foe, squares in zip(gm.game.ready_made.values(), ([[5, 5], [8, 7]], [[10, 5]]), strict=False):
        npc = create_npc(gm, NewNpc(name=foe.name, block=foe.block, revealed=True)).id
        for square in squares:
            add_combatants(gm, fight, parse(Reinforcement, {"npc": npc, "at": square}))
    _say(gm, fight, "These rats have a keeper. Someone shifts behind the grain.")
    turn = start_encounter(gm, fight).turn
    # Whatever the dice say, the player goes first.
    while turn and turn != str(character):
        turn = end_turn(gm, fight, turn, BarePress()).turn
    rename_encounter(gm, fight, VersionedPatch({"auto_foes": True}, {}))


def _say(who: Access, subject: Subject, text: str, speaker: UUID | None = None, **more: Any) -> None:
    add_post(who, thread_about(who, subject), parse(NewPost, {"text": text, "as": speaker, **more}))


def _schedule(gm: Access, mission: Mission, characters: list[Any]) -> None:
    evening = (timezone.now() + timedelta(days=5)).replace(hour=19, minute=0, second=0, microsecond=0)
    change_mission(gm, mission, VersionedPatch({"status": "open", "capacity": 4, "starts_at": evening}, {}))
    for character in characters:
        sign_up(gm, mission, NewSignup(character=character))
