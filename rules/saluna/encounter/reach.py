"""What each action takes from a turn, how far it reaches, and how many it can be aimed at."""

from rules.battle.battle_rules import Aim
from rules.play.actions import Action, Answers
from rules.play.items import UseItem
from rules.saluna.actions.abilities import Song, Unlucky, UseAbility
from rules.saluna.actions.attacks import NO_SPELL, Breathe, Charge
from rules.saluna.actions.checks import Check
from rules.saluna.actions.items import THROW, ApplyItem
from rules.saluna.actions.spells import Cast, RollMind
from rules.saluna.encounter.abilities import AstralFlow, Hijack, Mark, Steal, Train
from rules.saluna.encounter.attacks import STAB_THROUGH, EncounterAttack
from rules.saluna.encounter.defences import ADJACENT
from rules.saluna.encounter.fleeing import Flee
from rules.saluna.encounter.gear import PutAway

MOVE, MAIN, FREE = {"move": 1}, {"main": 1}, {"free": 1}
EVERYONE = 100


# Ruling: acts.
# Ruling: positions.
def aim_of(action: Action, answers: Answers) -> Aim | None:
    match action:
        case EncounterAttack():
            return _of_attack(action, answers)
        case Cast():
            return _of_spell(action)
        case RollMind() | Charge():
            return Aim(acts=MAIN)
        case ApplyItem() if action.effect.targets != "self":
            single = action.effect.targets == "one"
            reach = ADJACENT if single and not action.harmful else THROW
            return Aim("foe" if action.harmful else "ally", reach, 1 if single else EVERYONE, MAIN)
        case Breathe():
            return Aim("foe", action.cone, EVERYONE, MAIN)
        case Song():
            return Aim("ally" if answers["side"] == "allies" else "foe", None, EVERYONE, MAIN)
        case Steal() | Hijack():
            return Aim("foe", ADJACENT, acts=MAIN)
        case Train() | Mark():
            return Aim("foe", acts=MAIN)
        case AstralFlow():
            return Aim("foe", None, EVERYONE, MAIN)
        case Unlucky() | PutAway() | Check(group=Check.group):
            return Aim(acts=FREE)
        case Flee():
            return Aim(acts=MOVE | MAIN)
        case UseItem() | UseAbility():
            return Aim(acts=MAIN)
    return None


def _of_attack(attack: EncounterAttack, answers: Answers) -> Aim:
    casting = attack.user.character.play.casting
    # Blue Arts' attack is the rest of the act that rolled Mind. A Double Cast buys no second attack.
    paid = casting and casting.highest == casting.total and answers.get("spell", NO_SPELL) != NO_SPELL
    reach = attack.reach + 1 if attack.ability == STAB_THROUGH else attack.reach
    # Clients of the first release name no target for a thrown item.
    least = 0 if attack.key.startswith("item.") else 1
    return Aim("foe", reach, len(attack.style.rolls), {} if paid else MAIN, least_targets=least)


def _of_spell(cast: Cast) -> Aim:
    """The Mind roll is what takes the act."""
    acts = {} if cast.casting else MAIN
    if cast.spell.effect.targets == "self":
        return Aim(acts=acts)
    most = EVERYONE if cast.covers_side(cast.casting.total if cast.casting else 0) else cast.mummer_targets or 1
    return Aim("foe" if cast.harmful else "ally", cast.reach, most, acts, follows=True)
