"""What follows from where a target stands, and whom each action can't be used on."""

from typing import Any

from rules.battle.battle_rules import Situation
from rules.battle.battlefield import Battlefield
from rules.options import Choice
from rules.play.actions import Action, Answers, Prompt
from rules.saluna.actions.abilities import Song
from rules.saluna.actions.attacks import Breathe
from rules.saluna.actions.items import ONLY_REVIVAL, ApplyItem
from rules.saluna.actions.spells import Cast
from rules.saluna.combat.defence import COVER
from rules.saluna.combat.fighter import Fighter
from rules.saluna.encounter.abilities import AstralFlow, Hijack, Mark, Steal, Train, avatar_of
from rules.saluna.encounter.attacks import EAGLE_EYE, JUMP_STRIKE, STAB_THROUGH, EncounterAttack
from rules.saluna.encounter.compulsions import compelled_targets, compulsion_obstacle
from rules.saluna.encounter.defences import ADJACENT, BEHIND_COVER, cover_for
from rules.saluna.encounter.jumps import LANDING, landings
from rules.saluna.sheet.pools import HEALTH
from rules.space.areas import cone, heading, ray

PARTLY_HIDDEN = Prompt(
    "partly_hidden", "Is the target partly hidden from the shot?", "no", (Choice("yes", "Yes"), Choice("no", "No"))
)


def implied_by(user: Fighter, action: Action, target: str, situation: Situation) -> Answers:
    """`obstacle` is among the answers if the battlefield stands in the way."""
    field, distance = situation.battlefield, situation.distance
    answers: dict[str, Any] = {"distance": distance, "targets": situation.target_count, "place": situation.place}
    if isinstance(action, Cast | ApplyItem):
        answers["on"] = "self" if target == user.id else "other"
    if field is None:
        return answers
    first = situation.first or target
    if isinstance(action, EncounterAttack):
        if cover := cover_for(field, target, user.id, user.rules, pierced=action.pierces):
            # Nobody hits back through a wall.
            apart = field.distance(user.id, cover.id) if field.sees(user.id, cover.id) else field.length
            answers |= {COVER: cover, "cover_distance": apart}
        answers[BEHIND_COVER] = situation.cover
        if action.ability == EAGLE_EYE and (situation.cover or _is_behind_someone(field, user.id, target)):
            answers[PARTLY_HIDDEN.key] = "yes"
        if action.ability == JUMP_STRIKE:
            answers["landings"] = landings(field, user.id, target, action.reach)
    elif isinstance(action, Cast) and (declared := field.state.declared) and not declared.forced:
        answers["strayed"] = action.reach is not None and distance > action.reach and target in declared.targets
    elif isinstance(action, AstralFlow) and (avatar := avatar_of(field, user.id)):
        answers["avatar"] = Fighter(field.combatant(avatar), user.rules)
    answers["obstacle"] = (
        _compulsion_obstacle(user, action, field, target, first)
        or _position_obstacle(user, action, field, target, first)
        or _side_obstacle(action, field.are_allies(user.id, target), field.are_allies(target, first))
    )
    answers["is_ally"] = field.are_allies(user.id, target)
    return answers


# Book: Eagle Eye Shot.
def _is_behind_someone(field: Battlefield, user: str, target: str) -> bool:
    ends = field.position(user), field.position(target)
    return bool(field.standing_in(set(field.grid.on_the_way(*ends)) - set(ends)))


# Book: Stab Through.
def _is_just_behind(field: Battlefield, user: str, first: str, second: str) -> bool:
    """Where a space is shared, the first target's own counts too."""
    here, there, further = field.position(user), field.position(first), field.position(second)
    if there in (here, further):
        return field.distance(first, second) <= ADJACENT
    return further == next(ray(field.grid, there, *heading(here, there)), None)


def _is_in_cone(field: Battlefield, user: str, first: str, other: str) -> bool:
    """Only the direction counts here, as the reach is checked for every action."""
    length = field.distance(user, other)
    return field.position(other) in cone(field.grid, field.position(user), field.position(first), length)


