"""Whom each action can be aimed at in a battle, and from how far."""

from rules.battle.battle_rules import Aim
from rules.crystallix.actions.attacks import UseAttack
from rules.crystallix.actions.avatars import AvatarAttack
from rules.crystallix.actions.checks import Initiative
from rules.crystallix.actions.defences import Defend
from rules.crystallix.actions.items import UseCrystallixItem
from rules.crystallix.actions.prompts import MOST_TARGETS, AttackAction
from rules.crystallix.actions.spells import Cast
from rules.crystallix.actions.supers import BuyRefill
from rules.play.actions import Action, Answers

# Ruling: rows.
CLOSE = 1


# Ruling: reach.
def aim_of(action: Action, answers: Answers) -> Aim | None:
    if isinstance(action, Defend | Initiative | BuyRefill):
        return None
    if not isinstance(action, AttackAction):
        return Aim()
    aim = _aim(action, answers)
    is_focused = aim.at == "foe" and action.user.modifiers.forbidden_by("several_targets")
    return aim._replace(most_targets=1) if is_focused else aim


def _aim(action: AttackAction, answers: Answers) -> Aim:
    match action:
        case UseAttack(attack=attack):
            reach = CLOSE if attack.is_close else None
            if attack.is_self_buff:
                return Aim("ally", reach) if attack.heals else Aim()
            return Aim("foe", reach, min(max(attack.targets, 1), MOST_TARGETS))
        case AvatarAttack():
            # It has no position of its own.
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
        return Aim("ally", most_targets=most)
    is_hostile = target in ("enemy", "enemies") or (target == "anyone" and cast.declare(answers))
    return Aim("foe" if is_hostile else "anyone", most_targets=most)


def _item_aim(use: UseCrystallixItem, answers: Answers) -> Aim:
    if use.sure_damage and use.item.target == "everyone":
        return Aim("anyone", most_targets=MOST_TARGETS)
    if use.sure_damage or use.declare(answers):
        return Aim("foe", most_targets=use.stats["targets"].value if "targets" in use.stats else 1)
    return Aim("ally", CLOSE) if use.item.target == "ally" else Aim()
