"""An encounter as one role sees it."""

from typing import Any

from campaigns.access import Access
from campaigns.encounters.moments import moment_of
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.shapes import (
    AwaitedDefence,
    BoardView,
    CombatantView,
    Condition,
    DeclaredView,
    DefenceChoice,
    EncounterSummary,
    EncounterView,
    HazardView,
    JudgementChoice,
    JudgementView,
    PictureView,
    PoolView,
    StatusView,
)
from campaigns.encounters.squares import column, coordinates
from campaigns.maps.fogging import picture_version
from campaigns.models import Encounter
from questhall.http.paging import Listing
from rules.battle.actions import Plan
from rules.battle.state import Judgement
from rules.character import ActiveStatus
from rules.checkpoints import TooMuchWork, time_limit
from rules.documents import Document
from rules.fields import in_order
from rules.play.playbook import NotNow
from rules.space.board import Board
from rules.space.fog import without_the_unseen
from rules.validation import Malformed

ODDS_SECONDS = 0.75
"""For all the odds in one reply. Those that would take longer are left out."""


def list_encounters(access: Access) -> Listing[EncounterSummary]:
    """List the encounters, newest first."""
    rows = access.campaign.encounters.defer("state", "npcs")
    rows = rows if access.is_gm else rows.exclude(status=Encounter.Status.PREPARING)
    return Listing(rows, "-created_at", lambda page: [EncounterSummary.model_validate(row) for row in page])


def read_encounter(access: Access, encounter: Encounter) -> EncounterView:
    """Read an encounter."""
    return encounter_view(OpenEncounter.of(access, encounter))


def encounter_view(opened: OpenEncounter) -> EncounterView:
    battle, row = opened.battle, opened.row
    combatants = [_combatant(opened, key) for key in battle.state.in_order() if opened.sees(key)]
    standing = {each.team: each.side for each in combatants if each.condition != "down" and not each.fled}
    board = battle.state.board
    is_exploring = board and board.fog != "off" and len({each.team for each in combatants}) == 1
    mission = row.mission if row.mission and (opened.access.is_gm or not row.mission.is_secret) else None
    return EncounterView(
        **dict(EncounterSummary.model_validate(row)),
        mission=mission.pk if mission else None,
        auto_foes=row.auto_foes,
        turn_limit=row.turn_limit,
        deadline=row.deadline,
        round=battle.state.round,
        turn=battle.state.turn,
        moment=moment_of(opened),
        length=battle.grid.width,
        unit=battle.step_word,
        board=board and _board(opened, board if opened.access.is_gm else without_the_unseen(board)),
        combatants=combatants,
        declared=_declared(opened),
        judgements=[_judgement(each) for each in battle.state.judgements if opened.access.is_gm],
        hazards=[
            HazardView(name=each.name, owner=each.owner, **_place(opened, each.position))
            for _, each in sorted(battle.state.hazards.items())
            if opened.sees(each.owner) and opened.sees_square(each.position)
        ],
        winner=next(iter(standing.values()))
        if len(standing) == 1 and battle.state.round and not is_exploring
        else None,
    )


def in_sight(opened: OpenEncounter) -> object:
    """Gather all that any player can see of the fight, to compare before and after a change."""
    state, units = opened.battle.state, []
    for key in state.in_order():
        unit, copy = state.units[key], opened.npcs.get(key)
        seen: list[object] = [key, unit.name, unit.side, unit.team, unit.position, unit.fled, _condition(opened, key)]
        seen.append(_statuses(opened, key))
        if opened.is_public(key):
            seen += [
                unit.initiative,
                dict(unit.acts),
                unit.auto_defend,
                unit.standing_order,
                [*unit.standing_defences],
                opened.battle[key].character,
            ]
            seen.append(copy.block if copy else moment_of(opened, key))
        if not unit.hidden:
            units.append(seen)
    hazards = {key: hazard for key, hazard in state.hazards.items() if not state.units[hazard.owner].hidden}
    hazards = {key: each for key, each in hazards.items() if not state.board or state.board.is_revealed(each.position)}
    board = state.board and without_the_unseen(state.board)
    return opened.row.status, state.round, state.turn, state.declared, units, hazards, board


def odds_in_time(plan: Plan, target: str | None, defence: str = "") -> Document | None:
    """Work out an action's odds, or return None if it has none or the time limit ran out."""
    try:
        odds = plan.odds(target, defence) if target else plan.action.odds(plan.answers())
    except TooMuchWork:
        return None
    return odds.document() if odds else None


def _board(opened: OpenEncounter, board: Board) -> BoardView:
    picture = None
    if board.picture:
        version = picture_version(board, for_gm=opened.access.is_gm)
        url = f"/api/v1/encounters/{opened.row.pk}/board/map/?v={version}"
        picture = PictureView(url=url, **board.picture.model_dump(exclude={"digest"}))
    fields: dict[str, Any] = {name: getattr(board, name) for name in Board.model_fields} | {"picture": picture}
    return BoardView.model_construct(**fields)


