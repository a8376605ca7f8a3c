"""What each page shows. It all comes from the operations that the API serves, so it holds no secret."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Any

from django.core.paginator import Paginator
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from pydantic import ConfigDict, Field

from campaigns.access import Access
from campaigns.awards import operations as awards
from campaigns.bestiary import operations as bestiary
from campaigns.bin import operations as bin
from campaigns.bin import unbinning
from campaigns.clans import operations as clans
from campaigns.clans import rivals, treasury
from campaigns.encounters.reading import list_encounters
from campaigns.home import operations as lifecycle
from campaigns.home import party
from campaigns.homebrew import operations as homebrew
from campaigns.house_rules import operations as house_rules
from campaigns.members import operations as members
from campaigns.missions import loot
from campaigns.missions import operations as missions
from campaigns.missions.plans import plan_of
from campaigns.models import Clan, Encounter, Mission, Npc
from campaigns.sessions import gains, journal
from campaigns.sessions import operations as sessions
from campaigns.shapes import Listing, by_name
from campaigns.versions import VersionedPatch
from questhall.accounts.models import User
from rules.controls import controls
from rules.fields import Model, Name
from rules.play.playbook import PERIODS
from rules.registry import games
from rules.validation import Malformed
from sheets.characters.loading import own_characters
from sheets.characters.tables import party_at

Context = dict[str, Any]
A_PAGE = 20
SHEETS_A_PAGE = 12
MOST_ENEMIES = 40


class PageQuery(Model):
    """A page's address."""

    model_config = ConfigDict(extra="ignore")

    page: Annotated[int, Field(ge=1, le=100_000)] = 1
    open: Name = ""


def campaigns(user: User) -> Context:
    return {"campaigns": lifecycle.list_campaigns(user).part(), "games": games()}


def home(access: Access, view: PageQuery) -> Context:
    campaign = access.campaign
    coming = missions.visible_missions(access).filter(status__in=(Mission.Status.OPEN, Mission.Status.UNDER_WAY))
    coming = coming.exclude(Q(starts_at__lt=timezone.now() - timedelta(days=1)) & Q(status=Mission.Status.OPEN))
    first = coming.order_by("-status", F("starts_at").asc(nulls_last=True), "number")[:1]
    rival_clans = list(campaign.clans.filter(rival=True)) if access.is_gm else []
    growing = rivals.proposals(access, rival_clans) if access.is_gm else {}
    names = party.party_names(access)
    shown = numbered([each.id for each in names], view, SHEETS_A_PAGE)
    spare = own_characters(access.user, system=campaign.system).filter(table=None).values_list("pk", "name")[:50]
    return (
        frame(access)
        | shown
        | {
            "party": party.party_members(access, party_at(campaign.pk).filter(pk__in=shown["rows"])),
            "has_a_character": any(each.yours for each in names),
            "next_missions": missions.mission_views(access, list(first)),
            "news": lifecycle.list_news(access).part(0, 10),
            "spare": by_name(spare),
            "growing": [clan for clan in rival_clans if clan.pk in growing],
            "clock": {period: words for period, words in PERIODS.items() if period in party.clock_periods(access)},
        }
    )


def membership(access: Access) -> Context:
    held = [each for each in party.party_names(access) if each.yours] if access.is_gm else []
    invites = members.list_invites(access) if access.is_gm else []
    return frame(access) | {"members": members.list_members(access), "invites": invites, "held": held}


def award_list(access: Access, view: PageQuery) -> Context:
    return frame(access) | paged(awards.list_awards(access), view) | {"party": party.party_names(access)}


def rules(access: Access, typed: VersionedPatch[Any]) -> Context:
    """The address holds the changes being considered. They are tried on a few sheets, unless it says `everyone`."""
    chosen, impacts, errors, unchecked = access.campaign.house_rules, [], {}, 0
    changes = {name: text for name, text in typed.typed.items() if name != "everyone"}
    if access.is_gm and changes:
        rows = party_at(access.campaign.pk)
        if "everyone" not in typed.typed:
            ids = list(rows.values_list("pk", flat=True))
            rows, unchecked = rows.filter(pk__in=ids[:SHEETS_A_PAGE]), len(ids[SHEETS_A_PAGE:])
        try:
            chosen = house_rules.proposed(access, replace(typed, typed=changes))
            impacts = house_rules.impacts_on(access, chosen, rows)
        except Malformed as malformed:
            errors = malformed.errors
    return frame(access) | {
        "controls": controls(access.game.house_rules_model, chosen, access.ruleset),
        "changed": chosen != access.campaign.house_rules,
        "impacts": impacts,
        "unchecked": unchecked,
        "errors": errors,
    }


def brews(access: Access, view: PageQuery) -> Context:
    """`open` is the key of the entry being edited, or the kind being added."""
    entries, recipes = homebrew.list_homebrew(access), access.game.recipes
    editing = next((entry for entry in entries if entry.key == view.open), None)
    kind = editing.kind if editing else view.open
    context = frame(access) | {
        "entries": entries,
        "recipes": recipes,
        "editing": editing,
        "kind": kind,
        "controls": [],
    }
    if access.is_gm and kind in recipes:
        context["controls"] = controls(recipes[kind], editing.recipe if editing else None, access.ruleset)
    return context | {"users": homebrew.users_of_homebrew(access) if access.is_gm else {}}


