"""NPCs, as free-form stat blocks or as full builds."""

from collections.abc import Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.dispatch import receiver
from django.utils import timezone
from pydantic import create_model

from campaigns.access import Access
from campaigns.bin.operations import bin_removed_entries
from campaigns.models import Npc
from campaigns.queries import MemberQuery
from campaigns.saving import assign, changing, check_room, delete, fields_of, save
from campaigns.shapes import GmOnly, Title, View, by_name
from campaigns.versions import VersionedPatch
from campaigns.visibility import visible_npcs
from questhall.databases.compiled_queries import IDS
from rules.collation import sort_key
from rules.controls import check_references
from rules.documents import Document
from rules.fields import Key, Model, Text
from rules.stat_blocks import Profile, StatBlock
from rules.validation import Malformed, parse
from rules.wording import listed
from sheets.characters.editing import edit_character
from sheets.characters.lifecycle import create_character
from sheets.characters.loading import OpenCharacter, lock_character, open_character
from sheets.characters.shapes import Id
from sheets.characters.storing import check_size, npc_renamed
from sheets.characters.tables import lock_all, open_all, release
from sheets.models import Character, Seat
from sheets.roles import Role

BUILD = "build"
NPCS_BY_ID = MemberQuery(lambda access: visible_npcs(access).filter(pk__in=IDS))
_NAMES = MemberQuery(lambda access: visible_npcs(access).values_list("pk", Coalesce("character__name", "name")))


class NpcFields(Model):
    name: Title
    description: Text = ""
    gm_notes: Text = ""
    revealed: bool = False
    """Whether players can look it up, stats and all."""
    block: Document = {}


class NewNpc(NpcFields):
    kind: Key = "stat-block"
    """One of the game's kinds of stat block, or `build` for a character made in the builder."""


class NpcToCopy(Model):
    npc: Id
    """From any campaign of this game in which you are a GM."""


class NpcView(View):
    id: UUID
    version: int
    name: str
    kind: str
    description: str
    gm_notes: GmOnly
    revealed: bool
    block: Document
    character: UUID | None
    """For a GM: the character behind a full build."""
    profile: Profile


class NpcKind(View):
    kind: str
    name: str
    takes: Document
    """The JSON Schema of its `block`."""


def list_npc_kinds(access: Access) -> list[NpcKind]:
    """List the kinds of NPC that this game has."""
    schemas = {kind: model.model_json_schema() for kind, model in access.game.stat_blocks.items()}
    return [NpcKind(kind=kind, name=name, takes=schemas.get(kind, {})) for kind, name in kind_names(access).items()]


def kind_names(access: Access) -> dict[str, str]:
    return {kind: model.noun for kind, model in access.game.stat_blocks.items()} | {BUILD: "Full build"}


def list_npcs(access: Access) -> list[NpcView]:
    """List the bestiary."""
    npcs = visible_npcs(access)
    return npc_views(access, list(npcs))


def create_npc(access: Access, asked: NewNpc) -> NpcView:
    """Add an NPC, hidden unless it says otherwise."""
    return add_npc(access, asked, {"name": asked.name})


def copy_npc(access: Access, asked: NpcToCopy) -> NpcView:
    """Copy an NPC into this bestiary, hidden."""
    source = reusable_npcs(access).filter(pk=asked.npc).first()
    if source is None:
        raise Malformed({"npc": "No campaign of this game that you run has that NPC."})
    built = open_character(access.user, source.character_id).seen.document() if source.character_id else {}
    fields = fields_of(source, NewNpc) | {"name": str(source), "revealed": False}
    return add_npc(access, parse(NewNpc, fields), built | {"play": {}})


def read_npc(access: Access, npc: Npc) -> NpcView:
    """Read an NPC."""
    return npc_views(access, [npc])[0]


def change_npc(access: Access, npc: Npc, patch: VersionedPatch[NpcFields]) -> NpcView:
    """Change or reveal an NPC, with a merge patch."""
    npc.name = str(npc)
    model = _with_block(block_model(access, npc.kind))
    fields = patch.merged(npc, model, lambda row: fields_of(row, NpcFields))
    bin_removed_entries(npc, parse(model, fields_of(npc, NpcFields)), fields)
    _write(access, npc, fields)
    if npc.character and npc.character.name != npc.name:
        npc.character = edit_character(lock_character(access.user, npc.character.pk), {"name": npc.name}).row
    return read_npc(access, npc)


