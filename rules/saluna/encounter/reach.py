"""What each action takes from a turn, how far it reaches, and how many it can be aimed at."""

from rules.battle.battle_rules import Aim
from rules.play.actions import Action, Answers
from rules.play.items import UseItem
from rules.saluna.actions.abilities import Feat, Song, Unlucky
from rules.saluna.actions.attacks import NO_SPELL
from rules.saluna.actions.charging import Breathe, Charge
from rules.saluna.actions.checks import Check
from rules.saluna.actions.items import ApplyItem
from rules.saluna.actions.spells import Cast, RollMind
from rules.saluna.encounter.attacks import ADJACENT, STAB_THROUGH, Clash

MOVE, MAIN, FREE = {"move": 1}, {"main": 1}, {"free": 1}
THROW = 3
EVERYONE = 100
FEAT_REACH = {"steal": ADJACENT, "hijack": ADJACENT, "train": None, "monster-skill": None}


def aim_of(action: Action, answers: Answers) -> Aim | None:
    match action:
        case Clash():
            return _of_attack(action, answers)
        case Cast():
            return _of_spell(action)
        case ApplyItem() if action.effect.targets != "self":
            single = action.effect.targets == "one"
            reach = ADJACENT if single and not action.harmful else THROW
            return Aim("foe" if action.harmful else "ally", reach, 1 if single else EVERYONE, MAIN)
        case Breathe():
            return Aim("foe", action.cone, EVERYONE, MAIN)
        case Song():
            return Aim("ally" if answers["side"] == "allies" else "foe", None, EVERYONE, MAIN)
        case Feat() if action.ability.key in FEAT_REACH:
            return Aim("foe", FEAT_REACH[action.ability.key], acts=MAIN)
        case Unlucky() | Check(group=Check.group):
            return Aim(acts=FREE)
        case RollMind() | Charge() | UseItem() | Feat():
            return Aim(acts=MAIN)
    return None


def _of_attack(attack: Clash, answers: Answers) -> Aim:
    casting = attack.user.character.play.casting
    # Blue Arts' attack is the rest of the act that rolled Mind. A Double Cast buys no second attack.
    paid = casting and casting.highest == casting.total and answers.get("spell", NO_SPELL) != NO_SPELL
    return Aim("foe", attack.reach + (attack.ability == STAB_THROUGH), len(attack.style.rolls), {} if paid else MAIN)


def _of_spell(cast: Cast) -> Aim:
    """The Mind roll is what takes the act."""
    acts = {} if cast.casting else MAIN
    if cast.spell.effect.targets == "self":
        return Aim(acts=acts)
    reach = max(cast.user.sheet["casting_range"], 0)
    return Aim("foe" if cast.harmful else "ally", reach, EVERYONE if cast.covers_many else 1, acts)
