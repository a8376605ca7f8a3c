"""What an encounter knows about an action and its target, and what it refuses for that."""

from collections.abc import Sequence

from rules.battle.battle_rules import Situation
from rules.battle.battlefield import Battlefield
from rules.crystallix.actions.attacks import POWER, TEAMUP, UseAttack
from rules.crystallix.actions.avatars import AvatarAttack
from rules.crystallix.actions.items import MARK_A_MACHINE, UseCrystallixItem
from rules.crystallix.actions.maneuvers import GRAB, Dogfight, Throw, held_still
from rules.crystallix.actions.spells import OPPOSING_MAGIC, Cast
from rules.crystallix.catalog.effects import Effect
from rules.crystallix.combat.declared import HAS_COVER
from rules.crystallix.combat.dispelling import enchantments
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.hits import IS_FRIEND
from rules.crystallix.combat.movement import CLOSE, NO_ROWS, SIZES, SQUARE, flight_obstacle, landing_beside
from rules.options import Choice
from rules.play.actions import Action, Answers, Prompt

AGREED, NO_WAY = "agreed", "no_way"
YES_OR_NO = (Choice("yes", "Yes"), Choice("no", "No"))


def facts_of(user: Fighter, action: Action, answers: Answers, target: Fighter, situation: Situation) -> Answers:
    """Give the answers that nobody may type. The count of targets is one, as they share an attack's damage."""
    facts: dict[str, int | bool | str] = {"targets": situation.target_count, "distance": situation.distance}
    field = situation.battlefield
    if field is None:
        return facts
    facts[IS_FRIEND] = is_friend = field.are_allies(user.id, target.id)
    if situation.cover:
        facts[HAS_COVER] = True
    if situation.distance <= CLOSE and not field.sees(user.id, target.id):
        # A neighbour behind a wall isn't in close range.
        facts["distance"] = CLOSE + 1
    if not (field.grid.is_line or situation.place) and (reason := _way_barred(user, action, answers, target, field)):
        facts[NO_WAY] = reason
    if answers.get(TEAMUP.key) == "together":
        facts["is_alone"] = not _has_partner(user, target, field)
    elif isinstance(action, AvatarAttack):
        avatars = (Fighter(field.combatant(each), user.rules) for each in field.summons_of(user.id))
        facts["is_spent"] = any(not (each.can_act and each.pools["actions"]) for each in avatars)
    elif is_friend and isinstance(action, Cast) and action.spell.does == "dispel":
        facts[OPPOSING_MAGIC] = _magic_behind(target, field)
    return facts


def questions_about(action: Action, answers: Answers) -> Sequence[Prompt]:
    if isinstance(action, Cast) and action.spell.question:
        return [Prompt(AGREED, action.spell.question, "yes", YES_OR_NO)]
    return [POWER] if POWER.key in answers else []


def obstacle_to(user: Fighter, action: Action, answers: Answers, target: Fighter) -> str:
    if answers.get("distance", 0) > CLOSE and _carries_its_user(action) and (reason := held_still(user)):
        return reason
    if NO_WAY in answers:
        return str(answers[NO_WAY])
    match action:
        case UseAttack():
            if answers.get("is_alone"):
                return "Teamup needs an ally who can act, in close range of you or of the target."
            return action.super_use.encounter_obstacle(answers, target.id) if action.super_use else ""
        case Cast():
            return _spell_obstacle(action, answers, target)
        case UseCrystallixItem():
            return _unsuited(user, action.item, target)
        case AvatarAttack():
            return "The avatar can't attack again before its turn." if answers.get("is_spent") else ""
        case Throw():
            is_held = target.statuses.get(GRAB) and target.notes.grabbed_by == user.id
            return "" if is_held else "You haven't grabbed them."
        case Dogfight():
            return "" if target.vehicle and target.id != user.id else "A dogfight is with another vehicle."
    return ""


# Ruling: moving-on-a-board.
def _way_barred(user: Fighter, action: Action, answers: Answers, target: Fighter, field: Battlefield) -> str:
    """Say why a board has no room for the move that an action makes."""
    # One who is out of sight is refused for that, and an automatic turn must still walk towards them.
    if _carries_its_user(action) and field.distance(user.id, target.id) > CLOSE and field.sees(user.id, target.id):
        return "" if landing_beside(field, user.id, target.id) else "There is no room to land beside them."
    if isinstance(action, Cast) and action.spell.does == "move":
        if answers["row"].isdigit():
            return NO_ROWS
        return flight_obstacle(field, user.id, target.id, answers[SQUARE]) if answers[SQUARE] else ""
    return ""


def _carries_its_user(action: Action) -> bool:
    if isinstance(action, UseAttack):
        return action.attack.carries_its_user
    return isinstance(action, Cast) and action.spell.does == "jump"


def _spell_obstacle(cast: Cast, answers: Answers, target: Fighter) -> str:
    spell = cast.spell
    if answers.get(AGREED) == "no":
        return f"The GM rules that {spell.name} can't do that."
    is_forced = cast.rolls and spell.does and not cast.is_attack(answers) and not answers.get(IS_FRIEND, True)
    if is_forced and target.sheet.pools["hp"].current:
        return "An enemy isn't willing, so it takes a roll."
    if spell.does == "reverse" and not (target.notes.attacks_made or target.notes.attacks_reversed):
        return "They have made no attack to send back."
    return _unsuited(cast.user, spell, target)


def _unsuited(user: Fighter, effect: Effect, target: Fighter) -> str:
    match effect.needs:
        case "machine" if not target.nature.machine:
            return f"It works only on machines. {MARK_A_MACHINE}"
        case "technology" if not (target.nature.machine or _uses_tech(target)):
            return f"It works only on machines and on those with a tech attack. {MARK_A_MACHINE}"
        case "defeated" if target.sheet.pools["hp"].current:
            return "They must be defeated first."
        case "no-larger" if SIZES[target.nature.size] > SIZES[user.nature.size] + 1:
            return "They are more than twice your size."
    return ""


def _uses_tech(fighter: Fighter) -> bool:
    is_tech_first = fighter.sheet["tech"] > fighter.sheet["magic"]
    return any(is_tech_first if attack.is_normal else attack.design.source != "magic" for attack in fighter.attacks)


# Ruling: teamup.
def _has_partner(user: Fighter, target: Fighter, field: Battlefield) -> bool:
    near = {*field.around(user.id, CLOSE), *field.around(target.id, CLOSE)} - {target.id}
    return any(ally in near and Fighter(field.combatant(ally), user.rules).can_act for ally in field.allies(user.id))


def _magic_behind(ally: Fighter, field: Battlefield) -> int:
    """Give the Magic of whoever put the newest magical affliction on an ally, or 0 if they have gone."""
    giver = ally.notes.enchanted_by if enchantments(ally.statuses, on_a_friend=True) else None
    return field.combatant(giver).sheet["magic"] if giver and giver in field else 0
