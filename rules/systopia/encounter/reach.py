"""Whom an action can be aimed at, and where Berserk sends it."""

from collections.abc import Sequence

from rules.battle.battle_rules import Redirection
from rules.battle.battlefield import Battlefield
from rules.play.actions import Answers
from rules.play.rolling import Dice
from rules.systopia.actions.base import SystopiaAction
from rules.systopia.combat.fighter import Fighter


# Ruling: blasts.
def target_obstacle(action: SystopiaAction, answers: Answers) -> str:
    """Say why the action can't be aimed at the target that the answers describe, distance apart."""
    if answers.get("from_first") and answers.get("multi") != "all":
        aim = action.aim(answers)
        if aim and aim.most_targets > 1:
            return "Outside the blast, which covers the first target's space."
    return action.target_obstacle(answers, answers["target"])


# Book: Effects.
# Ruling: berserk.
def berserk_redirection(
    action: SystopiaAction, targets: Sequence[str], field: Battlefield, dice: Dice
) -> Redirection | None:
    user = action.user
    if not (targets and user.statuses and user.bound_by("choosing_targets")):
        return None
    answers = action.usual_answers()
    aim = action.aim(answers)
    open_to_it = [
        key
        for key in field.around(user.id, aim.reach if aim else None)
        if not action.target_obstacle(
            {**answers, "distance": field.distance(user.id, key)}, Fighter.on(field, key, user.rules)
        )
    ]
    if not open_to_it:
        return None
    target = open_to_it[dice.total(1, len(open_to_it), "Which target") - 1 if len(open_to_it) > 1 else 0]
    return Redirection([target], f"Berserk: it goes at {field.unit(target).name}.")
