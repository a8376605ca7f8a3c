"""Whom each action can be aimed at in a battle, from how far, and whom it really goes to."""

from collections.abc import Sequence

from rules.battle.battle import MOST_COMBATANTS
from rules.battle.battle_rules import Aim, Redirection
from rules.battle.battlefield import Battlefield
from rules.crystallix.actions.attacks import UseAttack
from rules.crystallix.actions.avatars import AvatarAttack
from rules.crystallix.actions.checks import Initiative
from rules.crystallix.actions.defences import Defend
from rules.crystallix.actions.items import UseCrystallixItem
from rules.crystallix.actions.maneuvers import Dogfight, Throw
from rules.crystallix.actions.prompts import MOST_TARGETS, AttackAction
from rules.crystallix.actions.spells import Cast
from rules.crystallix.actions.supers import BuyRefill
from rules.crystallix.catalog.types import Status
from rules.crystallix.combat.fighter import Fighter, remembered
from rules.crystallix.combat.movement import CLOSE
from rules.play.actions import Action, Answers
from rules.play.rolling import Dice
from rules.wording import listed


# Ruling: reach.
def aim_of(action: Action, answers: Answers) -> Aim | None:
    if not isinstance(action, AttackAction):
        if isinstance(action, Defend | Initiative | BuyRefill):
            return None
        return Aim("foe") if isinstance(action, Throw | Dogfight) else Aim()
    aim = _aim(action, answers)
    if aim.at in ("self", "ally"):
        return aim
    if action.user.modifiers.forbidden_by("several_targets"):
        return aim._replace(most_targets=1)
    return aim._replace(most_targets=MOST_COMBATANTS) if hits_everyone(action) else aim


def hits_everyone(action: Action) -> bool:
    match action:
        case UseAttack():
            return action.hits_everyone
        case Cast():
            return action.spell.target == "everyone"
        case UseCrystallixItem():
            return action.item.target == "everyone" and action.sure_damage > 0
    return False


# Ruling: everyone-on-a-board.
def everyone_caught(action: AttackAction, targets: Sequence[str], field: Battlefield) -> list[str]:
    """List all whom an action catches, if it is one that catches everyone. Walls are no shelter."""
    user = action.user
    if not hits_everyone(action) or user.modifiers.forbidden_by("several_targets"):
        return []
    own = [user.id] if isinstance(action, UseCrystallixItem) else []
    return list(dict.fromkeys([*targets, *field.around(user.id), *own]))


@remembered
def misleading_status(user: Fighter) -> Status | None:
    return next((each.status for each in user.statuses if each.status.attacks), None)


def redirection_of(action: Action, targets: Sequence[str], field: Battlefield, dice: Dice) -> Redirection | None:
    if not (targets and isinstance(action, AttackAction)) or isinstance(action, AvatarAttack):
        return None
    user = action.user
    # Ruling: areas.
    if everyone := everyone_caught(action, targets, field):
        return Redirection(everyone, "It catches everyone in the battle.") if len(everyone) > len(targets) else None
    status = misleading_status(user)
    return _astray(action, status, targets, field, dice) if status else None


# Book: Magical Modules.
# Ruling: confuse.
def _astray(
    action: AttackAction, status: Status, targets: Sequence[str], field: Battlefield, dice: Dice
) -> Redirection | None:
    user = action.user
    # A hazard is laid at nobody, so one that has targets is being used directly.
    aim = _aim(action, {**action.usual_answers(), "hazard": "without"})
    others = field.around(user.id, field.length if aim.reach is None else aim.reach)
    if status.attacks == "own-side":
        if aim.at == "ally" or all(field.are_allies(user.id, target) for target in targets):
            return None
        pool = [other for other in others if field.are_allies(user.id, other)] or [user.id]
    else:
        pool = [user.id, *others]
    drawn = [pool.pop(dice.total(1, len(pool), status.name) - 1) for _ in range(min(len(targets), len(pool)))]
    return Redirection(drawn, f"{status.name} sends it at {listed([field.unit(each).name for each in drawn])}.")


def _aim(action: AttackAction, answers: Answers) -> Aim:
    match action:
        case UseAttack(attack=attack):
            reach, most = CLOSE if attack.is_close else None, min(max(attack.targets, 1), MOST_TARGETS)
            if attack.is_self_buff:
                return Aim("ally", reach, most) if attack.heals else Aim()
            return Aim() if action.lays_hazard(answers) else Aim("foe", None if action.hits_everyone else reach, most)
        case AvatarAttack():
            return Aim("foe")
        case Cast():
            return _spell_aim(action, answers)
        case UseCrystallixItem():
            return _item_aim(action, answers)
    return Aim()


def _spell_aim(cast: Cast, answers: Answers) -> Aim:
    target, most = cast.spell.target, cast.most_targets(answers)
    if target in (None, "self"):
        return Aim()
    if target in ("ally", "allies") or answers.get("form") == "healing":
        # Clients of the first release name no target for Divining Rod.
        return Aim("ally", most_targets=most, least_targets=0 if cast.key == "spell.divining-rod" else 1)
    is_hostile = target in ("enemy", "enemies") or (target == "anyone" and cast.is_attack(answers))
    return Aim("foe" if is_hostile else "anyone", CLOSE if cast.spell.close_range else None, most)


def _item_aim(use: UseCrystallixItem, answers: Answers) -> Aim:
    if use.sure_damage and use.item.target == "everyone":
        return Aim("anyone")
    if use.sure_damage or use.declare(answers):
        return Aim("foe", most_targets=use.stats["targets"].value if "targets" in use.stats else 1)
    return Aim("ally", CLOSE) if use.item.target == "ally" else Aim()
