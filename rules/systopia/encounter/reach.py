"""Whom an action can be aimed at, and where Berserk sends it."""

from collections.abc import Sequence

from rules.battle.battle_rules import Area, Redirection
from rules.battle.battlefield import Battlefield
from rules.play.actions import Answers
from rules.play.rolling import Dice
from rules.systopia.actions.attacks import UseAttack
from rules.systopia.actions.base import SystopiaAction
from rules.systopia.actions.items import UseSystopiaItem
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.targets import blast_on, every_foe, others_in_the_blast


# Ruling: blasts.
def target_obstacle(action: SystopiaAction, answers: Answers) -> str:
    """Say why the action can't be aimed at the target that the answers describe, distance apart."""
    if (covered := answers.get("outside")) and answers.get("multi") != "all":
        aim = action.aim(answers)
        if aim and aim.most_targets > 1:
            return f"Outside the blast, which covers {covered}."
    return action.target_obstacle(answers, answers["target"])


def outside_the_blast(field: Battlefield, first: str, target: str) -> str:
    """Describe a blast on the first target if it would miss this one."""
    if field.position(target) in blast_on(field, first):
        return ""
    return "the first target's space" if field.grid.is_line else "the first target's square and those around it"


# Ruling: blasts.
def area_of(action: SystopiaAction, answers: Answers, targets: Sequence[str], field: Battlefield) -> Area | None:
    aim = action.aim(answers)
    if field.grid.is_line or not (targets and aim and aim.most_targets > 1):
        return None
    user, first = action.user, targets[0]
    if answers.get("multi") == "all" and isinstance(action, UseAttack) and not action.is_friendly:
        caught = list(dict.fromkeys([*targets, *every_foe(field, user)]))
        return Area([field.position(key) for key in caught], caught)
    if isinstance(action, UseAttack):
        others = others_in_the_blast(field, user, first, heals=action.move.attack.heals)
        others = [key for key in others if _feels(action, key, field)]
    else:
        heals = isinstance(action, UseSystopiaItem) and bool(action.item.restores_hp)
        others = others_in_the_blast(field, user, first, heals=heals)
    return Area(blast_on(field, first), [first, *others])


# Book: Status Effect Benefit.
def _feels(action: UseAttack, bystander: str, field: Battlefield) -> bool:
    """Tell whether an attack's blast does anything to someone in it. The other side gets only its statuses."""
    user, move = action.user, action.move
    if bystander == user.id:
        return move.attack.heals
    if field.are_allies(user.id, bystander):
        return action.is_friendly or bool(move.good)
    return not action.is_friendly or bool(move.bad)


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
    reach = field.length if aim is None or aim.reach is None else aim.reach
    open_to_it = [
        key
        for key in field.around(user.id, reach)
        if not action.target_obstacle(
            {**answers, "distance": field.distance(user.id, key)}, Fighter.on(field, key, user.rules)
        )
    ]
    if not open_to_it:
        return None
    target = open_to_it[dice.total(1, len(open_to_it), "Which target") - 1 if len(open_to_it) > 1 else 0]
    return Redirection([target], f"Berserk: it goes at {field.unit(target).name}.")