@receiver(npc_renamed)
def follow_rename(row: Character, **signal: Any) -> None:
    """Renaming a full build in the builder makes a new version of its NPC, so that a stale edit can't undo it."""
    for npc in Npc.objects.filter(character=row).exclude(name=row.name):
        npc.name = row.name
        save(npc)


def delete_npc(access: Access, npc: Npc) -> None:
    """Put an NPC in the bin.

    A full build's character goes to its maker's bin too.
    """
    kept = {}
    for opened in lock_all(access.user, Character.objects.filter(pk__in=[npc.character_id])):
        opened.row.binned_at = timezone.now()
        row = release(opened, "Removed from the bestiary").row
        # Its maker may take it out of their own bin, so the NPC keeps a copy.
        kept = {"character": str(row.pk), "version": row.version, "build": opened.content.document()}
    npc.name, npc.character = str(npc), None
    delete(npc, **kept)


def npc_names(access: Access) -> dict[UUID, str]:
    """Map the id of each NPC that this member may see to its name, in the order of a pick-list."""
    return by_name(_NAMES.all(access))


def reusable_npcs(access: Access) -> QuerySet[Npc]:
    seats = Seat.objects.filter(user=access.user, role=Seat.Role.GM, table__system=access.campaign.system)
    return Npc.objects.filter(campaign__in=seats.values("table"))


def block_model(access: Access, kind: str) -> type[Model]:
    if kind != BUILD and kind not in access.game.stat_blocks:
        raise Malformed({"kind": f"Must be {listed([*access.game.stat_blocks, BUILD], 'or')}."})
    return access.game.stat_blocks.get(kind, Model)


def block_of(access: Access, npc: Npc) -> StatBlock:
    return parse(access.game.stat_blocks[npc.kind], npc.block)


def builds_of(access: Access, npcs: Sequence[Npc]) -> dict[UUID | None, OpenCharacter]:
    """Open the NPCs that are full builds, by character id."""
    if not (ids := [npc.character_id for npc in npcs if npc.character_id]):
        return {}
    return {opened.row.pk: opened for opened in open_all(access.user, Role.GM, Character.objects.filter(pk__in=ids))}


def npc_views(access: Access, npcs: Sequence[Npc]) -> list[NpcView]:
    """Show these NPCs as the user may see them, in order of name."""
    builds, views = builds_of(access, npcs), []
    for npc in npcs:
        shown: dict[str, Any] = {"gm_notes": npc.gm_notes if access.is_gm else None}
        shown["version"] = npc.version_seen(by_gm=access.is_gm)
        shown["character"] = npc.character_id if access.is_gm else None
        if built := builds.get(npc.character_id):
            shown |= {"name": built.row.name, "profile": access.game.profile(built.seen, built.ruleset, built.sheet)}
        else:
            shown["profile"] = block_of(access, npc).profile(access.ruleset)
        views.append(NpcView.model_validate(vars(npc) | shown))
    return sorted(views, key=lambda view: (sort_key(view.name), view.id))


def add_npc(access: Access, asked: NewNpc, character: Document) -> NpcView:
    check_room(access.campaign.npcs.all(), "NPCs")
    fields = parse(_with_block(block_model(access, asked.kind)), asked.model_dump(exclude={"kind"}))
    npc = Npc(campaign=access.campaign, kind=asked.kind)
    if asked.kind == BUILD:
        opened, _ = create_character(access.user, access.game, character, table_id=access.campaign.pk, is_npc=True)
        npc.character = opened.row
    _write(access, npc, fields)
    return read_npc(access, npc)


def _write(access: Access, npc: Npc, fields: Any) -> None:
    check_references(fields.block, access.ruleset, "block.")
    with changing(npc):
        assign(npc, fields)
        check_size(npc.block, "A stat block")


@cache
def _with_block(block: type[Model]) -> type[NpcFields]:
    return create_model("NpcFields", __base__=NpcFields, block=(block, block()))