def _place(opened: OpenEncounter, position: int) -> dict[str, Any]:
    battle = opened.battle
    return {"position": column(battle, position), "at": battle.state.board and coordinates(battle, position)}


def _combatant(opened: OpenEncounter, key: str) -> CombatantView:
    unit, fighter, known = opened.battle.state.units[key], opened.battle[key], opened.knows(key)
    pools = {
        name: PoolView(label=pool.label, current=pool.current, maximum=pool.maximum.value)
        for name, pool in fighter.sheet.pools.items()
    }
    return CombatantView(
        id=key,
        name=unit.name,
        side=unit.side,
        team=unit.team_name,
        **_place(opened, unit.position),
        trail=[coordinates(opened.battle, each) for each in unit.trail or () if opened.sees_square(each)],
        character=opened.heroes[key].row.pk if key in opened.heroes else None,
        yours=opened.owns(key),
        hidden=unit.hidden and not unit.in_fog,
        in_fog=bool(unit.in_fog),
        fled=unit.fled,
        summoner=unit.summoner if unit.summoner and opened.sees(unit.summoner) else None,
        temperament=unit.temperament if opened.access.is_gm else None,
        condition=_condition(opened, key),
        statuses=_statuses(opened, key),
        moment=moment_of(opened, key) if opened.plays(key) else None,
        initiative=unit.initiative if known else None,
        pools=pools if known else {},
        acts=unit.acts if known else {},
        auto_defend=unit.auto_defend if known else None,
        standing_order=unit.standing_order if opened.plays(key) else None,
        standing_defences=unit.standing_defences if opened.plays(key) else [],
    )


def _statuses(opened: OpenEncounter, key: str) -> dict[str, StatusView]:
    return {
        status_id: StatusView(
            status=active.status,
            name=opened.battle.rules.playbook.status_title(active),
            rounds=active.rounds,
            ends=_ends(opened, key, active),
        )
        for status_id, active in in_order(opened.battle[key].character.play.statuses)
    }


def _ends(opened: OpenEncounter, bearer: str, active: ActiveStatus) -> str:
    until, units = active.until, opened.battle.state.units
    if active.rounds is None:
        return ""
    # Any other words would give away that someone is hidden.
    if until is None or until.turn_of not in units or (units[until.turn_of].hidden and not opened.access.is_gm):
        return f"at the {opened.battle.rules.counted_at(active)} of {opened.name(bearer)}'s turn"
    return f"at the {until.edge} of {opened.name(until.turn_of)}'s {'next ' if until.under_way else ''}turn"


def _judgement(judgement: Judgement) -> JudgementView:
    choices = [JudgementChoice(value=value, label=label) for value, label in judgement.choices]
    return JudgementView(**judgement.model_dump(exclude={"key", "details", "choices"}), choices=choices)


def _condition(opened: OpenEncounter, key: str) -> Condition:
    pool = opened.battle[key].sheet.pools[opened.access.playbook.health]
    health, full = pool.current, pool.maximum.value
    if health <= 0:
        return "down"
    if health >= full:
        return "unhurt"
    return "hurt" if 2 * health > full else "badly_hurt"


def _declared(opened: OpenEncounter) -> DeclaredView | None:
    declared = opened.battle.state.declared
    if declared is None or not opened.sees(declared.actor):
        return None
    try:
        plan = Plan.declared(opened.battle, declared)
    except (Malformed, NotNow):
        # Its sheet has changed meanwhile. The next answer calls it off.
        plan = None
    with time_limit(ODDS_SECONDS):
        waiting = [
            AwaitedDefence(combatant=key, name=opened.name(key), choices=_choices(opened, plan, key))
            for key in declared.waiting
            if opened.sees(key)
        ]
    action = plan.action.name if plan else "something that can't be done any more"
    waits_for_gm = any(each.before_roll for each in opened.battle.state.judgements)
    return DeclaredView(
        actor=declared.actor,
        name=opened.name(declared.actor),
        action=action,
        waiting=waiting,
        waits_for_gm=waits_for_gm,
    )


def _choices(opened: OpenEncounter, plan: Plan | None, target: str) -> list[DefenceChoice]:
    if not opened.plays(target):
        return []
    prompt = plan.defence(target) if plan else None
    if plan is None or prompt is None:
        return [DefenceChoice(value="none", label="Go on", odds=None)]
    odds = {each.value: odds_in_time(plan, target, each.value) for each in prompt.choices if opened.knows(plan.actor)}
    return [DefenceChoice(value=each.value, label=each.label, odds=odds.get(each.value)) for each in prompt.choices]
