"""Setting an encounter up, from the bestiary or from a mission's scene."""

from typing import Any
from uuid import UUID

from campaigns.access import Access
from campaigns.bestiary.operations import BUILD, block_of, builds_of
from campaigns.encounters.numbering import names_for
from campaigns.encounters.opening import NpcCopy, OpenEncounter
from campaigns.encounters.reading import encounter_view
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.squares import position_at
from campaigns.encounters.stepping import stepping
from campaigns.encounters.turns import Place
from campaigns.encounters.unattended import after_the_foes
from campaigns.expeditions import running_sessions
from campaigns.maps.pictures import has_its_picture
from campaigns.missions.plans import Count, Scene, plan_of
from campaigns.missions.rosters import list_signups
from campaigns.models import Encounter, Mission, Npc
from campaigns.saving import delete, save
from campaigns.shapes import Ids
from questhall.http.errors import Conflict
from questhall.live.postponing import publishing_last
from rules.battle.battle import MOST_COMBATANTS
from rules.battle.laying import gather_at
from rules.battle.state import BeatenFoe, Side
from rules.character import Character
from rules.fields import Key, Model, Name, in_order
from rules.options import new_id
from rules.play.notation import roll_count
from rules.space.board import Board
from rules.space.layouts import layout_board
from rules.validation import Malformed
from rules.wording import times
from sheets.characters.shapes import Id
from sheets.characters.tables import lock_chosen, party_at
from sheets.play.operations import server_dice


class NewEncounter(Model):
    name: Name = ""
    """By default, the scene's."""
    mission: Id | None = None
    scene: Key | None = None
    """Its foes and allies are added, with their counts rolled."""
    after: Id | None = None
    """An ended encounter whose surviving allies come along. By default, the mission's latest."""
    characters: Ids | None = None
    """By default, the mission's roster, or those at the game session, or the whole party."""
    board: Board | None = None
    """It needs only a `width` and a `height`. Without one, the encounter is on the line.

    If that is all that it has, the scene's own map is used instead.
    """
    layout: Key | None = None
    """A ready layout, in place of `board` or the scene's map."""


class Reinforcement(Model):
    """An `npc` from the bestiary, one of the campaign's `character`s, or the allies left `after` an encounter."""

    npc: Id | None = None
    character: Id | None = None
    after: Id | None = None
    """An ended encounter. Its allies, as it left them, replace any allies here that are the same NPCs."""
    count: Count = "1"
    side: Side | None = None
    """By default, the foes for an NPC."""
    hidden: bool = False
    at: Place | None = None
    """On a board, they are put as near to this square as there is room."""


def create_encounter(access: Access, asked: NewEncounter) -> EncounterView:
    """Prepare an encounter, which players see once it starts."""
    mission, scene = _source(access, asked)
    name = asked.name.strip() or (scene.name if scene else "") or "Encounter"
    encounter = Encounter(campaign=access.campaign, name=name, mission=mission, scene=asked.scene or "")
    earlier = _earlier(access, asked.after, mission)
    save(encounter)
    with stepping(access, encounter) as opened:
        opened.summary, opened.battle.state.board = "Set up", _first_board(access, asked, scene)
        party = usual_party(access, mission) if asked.characters is None else asked.characters
        _add_heroes(opened, party, "party", "characters")
        carried = _carry_over(opened, OpenEncounter.of(access, earlier)) if earlier else set()
        npcs = {npc.pk: npc for npc in access.campaign.npcs.select_related("character")}
        sides: dict[Side, Any] = {"party": scene.allies, "foes": scene.foes} if scene else {}
        for side, groups in sides.items():
            for _, group in in_order(groups):
                if group.npc in npcs and not (side == "party" and group.npc in carried):
                    add_npcs(opened, npcs[group.npc], group.count, side)
    encounter.steps.all().delete()
    return encounter_view(opened)


def delete_encounter(access: Access, encounter: Encounter) -> None:
    """Put an encounter that isn't running in the bin. What it did to sheets stays."""
    if encounter.status == Encounter.Status.RUNNING:
        raise Conflict("End the encounter first.")
    delete(encounter)


def add_combatants(access: Access, encounter: Encounter, asked: Reinforcement) -> EncounterView:
    """Add a character, an earlier encounter's surviving allies, or NPCs in a number that may be rolled."""
    if [asked.npc, asked.character, asked.after].count(None) != 2:
        raise Malformed({"npc": "Choose an NPC, a character or an earlier encounter."})
    with stepping(access, encounter) as opened:
        before = set(opened.battle.members)
        if earlier := _earlier(access, asked.after, None):
            if not _carry_over(opened, OpenEncounter.of(access, earlier)):
                raise Conflict(f"No NPC fought beside the party in {earlier}.", field="after")
            opened.summary = f"Carried over the allies from {earlier}"
        elif asked.character:
            if str(asked.character) in opened.battle.members:
                raise Conflict("They are in this encounter already.", field="character")
            _add_heroes(opened, [asked.character], asked.side or "party", "character")
            opened.summary = f"Added {opened.name(str(asked.character))}"
        elif npc := access.campaign.npcs.select_related("character").filter(pk__in=[asked.npc]).first():
            count = add_npcs(opened, npc, asked.count, asked.side or "foes", hidden=asked.hidden)
            opened.summary = f"Added {times(str(npc), count)}"
        else:
            raise Malformed({"npc": "The bestiary has no such NPC."})
        for key in [key for key in opened.battle.state.units if key not in before] if asked.at else ():
            assert asked.at
            gather_at(opened.battle, key, position_at(opened.battle, key, asked.at, "at"))
    return encounter_view(opened)


