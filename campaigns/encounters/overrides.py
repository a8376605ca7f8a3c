"""A GM's hand on any number in an encounter."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from pydantic import Field, create_model

from campaigns.access import Access
from campaigns.bestiary.operations import block_model
from campaigns.encounters.moments import BarePress, Press, count_press
from campaigns.encounters.numbering import number_next, put_hidden_last
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.squares import column, coordinates, position_at
from campaigns.encounters.stepping import stepping
from campaigns.encounters.turns import MOST_STANDING_DEFENCES, Place
from campaigns.encounters.unattended import after_the_foes
from campaigns.models import Encounter
from campaigns.shapes import Title
from questhall.http.errors import AgainstRules, Conflict
from questhall.http.patches import Patch
from questhall.live.postponing import publishing_last
from rules.battle.battle import LogEntry
from rules.battle.state import Side, StandingOrder
from rules.controls import check_references
from rules.documents import Document, Path, differences, dotted, leaves, split, with_values
from rules.fields import Amount, Key, Keyed, Model, Name, Number
from rules.play.actions import Intent
from rules.play.playbook import act
from rules.schema import bare, type_at
from rules.stat_blocks import StatBlock, Temperament
from rules.validation import Malformed, parse
from rules.wording import listed
from sheets.play.operations import server_dice
from sheets.roles import Role

PLAYERS_FIELDS = {"auto_defend", "standing_order", "standing_defences"}
UNIT_FIELDS = {"name", "side", "position", "initiative", "hidden", "acts", "fled", "temperament", *PLAYERS_FIELDS}
FIELD_WORDS = {
    "at": "square",
    "hidden": "whether they are hidden",
    "auto_defend": "how they defend",
    "standing_order": "standing order",
    "standing_defences": "standing defences",
    "block": "stat block",
    "fled": "whether they have fled",
}


class CombatantChange(Model):
    """A GM's change to a combatant. A player can set only how theirs defends, and its standing order."""

    name: Title
    side: Side = "foes"
    team: Name = ""
    """Only those of one team are allies. Without one, it is the side."""
    position: Number = 1
    at: Place | None = None
    """A square on the board. It is put there whatever lies between."""
    initiative: Number = 0
    hidden: bool = False
    auto_defend: bool = False
    """Always make the usual defence, without being asked."""
    standing_defences: Annotated[list[Key], Field(max_length=MOST_STANDING_DEFENCES)] = []
    """The values of defences. The first that is open is made without asking."""
    standing_order: StandingOrder = "end_turn"
    """What is done with its turn if the time runs out. With `fight`, the tactic plays it."""
    fled: bool = False
    temperament: Temperament | None = None
    """How it fights when its turn plays itself."""
    acts: Keyed[Amount] = {}
    play: Document = {}
    """Pools and statuses, as on a character."""
    block: Document = {}
    """For an NPC: its stat block, in this encounter only."""


class Damage(Press):
    amount: Number
    """Below zero, it heals."""


@publishing_last()
def change_combatant(
    access: Access, encounter: Encounter, combatant: str, patch: Patch[CombatantChange]
) -> EncounterView:
    """Override any of a combatant's numbers, or hide it, with a merge patch.

    In JSON, null resets a field. In a form, a number or a name that is left blank stays as it is.
    """
    with stepping(access, encounter) as opened:
        opened.require_control(combatant)
        unit, copy = opened.battle.state.units[combatant], opened.npcs.get(combatant)
        character = opened.battle[combatant].character
        model = _shaped(
            type_at(access.game.character_model, ("play",)), block_model(access, copy.kind) if copy else Model
        )
        patch = replace(patch, typed={name: text for name, text in patch.typed.items() if _counts(model, name, text)})
        paths = [path for path, _ in leaves(patch.document(model))]
        if any(path[0] not in PLAYERS_FIELDS for path in paths):
            access.role.require(Role.GM, "override that")
        current = unit.model_dump(include=UNIT_FIELDS, exclude_none=True) | {
            "team": unit.team or "",
            "position": column(opened.battle, unit.position),
            "at": coordinates(opened.battle, unit.position),
            "hidden": unit.hidden and not unit.in_fog,
            "play": character.play.document(),
            "block": copy.block if copy else {},
        }
        changed = dict.fromkeys(_in_words(opened, combatant, path) for path in paths)
        opened.summary = f"Changed {unit.name}: {listed(list(changed))}"
        _apply(opened, combatant, patch.onto(model, current))
    return after_the_foes(opened)


@publishing_last()
def deal_damage(access: Access, encounter: Encounter, combatant: str, asked: Damage) -> EncounterView:
    """Deal damage that has got past every defence, or heal."""
    with stepping(access, encounter) as opened:
        battle, intent = (
            opened.battle,
            Intent(action=f"pool.{access.playbook.health}", numbers={"amount": -asked.amount}),
        )
        count_press(opened, opened.find(combatant), asked, "damaged")
        changes = act(battle.rules.playbook, [battle[combatant]], intent, server_dice(), battle.battlefield())
        if asked.amount <= 0:
            changes.report.title = changes.public_report.title = "Healed"
        battle.apply(changes, LogEntry(combatant, changes.report, changes.public_report))
        battle.resume()
    return after_the_foes(opened)


