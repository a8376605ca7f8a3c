"""Being knocked back, held and thrown; jumping, tumbling and running away."""

from typing import Any

from rules.battle.battlefield import Battlefield, Collision
from rules.play.actors import Actor, Scene
from rules.play.playbook import NotNow
from rules.space.areas import heading, ray
from rules.space.grid import are_neighbours
from rules.space.paths import cheapest_path
from rules.space.shoves import shove
from rules.systopia.combat.charging import lose_charge
from rules.systopia.combat.checks import check_bonus, contest, skill_bonus
from rules.systopia.combat.damage import hurt
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.moves import Move
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.attacks import CLOSE
from rules.wording import counted, number

# Ruling: jumping.
JUMP_STEP = 5
# Ruling: tumbling.
TUMBLE_DC = 15
# Ruling: walls-and-pits.
FALL = 4
"""A fall costs one part in this many of full HP."""


# Ruling: moving.
def stride_length(fighter: Fighter) -> int:
    return max(fighter.value("movement", fighter.rules.house.spaces_a_tp), 1)


# Book: Benefits.
# Ruling: knockback.
def knock_back(scene: Scene, spaces: int, rules: SystopiaRules, *, backwards: bool = False) -> int:
    """Drive the scene's target away from its actor, or over their head. Give how much further off that leaves them."""
    user, target, field = scene.actor, scene.target, scene.battlefield
    if spaces <= 0 or target is user or (target and Fighter(target, rules).stands_firm):
        return 0
    if target is None or field is None:
        scene.say(f"Knockback: {counted(spaces, 'space')}.")
        return 0
    before = field.distance(user.id, target.id)
    moved = _throw_behind(field, target.id, user.id, spaces) if backwards else field.push(target.id, user.id, spaces)
    if moved:
        scene.say(f"Knockback: {counted(moved, 'space')}, to {field.where(target.id)}.")
    return max(field.distance(user.id, target.id) - before, 0)


def _throw_behind(field: Battlefield, unit_id: str, thrower: str, spaces: int) -> int:
    """Send a combatant over another's head, and give how far they went. With no room behind, they stay put."""
    grid, start, over = field.grid, field.position(unit_id), field.position(thrower)
    if grid.is_line:
        return field.place(unit_id, over - spaces * field.away(unit_id, thrower))
    across, down = field.heading(unit_id, thrower)
    if shove(grid, over, (-across, -down), spaces, field.bodies()).squares:
        field.go_along(unit_id, [over])
        field.shove(unit_id, (-across, -down), spaces)
    return grid.distance(start, field.position(unit_id))


