"""Where an action would land on a board, beyond those at whom it is aimed."""

from collections.abc import Sequence

from rules.battle.battle_rules import Area
from rules.battle.battlefield import Battlefield
from rules.crystallix.actions.attacks import UseAttack
from rules.crystallix.actions.items import GRENADES, UseCrystallixItem
from rules.crystallix.actions.prompts import AttackAction
from rules.crystallix.actions.spells import Cast, whole_side
from rules.crystallix.combat.hazards import near_a_hazard, spot_for
from rules.crystallix.combat.hits import splashed
from rules.crystallix.combat.movement import CLOSE, SQUARE
from rules.crystallix.encounter.reach import everyone_caught
from rules.play.actions import Answers
from rules.space.areas import burst


def area_of(action: AttackAction, answers: Answers, targets: Sequence[str], field: Battlefield) -> Area | None:
    user = action.user
    if isinstance(action, UseAttack) and action.lays_hazard(answers):
        spot = spot_for(field, user.id, action.attack, answers[SQUARE])
        return Area(near_a_hazard(field, spot) if spot else [], [])
    if everyone := everyone_caught(action, targets, field):
        return _whole_board(field, everyone)
    match action:
        case Cast() if action.spell.target == "allies":
            return _where_they_stand(field, [user.id, *targets, *whole_side(field, user.id)])
        case Cast() if (
            targets and "splash_damage" in action.stats and not user.modifiers.forbidden_by("several_targets")
        ):
            squares = burst(field.grid, field.position(targets[0]), CLOSE)
            return Area(squares, [targets[0], *splashed(field, user.id, targets[0])])
        case UseCrystallixItem() if action.item.does == "flee":
            return _where_they_stand(field, [user.id, *action.in_the_smoke(field, answers)])
        case UseCrystallixItem() if GRENADES.key in answers and not action.declare(answers):
            # Naming only the machines would tell what an NPC is.
            return _whole_board(field, action.in_the_pulse(field, answers))
    return None


def _whole_board(field: Battlefield, caught: Sequence[str]) -> Area:
    return Area([each for each in field.grid.positions() if each not in field.grid.solid], caught)


def _where_they_stand(field: Battlefield, caught: Sequence[str]) -> Area:
    caught = list(dict.fromkeys(caught))
    return Area([field.position(each) for each in caught], caught)