def board(access: Access, view: PageQuery) -> Context:
    """`open` is the status whose column is turned to `page`. Missions that are over are listed latest first."""
    rows = list(missions.visible_missions(access).order_by("number").values_list("pk", "status"))
    columns = {}
    for status in Mission.Status.values:
        ids = [key for key, its_status in rows if its_status == status]
        if status in (Mission.Status.COMPLETED, Mission.Status.FAILED):
            ids.reverse()
        columns[status] = numbered(ids, view if view.open == status else PageQuery())
    shown = access.campaign.missions.filter(pk__in=[key for column in columns.values() for key in column["rows"]])
    posters = {each.id: each for each in missions.mission_views(access, list(shown))}
    return frame(access) | {"columns": columns, "posters": posters}


def one_mission(access: Access, mission: Mission) -> Context:
    shown = missions.read_mission(access, mission)
    foes = {group.npc for scene in shown.scenes.values() for group in scene.foes.values()}
    enemies = list(bestiary.npc_names(access.campaign.npcs.filter(pk__in=foes)))[:MOST_ENEMIES]
    award = mission.awards.select_related("author").order_by("created_at").last()
    return frame(access) | {
        "mission": shown,
        "party": party.party_names(access),
        "enemies": bestiary.npc_views(access, list(access.campaign.npcs.filter(pk__in=enemies))),
        "award": awards.award_view(award) if award else None,
        "handed_out": loot.handed_out(access, mission) if access.is_gm else {},
        "encounters": list_encounters(access).rows.filter(mission=mission).order_by("created_at")[:50],
    }


def mission_editor(access: Access, mission: Mission, view: PageQuery) -> Context:
    """`open` is the scene being edited."""
    rival_clans = access.campaign.clans.filter(rival=True).values_list("pk", "name")
    return frame(access) | {
        "id": mission.pk,
        "version": mission.version,
        "plan": plan_of(mission),
        "paid": missions.reward_is_paid(mission),
        "npcs": bestiary.npc_names(access.campaign.npcs.all()),
        "rivals": by_name(rival_clans),
        "open": view.open,
    }


def clan_list(access: Access) -> Context:
    return frame(access) | {
        "clans": clans.list_clans(access),
        "party": party.party_names(access),
        "disbanded": [
            bin.bin_item_view(item) for item in unbinning.disbanded_clans(access).order_by("-created_at")[:A_PAGE]
        ],
    }


def one_clan(access: Access, clan: Clan, view: PageQuery) -> Context:
    enlisted = {member.id for each in clans.list_clans(access) for member in each.members}
    recruits = [] if clan.rival else [each for each in party.party_names(access) if each.yours or access.is_gm]
    npcs = bestiary.npc_names(access.campaign.npcs.all()) if access.is_gm else {}
    names = {each.id: each.name for each in recruits} | npcs
    return (
        frame(access)
        | paged(treasury.list_clan_entries(access, clan), view)
        | {
            "clan": clans.read_clan(access, clan),
            "recruits": {str(key): name for key, name in names.items() if key not in enlisted},
            "growth": rivals.read_growth(access, clan) if access.is_gm else [],
        }
    )


def npc_list(access: Access, view: PageQuery) -> Context:
    shown = numbered(list(bestiary.npc_names(bestiary.visible_npcs(access))), view)
    reusable = bestiary.reusable_npcs(access).exclude(campaign=access.campaign).order_by("-created_at")
    elsewhere = (
        reusable.values_list("pk", Coalesce("character__name", "name"), "campaign__name")[:500] if access.is_gm else []
    )
    return (
        frame(access)
        | shown
        | {
            "npcs": bestiary.npc_views(access, list(access.campaign.npcs.filter(pk__in=shown["rows"]))),
            "kinds": {each.kind: each.name for each in bestiary.list_npc_kinds(access)},
            "elsewhere": by_name((key, f"{name} ({campaign})") for key, name, campaign in elsewhere),
        }
    )


def one_npc(access: Access, npc: Npc) -> Context:
    fields = (
        controls(bestiary.block_model(access, npc.kind), npc.block, access.ruleset, "block.") if access.is_gm else []
    )
    return frame(access) | {"npc": bestiary.read_npc(access, npc), "controls": fields}


def session_list(access: Access, view: PageQuery) -> Context:
    """`open` is the journal entry being edited."""
    past = sessions.list_sessions(access).part(0, 50)
    running = past.pop(0) if access.campaign.in_session else None
    return (
        frame(access)
        | paged(journal.list_journal(access), view)
        | {
            "running": running,
            "past": past,
            "party": party.party_names(access),
            "gains": gains.list_gains(access) if access.is_gm and running else [],
            "open": view.open,
        }
    )


def bin_contents(access: Access, view: PageQuery) -> Context:
    return frame(access) | paged(bin.list_bin(access), view)


def frame(access: Access) -> Context:
    running = access.campaign.encounters.filter(status=Encounter.Status.RUNNING).values_list("pk", "name")
    shared = {"access": access, "campaign": lifecycle.read_campaign(access), "game": access.game}
    return shared | {"fight": running.first() if access.campaign.in_encounter else None}


def paged(listing: Listing[Any], view: PageQuery) -> Context:
    rows = listing.part((view.page - 1) * A_PAGE, view.page * A_PAGE + 1)
    return {"rows": rows[:A_PAGE], "page_number": view.page, "has_more": len(rows) > A_PAGE}


def numbered(rows: Sequence[Any], view: PageQuery, size: int = A_PAGE) -> Context:
    """One page of a list that is cheap to sort whole, but costly to show. A page past the end gives the last."""
    page = Paginator(rows, size).get_page(view.page)
    return {"rows": list(page), "page": page}