# Ruling: walls-and-pits.
def collide(scene: Scene, fighter: Fighter, collision: Collision) -> None:
    """Settle what ended the forced movement of the scene's actor."""
    assert scene.battlefield
    if collision.obstacle != "pit":
        scene.say(f"Stopped by {scene.battlefield.unit(collision.other).name if collision.other else 'a wall'}.")
    elif fighter.footing != "ground":
        scene.say("Stays above the pit.")
    else:
        damage = max(fighter.sheet["hp"] // FALL, 1)
        scene.say("Falls into a pit.")
        scene.say(f"By default, that deals a quarter of full HP: {number(damage)}.", numbers_of=[scene.actor])
        lose_charge(scene, scene.actor)
        hurt(scene, scene.actor, damage, fighter.rules)


# Ruling: grabs.
def grab(scene: Scene, user: Fighter, move: Move, target: Actor[Any]) -> bool:
    """Try to seize a target who has been hit, and tell whether that holds."""
    victim, field = Fighter(target, user.rules), scene.battlefield
    if not move.attack.forbids("grab_check"):
        stat = "mental" if move.has("telekinetic-grab") else "strength"
        bonuses = check_bonus(user, stat).value, check_bonus(victim, "strength").value
        if contest(scene, "Grab", ("To grab", "Their Strength"), bonuses, target) < 0:
            return False
    if field and field.distance(user.id, target.id) > CLOSE:
        if victim.stands_firm:
            scene.say("They can't be dragged in.")
            return False
        if _drag(field, target.id, user.id):
            scene.say(f"You drag them to {field.where(target.id)}.")
        if not _is_at_hand(field, user.id, target.id):
            scene.say("Something is in the way, and you lose your hold.")
            return False
    scene.say("You have hold of them.")
    note(scene.actor, holding=target.id)
    return True


def _drag(field: Battlefield, unit_id: str, towards: str) -> int:
    moved = field.pull(unit_id, towards, field.length, gap=CLOSE)
    # Where a diagonal counts as two squares, a corner is still out of close range.
    if field.distance(unit_id, towards) > CLOSE and are_neighbours(field.position(unit_id), field.position(towards)):
        moved += field.shove(unit_id, (-field.away(unit_id, towards), 0), 1)
    return moved


def _is_at_hand(field: Battlefield, first: str, second: str) -> bool:
    return field.distance(first, second) <= CLOSE and field.sees(first, second)


def holders(field: Battlefield, unit_id: str, rules: SystopiaRules) -> list[Fighter]:
    """List those who have hold of a combatant, and are in a state to keep it."""
    noted = (key for key in field.state.units if field.combatant(key).character.play.notes.holding == unit_id)
    near = (Fighter.on(field, key, rules) for key in noted if key in field and _is_at_hand(field, key, unit_id))
    return [holder for holder in near if holder.id != unit_id and not holder.refusal()]


# Ruling: grabs.
def struggle(scene: Scene, victim: Fighter) -> None:
    """Have the scene's actor try to break each hold on them."""
    field = scene.battlefield
    if field is None:
        return
    for holder in holders(field, victim.id, victim.rules):
        other = field.actor(holder.id)
        bonuses = _escape_bonus(victim), check_bonus(holder, "strength").value
        if contest(scene, "To break free", ("To break free", "Their Strength"), bonuses, other) > 0:
            scene.say(f"Breaks free of {holder.character.name}.")
            note(other, holding=None)
        else:
            scene.say(f"Still held by {holder.character.name}.")


def _escape_bonus(victim: Fighter) -> int:
    strength, skill = check_bonus(victim, "strength").value, skill_bonus(victim, "escape-artist").value
    return max(strength, skill) if skill > 0 else strength


def loosen_holds(field: Battlefield, unit_id: str, *, wherever: bool = False) -> None:
    """End the holds that a combatant has or is in, if the two are no longer side by side."""
    for key in field.state.units:
        held = field.combatant(key).character.play.notes.holding
        if held and unit_id in (key, held) and (wherever or held not in field or not _is_at_hand(field, key, held)):
            note(field.actor(key), holding=None)


# Book: Effects.
def feared(field: Battlefield, fighter: Fighter) -> str | None:
    """Find whom a combatant must run from: whoever frightened them, or failing that the nearest foe."""
    if not (found := fighter.bound_by("staying")):
        return None
    source: str | None = getattr(found[0], "source", None)
    if source and source != fighter.id and source in field:
        return source
    return next(iter(field.foes(fighter.id)), None)


def way_barred(field: Battlefield, fighter: Fighter, to: int | None) -> str:
    """Say why one who can move may not go to this space, or with None off the field."""
    if held_by := holders(field, fighter.id, fighter.rules):
        return f"{held_by[0].character.name} has hold of you."
    found, other = fighter.bound_by("staying"), feared(field, fighter)
    if found and other and to is not None and field.distance(fighter.id, other):
        return found[1] if _is_towards(field, fighter.id, other, to) else ""
    return ""


# Ruling: fear.
def _is_towards(field: Battlefield, unit_id: str, other: str, to: int) -> bool:
    """On the line, the far side of someone is reached only through them. A board has ways round."""
    grid, here, there = field.grid, field.position(unit_id), field.position(other)
    if grid.is_line:
        return (to - here) * field.away(unit_id, other) < 0
    return grid.cost(grid.clamped(to), there) < grid.cost(here, there)


def require_a_way(scene: Scene, fighter: Fighter, to: int | None) -> None:
    if scene.battlefield and (reason := way_barred(scene.battlefield, fighter, to)):
        raise NotNow(reason)


# Ruling: fear.
def run_in_fear(scene: Scene, fighter: Fighter) -> int:
    """Spend what is left of a frightened combatant's turn on running, and give the TP that it took."""
    field = scene.battlefield
    other = feared(field, fighter) if field else None
    if field is None or other is None or fighter.refusal("moving") or way_barred(field, fighter, None):
        return 0
    length, start = stride_length(fighter), field.position(fighter.id)
    if not field.run_from(fighter.id, other, length * fighter.pool("tp")):
        return 0
    path = cheapest_path(field.grid, start, field.position(fighter.id), field.ground(fighter.id))
    assert path
    scene.say(f"Runs {counted(path.cost, 'space')} in fear, to {field.where(fighter.id)}.")
    return -(-path.cost // length)


# Ruling: jumping.
def jump(scene: Scene, fighter: Fighter, bonuses: list[int]) -> int:
    """Roll a Jump check with each of these bonuses, and give the spaces that they carry in all."""
    skill, spaces = skill_bonus(fighter, "jump").value, 0
    for bonus in bonuses:
        total = scene.dice.total(1, 20, "Jump") + skill + bonus
        scene.say(f"Jump: {number(total)}.", numbers_of=[scene.actor])
        spaces += max(total // JUMP_STEP, 0)
    # Book: Abilities.
    if bonuses and fighter.value("hover") > 0:
        spaces += max(fighter.sheet["agility"] // 2, 0)
        note(scene.actor, hovering=True)
    return spaces


# Ruling: tumbling.
def tumbles(scene: Scene, fighter: Fighter, bonus: int = 0) -> bool:
    total = scene.dice.total(1, 20, "Tumble") + skill_bonus(fighter, "tumble").value + bonus
    scene.say(f"Tumble: {number(total)} against DC {TUMBLE_DC}.", numbers_of=[scene.actor])
    return total >= TUMBLE_DC


# Ruling: jumping.
def go_towards(scene: Scene, to: int, spaces: int) -> str:
    """Have the scene's actor leap up to this many spaces straight towards a position, and say how far they got."""
    field, who = scene.battlefield, scene.actor.id
    if field is None:
        return f"Up to {counted(spaces, 'space')}"
    grid, here = field.grid, field.position(who)
    to = grid.clamped(to or here)
    most = min(spaces, grid.distance(here, to))
    way = (each for each in ray(grid, here, *heading(here, to)) if grid.distance(here, each) <= most)
    moved = field.go_along(who, [each for each in field.with_room(who, way) if grid.sees(here, each)][-1:])
    return f"{counted(moved, 'space')}, to {field.where(who)}" if moved else "Stays in place"


def can_leap(move: Move) -> bool:
    return any(key in move.attack.modified for key in ("jump_checks", "boosted_jump_checks", "tumble_checks"))


def leap(scene: Scene, user: Fighter, move: Move, to: int) -> None:
    """Make the jumps and the tumble that come with a move."""
    attack, sheet = move.attack, user.sheet
    if user.refusal("moving") or attack.is_stationary:
        return
    aim = move.numbers["dc"] - 10 if "dc" in move.numbers else move.numbers["accuracy"]
    bonus = aim - sheet[f"{attack.stat}_mod"]
    checks = [0] * attack.value("jump_checks", sheet) + [bonus] * attack.value("boosted_jump_checks", sheet)
    spaces = jump(scene, user, checks)
    spaces += stride_length(user) * sum(
        tumbles(scene, user, bonus) for _ in range(attack.value("tumble_checks", sheet))
    )
    scene.say(f"{go_towards(scene, to, spaces)}.")