@publishing_last()
def reroll_initiative(access: Access, encounter: Encounter, combatant: str, asked: BarePress) -> EncounterView:
    """Roll a combatant's initiative again. Nobody gains or loses a turn this round."""
    with stepping(access, encounter) as opened:
        opened.summary = f"Rolled {opened.name(opened.find(combatant))}'s initiative again"
        count_press(opened, combatant, asked, "rerolled")
        opened.battle.roll_initiative(combatant)
    return after_the_foes(opened)


def _counts(model: type[Model], name: str, text: str) -> bool:
    """Say whether a typed field is a change. An emptied one isn't, except a status's rounds, which can be endless."""
    path = split(name)
    needs_value = path[:2] != ("play", "statuses") and (
        bare(type_at(model, path)) is int or name in UNIT_FIELDS - {"temperament", "standing_defences"}
    )
    return bool(text.strip()) or not needs_value


def _in_words(opened: OpenEncounter, key: str, path: Path) -> str:
    if path[0] != "play":
        return FIELD_WORDS.get(path[0], path[0])
    pool = opened.battle[key].sheet.pools.get(dotted(path[1:]))
    if pool:
        return pool.label
    return "statuses" if path[1:2] == ("statuses",) else "their state"


def _apply(opened: OpenEncounter, key: str, asked: Any) -> None:
    access, battle = opened.access, opened.battle
    unit, copy = battle.state.units[key], opened.npcs.get(key)
    _check(opened, key, asked)
    temperament = asked.temperament
    document = battle[key].character.document() | {"name": asked.name, "play": asked.play.document()}
    if copy and isinstance(asked.block, StatBlock) and asked.block.document() != copy.block:
        check_references(asked.block, access.ruleset, "block.")
        # Only what the change alters, so that spent ammunition stays spent.
        old, new = (each.character(access.ruleset) for each in (parse(type(asked.block), copy.block), asked.block))
        old, new = (access.game.parse(each).document() for each in (old, new))
        document = with_values(document, ((change.path, change.after) for change in differences(old, new)))
        if asked.block.temperament != opened.temperament(copy):
            temperament = asked.block.temperament
        copy = opened.npcs[key] = copy.model_copy(update={"block": asked.block.document()})
    _put(opened, key, asked)
    _join(opened, key, asked.side, asked.team.strip())
    for name in UNIT_FIELDS - {"hidden", "position", "side"}:
        setattr(unit, name, getattr(asked, name))
    unit.temperament = temperament
    battle.load(key, access.game.parse(document), opened.rules_of(copy) if copy else battle.members[key].ruleset)
    unit.in_fog = None if asked.hidden else unit.in_fog
    hidden = asked.hidden or bool(unit.in_fog)
    if unit.hidden and not hidden:
        number_next(opened, key)
    was_hidden, unit.hidden = unit.hidden, hidden
    if unit.hidden and not was_hidden:
        put_hidden_last(opened)
    if unit.hidden and battle.state.turn == key:
        battle.end_turn()
    battle.resume()


def _put(opened: OpenEncounter, key: str, asked: Any) -> None:
    battle, unit = opened.battle, opened.battle.state.units[key]
    field = "position" if asked.at in (None, coordinates(battle, unit.position)) else "at"
    position = position_at(battle, key, getattr(asked, field), field)
    if position == unit.position:
        return
    if position in battle.grid.solid:
        raise AgainstRules(f"{battle.grid.name(position)} is a wall.", problems=[])
    if other := battle.battlefield().bodies().get(position):
        raise AgainstRules(f"{opened.name(other)} is standing there.", problems=[])
    unit.position, unit.trail = position, None


def _join(opened: OpenEncounter, key: str, side: Side, team: str) -> None:
    """Keep every team on one side, so that who has won is never in doubt."""
    units, unit = opened.battle.state.units, opened.battle.state.units[key]
    if team == (unit.team or "") and side != unit.side:
        team = ""
    sides: dict[str, Side] = {each.team_name: each.side for other, each in units.items() if other != key}
    sides["party"], sides["foes"] = "party", "foes"
    unit.side = sides.get(team, side)
    unit.team = None if team in ("", "party", "foes") else team


def _check(opened: OpenEncounter, key: str, asked: Any) -> None:
    battle = opened.battle
    if key not in opened.npcs and (asked.hidden or asked.name != opened.name(key)):
        raise Conflict("Only an NPC can be hidden or renamed here.")
    unit = battle.state.units[key]
    if (asked.hidden and not unit.hidden) or (asked.fled and not unit.fled):
        opened.require_nothing_waiting()
    before = battle[key].character.play.statuses
    for status_id, active in asked.play.statuses.items():
        if status_id not in before and active.status not in opened.access.playbook.statuses:
            raise Malformed({f"play.statuses.{status_id}.status": f"There is no status “{active.status}”."})


@cache
def _shaped(play: type[Model], block: type[Model]) -> type[CombatantChange]:
    return create_model("CombatantChange", __base__=CombatantChange, play=(play, play()), block=(block, block()))