@publishing_last()
def remove_combatant(access: Access, encounter: Encounter, combatant: str) -> EncounterView:
    """Remove a combatant. The turn moves on only if it was theirs. A foe that is down still counts for the spoils."""
    with stepping(access, encounter) as opened:
        opened.summary = f"Removed {opened.name(opened.find(combatant))}"
        battle, copy = opened.battle, opened.npcs.get(combatant)
        unit = battle.state.units[combatant]
        if battle.state.round and unit.side == "foes" and not unit.summoner and battle.health(combatant) <= 0:
            kind, block = (copy.kind, copy.block) if copy else (BUILD, {})
            character = battle[combatant].character.document()
            battle.state.beaten[combatant] = BeatenFoe(kind=kind, block=block, character=character)
        battle.remove(combatant)
    return after_the_foes(opened)


def _source(access: Access, asked: NewEncounter) -> tuple[Mission | None, Scene | None]:
    mission = access.campaign.missions.filter(pk__in=[asked.mission]).first()
    if mission is None and (asked.mission or asked.scene):
        raise Malformed({"mission": "This campaign has no such mission."})
    scene = plan_of(mission).scenes.get(asked.scene) if mission and asked.scene else None
    if asked.scene and scene is None:
        raise Malformed({"scene": "That mission has no such scene."})
    return mission, scene


def _first_board(access: Access, asked: NewEncounter, scene: Scene | None) -> Board | None:
    if asked.layout:
        return layout_board(asked.layout)
    if asked.board and scene and scene.board and asked.board.model_fields_set <= {"width", "height"}:
        # An archive may have had no room for its picture.
        return scene.board if has_its_picture(access.campaign.pk, scene.board) else scene.board.changed(picture=None)
    return asked.board and asked.board.changed(picture=None)


def _earlier(access: Access, after: UUID | None, mission: Mission | None) -> Encounter | None:
    ended = access.campaign.encounters.filter(status=Encounter.Status.ENDED)
    if after is None:
        return ended.filter(mission=mission).order_by("created_at").last() if mission else None
    if earlier := ended.filter(pk=after).first():
        return earlier
    raise Malformed({"after": "This campaign has no such ended encounter."})


def usual_party(access: Access, mission: Mission | None) -> list[UUID]:
    roster = (
        [place.character for place in list_signups(access, mission) if place.status == "confirmed"] if mission else []
    )
    running = list(running_sessions(access.campaign))
    own = [each for each in running if mission and each.mission_id == mission.pk]
    session = next(iter(own or (running if len(running) == 1 else [])), None)
    rows = party_at(access.campaign.pk)
    if roster or session:
        rows = rows.filter(pk__in=roster or (session.attendance if session else ()))
    return list(rows.values_list("pk", flat=True)[: MOST_COMBATANTS // 2])


def _add_heroes(opened: OpenEncounter, ids: list[UUID], side: Side, field: str) -> None:
    access = opened.access
    _check_room(opened, len(ids), field)
    heroes = lock_chosen(access.user, access.campaign.pk, ids, field)
    opened.check_weight([hero.seen for hero in heroes])
    opened.add_heroes(heroes, side)


def _carry_over(opened: OpenEncounter, earlier: OpenEncounter) -> set[UUID]:
    """Carry allies over. Return every NPC that was one, alive or not, so that a scene doesn't add it again."""
    fought = set(_allies(earlier).values())
    for key, npc in _allies(opened).items():
        if npc in fought:
            opened.battle.remove(key)
    for key in earlier.battle.state.in_order():
        # One who fled has survived too.
        survived = earlier.battle.state.units[key].side == "party" and earlier.battle.health(key) > 0
        if survived and (copy := earlier.npcs.get(key)) and key not in opened.battle.members:
            _check_room(opened, 1, "after")
            hidden = earlier.battle.state.units[key].hidden
            opened.add_npc(key, copy, earlier.battle[key].character, "party", hidden=hidden)
    return fought


def _allies(opened: OpenEncounter) -> dict[str, UUID]:
    """Map each ally in an encounter to the NPC that it is a copy of."""
    return {key: copy.npc for key, copy in opened.npcs.items() if opened.battle.state.units[key].side == "party"}


def add_npcs(opened: OpenEncounter, npc: Npc, dice: str, side: Side, *, hidden: bool = False) -> int:
    count = roll_count(dice, server_dice())
    _check_room(opened, count, "count")
    copy, character = npc_to_add(opened, npc)
    opened.check_weight([character] * count)
    for name in names_for(opened, str(npc), count, hidden=hidden):
        opened.add_npc(new_id(), copy, character.model_copy(update={"name": name}), side, hidden=hidden)
    return count


def npc_to_add(opened: OpenEncounter, npc: Npc) -> tuple[NpcCopy, Character]:
    access = opened.access
    built = builds_of(access, [npc]).get(npc.character_id)
    document = built.seen.document() if built else block_of(access, npc).character(access.ruleset)
    return NpcCopy(npc=npc.pk, kind=npc.kind, block=npc.block, character={}), access.game.parse(document)


def _check_room(opened: OpenEncounter, more: int, field: str) -> None:
    if len(opened.battle.members) + more > MOST_COMBATANTS:
        raise Malformed({field: f"An encounter can have {MOST_COMBATANTS} combatants at most."})