def _compulsion_obstacle(user: Fighter, action: Action, field: Battlefield, target: str, first: str) -> str:
    if not user.can.compulsions or not _is_hostile(action):
        return ""
    # A cone, a stab or a burst takes in others by itself.
    is_chosen = target == first or (isinstance(action, EncounterAttack) and action.ability != STAB_THROUGH)
    is_allowed = field.unit(target).hidden or target in (compelled_targets(user, field) or ())
    return compulsion_obstacle(user) if is_chosen and not is_allowed else ""


def _is_hostile(action: Action) -> bool:
    if isinstance(action, Cast | ApplyItem):
        return action.harmful
    return isinstance(action, EncounterAttack | Breathe | AstralFlow | Steal | Train | Hijack | Mark)


def _position_obstacle(user: Fighter, action: Action, field: Battlefield, target: str, first: str) -> str:
    to_target, to_first, apart = (
        field.distance(user.id, target),
        field.distance(user.id, first),
        field.distance(first, target),
    )
    match action:
        # Book: Stab Through.
        case EncounterAttack() if action.ability == STAB_THROUGH:
            if target == first:
                return "Only the second target can be this far off." if to_target > action.reach else ""
            return "" if _is_just_behind(field, user.id, first, target) else "Not just behind the first target."
        # Book: Sure Shot.
        case EncounterAttack() if action.style.charged and (sighted := user.character.play.sighted) is not None:
            return "" if sighted.get(target) == field.position(target) else "They have moved. Take aim again."
        case Breathe() if to_target and to_first and apart and not _is_in_cone(field, user.id, first, target):
            return "The cone points the other way." if field.grid.is_line else "Outside the cone."
        case ApplyItem() if action.effect.burst and apart > action.effect.burst:
            return "Too far from the first target."
        case ApplyItem() if action.effect.burst and not field.sees(first, target):
            return "A wall shields them from the burst."
    return ""


# Ruling: whole-side.
def _side_obstacle(action: Action, is_ally: bool, is_with_first: bool) -> str:
    if isinstance(action, AstralFlow | Train | Hijack | Mark):
        return "Not a foe." if is_ally else ""
    if not isinstance(action, Cast | ApplyItem):
        return ""
    targets = action.effect.targets
    if isinstance(action, Cast) and action.mummer_targets:
        return ""
    if targets in ("allies", "enemies") and is_ally != (targets == "allies"):
        return "Not a foe." if is_ally else "Not an ally."
    return "" if is_with_first or action.effect.burst else "It covers one side only."


def target_obstacle(user: Fighter, action: Action, answers: Answers, target: Fighter) -> str:
    revives = isinstance(action, Cast | ApplyItem) and action.effect.revives
    if (target.held(HEALTH) <= 0) != revives:
        if isinstance(action, Cast | ApplyItem) and action.effect.heals and not revives:
            return f"Down, and {ONLY_REVIVAL}"
        return "Not down." if revives else "Down already."
    if revives and (name := target.forbidden_by("revival")):
        return f"{name} keeps them down."
    if isinstance(action, EncounterAttack | Breathe | Steal) and target.id == user.id:
        return "You can't attack yourself."
    if isinstance(action, Song) and "is_ally" in answers and answers["is_ally"] != (answers["side"] == "allies"):
        return "Not a foe." if answers["is_ally"] else "Not an ally."
    if isinstance(action, Train | Hijack) and (reason := action.obstacle_at(target)):
        return reason
    if isinstance(action, AstralFlow) and "avatar" not in answers:
        return "You have no avatar."
    if answers.get(PARTLY_HIDDEN.key) == "no":
        return "They are in the open, and Eagle Eye Shot is only for the partly hidden."
    return str(answers.get("obstacle", "")) or _landing_obstacle(answers)


def _landing_obstacle(answers: Answers) -> str:
    spaces, wanted = answers.get("landings"), answers.get(LANDING.key)
    if spaces is None or (wanted in spaces if wanted else spaces):
        return ""
    return (
        "Land in a free space beside them, in sight and within your Speed." if spaces else "There is no room to land."
    )


def questions_about(action: Action, answers: Answers) -> list[Prompt]:
    is_unsettled = (
        isinstance(action, EncounterAttack) and action.ability == EAGLE_EYE and PARTLY_HIDDEN.key not in answers
    )
    return [PARTLY_HIDDEN] if is_unsettled else []
