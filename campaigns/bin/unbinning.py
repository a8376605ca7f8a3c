"""Bringing things back from the bin, into a campaign that has moved on since."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.access import NOTHING_HERE, Access
from campaigns.bestiary import operations as bestiary
from campaigns.bin.operations import BinItemView, bin_item_view, in_bin, take_from_bin
from campaigns.clans import operations as clans
from campaigns.clans.members import current_members
from campaigns.homebrew import operations as homebrew
from campaigns.links.naming import places_of
from campaigns.missions import operations as missions
from campaigns.missions.plans import plan_of
from campaigns.missions.rosters import STILL_HERE
from campaigns.models import (
    BinItem,
    Binnable,
    Clan,
    ClanMember,
    Encounter,
    JournalEntry,
    Mission,
    Npc,
    Page,
    Pin,
    WorldMap,
)
from campaigns.saving import changing, check_room
from campaigns.sessions import journal
from campaigns.versions import VersionedPatch
from campaigns.world import branches
from campaigns.world import operations as world
from campaigns.world.shapes import PageView
from campaigns.world_maps import operations as world_maps
from campaigns.world_maps import pins
from campaigns.world_maps import storing as map_storing
from campaigns.world_maps.shapes import MOST_MAPS, PinView, WorldMapView
from questhall.http.errors import Conflict, NotFound
from rules.documents import Document, differences, patch_at, value_at
from rules.fields import unused_key
from rules.homebrew import mentioned
from sheets.characters.lifecycle import create_character
from sheets.characters.storing import Record, store
from sheets.characters.tables import lock_all
from sheets.models import Character, Revision, Seat


def unbin_item(access: Access, item: BinItem) -> BinItemView:
    """Bring back anything that the bin lists."""
    shown = bin_item_view(item)
    if item.type in BINNABLE:
        _unbin(access, BINNABLE[item.type].with_binned.get(pk=item.pk))
    elif not in_bin(access).filter(pk=item.pk).delete()[0]:
        raise NotFound(NOTHING_HERE)
    elif item.type == "homebrew":
        _put_homebrew_back(access, item)
    else:
        _put_entry_back(access, item)
    return shown


def unbin_mission(access: Access, mission: Mission) -> missions.MissionView:
    """Bring a mission back from the bin, with its sign-ups.

    If its number has been taken, it gets the next one.
    """
    _unbin(access, mission)
    return missions.read_mission(access, mission)


def unbin_npc(access: Access, npc: Npc) -> bestiary.NpcView:
    """Bring an NPC back from the bin, into its scenes and its clan."""
    _unbin(access, npc)
    return bestiary.read_npc(access, npc)


def unbin_clan(access: Access, clan: Clan) -> clans.ClanView:
    """Bring a clan that you led back from the bin, with its treasury and its record.

    Members who have joined another clan stay there.
    """
    if clan.binned_at is None:
        clans.require_leader(access, clan)
    elif not access.is_gm and not disbanded_clans(access).filter(pk=clan.pk).exists():
        raise NotFound(NOTHING_HERE)
    _unbin(access, clan)
    return clans.read_clan(access, clan)


def unbin_journal_entry(access: Access, entry: JournalEntry) -> journal.JournalView:
    """Bring a journal entry back from the bin."""
    _unbin(access, entry)
    return journal.read_journal_entry(access, entry)


def unbin_page(access: Access, page: Page) -> PageView:
    """Bring a page back from the bin, as a GM or as the author who deleted it."""
    if page.binned_at and not access.is_gm and not deleted_pages(access).filter(pk=page.pk).exists():
        raise NotFound(NOTHING_HERE)
    _unbin(access, page)
    return world.read_page(access, page)


def unbin_world_map(access: Access, world_map: WorldMap) -> WorldMapView:
    """Bring a map back from the bin, with its pins and those that lead to it."""
    _unbin(access, world_map)
    return world_maps.read_world_map(access, world_map)


def unbin_pin(access: Access, pin: Pin) -> PinView:
    """Bring a pin back from the bin."""
    pins.check_can_stand(pin)
    _unbin(access, pin)
    return pins.read_pin(access, pin)


def deleted_pages(access: Access) -> QuerySet[BinItem]:
    """Find the binned pages that the user deleted."""
    return in_bin(access).filter(type=Page.type_name(), contents__by=str(access.user.pk))


def disbanded_clans(access: Access) -> QuerySet[BinItem]:
    """Find the binned clans that the user led, and has not left for another."""
    own = Q(character__owner=access.user, character__table=access.campaign.pk)
    led = ClanMember.with_binned.filter(STILL_HERE, own, leader=True).exclude(_in_a_clan(access))
    return in_bin(access).filter(pk__in=led.values("clan"))


def _unbin(access: Access, part: Binnable) -> None:
    """Bring a part back from the bin, unless it is back already."""
    if part.binned_at is None:
        return
    item = in_bin(access).filter(pk=part.pk).first()
    if item is None:
        raise NotFound(NOTHING_HERE)
    if make_fit := MAKE_FIT.get(type(part)):
        make_fit(access, part, item.contents)
    with _changing(access, part):
        take_from_bin(part, item)


def _changing(access: Access, part: Binnable) -> AbstractContextManager[None]:
    """Each kind of part is stored, and its readers told, in the way that its own subject does it."""
    if isinstance(part, Page):
        return branches.coming_back(access, part)
    return map_storing.changing(access, part) if isinstance(part, WorldMap | Pin) else changing(part)


def _fit_mission(access: Access, mission: Mission, kept: Document) -> None:
    check_room(access.campaign.missions.all(), "missions", missions.MAX_MISSIONS)
    _unbin_homebrew_in(access, mission.plan)
    if access.campaign.missions.filter(number=mission.number).exists():
        mission.number = missions.next_number(access)


def _fit_npc(access: Access, npc: Npc, kept: Document) -> None:
    check_room(access.campaign.npcs.all(), "NPCs")
    _unbin_homebrew_in(access, kept.get("build", npc.block))
    if npc.kind == bestiary.BUILD:
        npc.character = _build_again(access, kept)
    led = current_members(access).filter(leader=True).values("clan")
    ClanMember.with_binned.filter(npc=npc, clan__in=led).update(leader=False)


def _fit_clan(access: Access, clan: Clan, kept: Document) -> None:
    clans.check_room_for_clan(access, rival=clan.rival)
    ClanMember.with_binned.filter(_in_a_clan(access), clan=clan).delete()


def _fit_encounter(access: Access, encounter: Encounter, kept: Document) -> None:
    _unbin_homebrew_in(access, encounter.npcs)


def _fit_page(access: Access, page: Page, kept: Document) -> None:
    """Its parent may have been moved under one of the pages that come back under it."""
    held = in_bin(access).filter(holder=page.pk).values_list("contents", flat=True)
    returning = {key for each in (kept, *held) for keys in each["links"].values() for key in keys}
    if page.parent_id and returning & set(map(str, places_of({page.parent_id}))):
        page.parent = None


def _fit_world_map(access: Access, world_map: WorldMap, kept: Document) -> None:
    check_room(access.campaign.worldmaps.all(), "maps", MOST_MAPS)


def _fit_pin(access: Access, pin: Pin, kept: Document) -> None:
    pins.check_can_stand(pin)
    pins.check_room_for_pin(access, pin.world_map)


def _in_a_clan(access: Access) -> Q:
    members = current_members(access)
    characters, npcs = members.exclude(character=None).values("character"), members.exclude(npc=None).values("npc")
    return Q(character__in=characters) | Q(npc__in=npcs)


def _build_again(access: Access, kept: Document) -> Character:
    """Bring an NPC's character back from its GM's bin or, if it is gone, make a copy of it as it was."""
    gms = access.campaign.seats.filter(role=Seat.Role.GM).values("user")
    rows = Character.objects.filter(pk=kept["character"], version=kept["version"], owner__in=gms)
    for binned in lock_all(access.user, rows):
        binned.row.binned_at, binned.row.is_npc = None, True
        back = replace(binned, table=access.campaign, content=binned.parse(kept["build"]))
        return store(back, Record(Revision.Kind.UNBIN), list(differences(binned.state, back.state))).row
    return create_character(access.user, access.game, kept["build"], table_id=access.campaign.pk, is_npc=True)[0].row


def _put_entry_back(access: Access, item: BinItem) -> None:
    """Put a scene or list entry back by an ordinary edit, beside whatever has taken its place."""
    (*within, key), entry = item.contents["path"], item.contents["entry"]

    def edit(document: Document) -> VersionedPatch[Any]:
        siblings = value_at(document, tuple(within))
        if siblings is None:
            raise Conflict("Bring back the scene that it was in first.")
        _unbin_homebrew_in(access, entry)
        return VersionedPatch(patch_at((*within, unused_key(key, siblings) if key in siblings else key), entry), {})

    if mission := access.campaign.missions.filter(pk__in=[item.holder]).first():
        missions.put_back(access, mission, edit(plan_of(mission).document()))
    elif npc := access.campaign.npcs.filter(pk__in=[item.holder]).first():
        bestiary.change_npc(access, npc, edit({"block": bestiary.block_of(access, npc).document()}))
    else:
        raise Conflict("Bring back the mission or NPC that it was in first.")


def _unbin_homebrew_in(access: Access, document: Document) -> None:
    """Homebrew can be deleted once all that uses it is in the bin, and then it comes back with them."""
    binned = homebrew.binned_homebrew(access)
    for key in sorted(binned.keys() & mentioned(document)):
        if item := access.campaign.binitems.filter(pk=binned[key]).first():
            item.delete()
            _put_homebrew_back(access, item)


def _put_homebrew_back(access: Access, item: BinItem) -> None:
    _unbin_homebrew_in(access, item.contents["entry"])
    homebrew.put_back(access, item.contents["kind"], item.contents["key"], item.contents["entry"])


BINNABLE: dict[str, type[Binnable]] = {model.type_name(): model for model in Binnable.__subclasses__()}
MAKE_FIT: dict[type[Binnable], Callable[[Access, Any, Document], None]] = {
    Mission: _fit_mission,
    Npc: _fit_npc,
    Clan: _fit_clan,
    Encounter: _fit_encounter,
    Page: _fit_page,
    WorldMap: _fit_world_map,
    Pin: _fit_pin,
}
"""What has to be checked or changed before each kind of part fits into its campaign again."""
