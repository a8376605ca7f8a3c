"""What each action takes from a turn, how far it reaches, and how many it can be aimed at."""

from rules.battle.battle_rules import Aim, AnyCombatant
from rules.play.actions import Action, Answers
from rules.play.items import UseItem
from rules.saluna.actions.abilities import Song, Unlucky, UseAbility
from rules.saluna.actions.attacks import NO_SPELL, Breathe, Charge
from rules.saluna.actions.checks import Check
from rules.saluna.actions.items import ApplyItem
from rules.saluna.actions.spells import Cast, RollMind
from rules.saluna.encounter.attacks import ADJACENT, STAB_THROUGH, EncounterAttack
from rules.saluna.sheet.pools import HEALTH

MOVE, MAIN, FREE = {"move": 1}, {"main": 1}, {"free": 1}
# Ruling: positions.
THROW = 3
EVERYONE = 100
ABILITY_REACH = {"steal": ADJACENT, "hijack": ADJACENT, "train": None, "monster-skill": None}


# Ruling: acts.
def aim_of(action: Action, answers: Answers) -> Aim | None:
    match action:
        case EncounterAttack():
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
        case UseAbility() if action.ability.key in ABILITY_REACH:
            return Aim("foe", ABILITY_REACH[action.ability.key], acts=MAIN)
        case Unlucky() | Check(group=Check.group):
            return Aim(acts=FREE)
        case RollMind() | Charge() | UseItem() | UseAbility():
            return Aim(acts=MAIN)
    return None


def _of_attack(attack: EncounterAttack, answers: Answers) -> Aim:
    casting = attack.user.character.play.casting
    # Blue Arts' attack is the rest of the act that rolled Mind. A Double Cast buys no second attack.
    paid = casting and casting.highest == casting.total and answers.get("spell", NO_SPELL) != NO_SPELL
    reach = attack.reach + 1 if attack.ability == STAB_THROUGH else attack.reach
    return Aim("foe", reach, len(attack.style.rolls), {} if paid else MAIN)


# Ruling: whole-side.
def _of_spell(cast: Cast) -> Aim:
    """The Mind roll is what takes the act."""
    acts = {} if cast.casting else MAIN
    if cast.spell.effect.targets == "self":
        return Aim(acts=acts)
    reach = max(cast.user.sheet["casting_range"], 0)
    return Aim("foe" if cast.harmful else "ally", reach, EVERYONE if cast.covers_many else 1, acts)


def target_obstacle(combatant: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
    effect = action.spell.effect if isinstance(action, Cast) else getattr(action, "effect", None)
    revives = effect is not None and effect.revives
    if (target.sheet.pools[HEALTH].current <= 0) != revives:
        return "Not down." if revives else "Down already."
    if isinstance(action, EncounterAttack | Breathe) and target.id == combatant.id:
        return "You can't attack yourself."
    stabs = isinstance(action, EncounterAttack) and action.ability == STAB_THROUGH
    if stabs and not answers["place"] and answers["distance"] > combatant.sheet["range"]:
        return "Only the second target can be this far off."
    return ""
