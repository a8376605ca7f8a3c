"""An attack that lies in wait. Book: Technological Modules. Ruling: hazards."""

from dataclasses import replace

from rules.battle.battlefield import Battlefield
from rules.battle.state import Hazard
from rules.crystallix.combat.declared import DeclaredAttack, declare_attack
from rules.crystallix.combat.effects import strike_unasked
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.movement import CLOSE, NO_ROWS, place_name
from rules.crystallix.combat.statuses import use_up_buffs
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.play.actors import Scene
from rules.play.playbook import NotNow
from rules.space.areas import burst
from rules.stat_blocks import within_limits


def lay(scene: Scene, attack: BuiltAttack, declared: DeclaredAttack, row: str, square: int) -> None:
    """Leave an attack in a row or a square. It keeps the numbers that it has now."""
    field = scene.battlefield
    assert field
    if row.isdigit() and not field.grid.is_line:
        raise NotNow(NO_ROWS)
    position = spot_for(field, scene.actor.id, attack, square or (int(row) if row.isdigit() else 0))
    if position is None:
        raise NotNow(f"Lay it on a square of floor that is {'beside you' if attack.is_close else 'in your sight'}.")
    details: dict[str, int | str] = {"attack": attack.id, "round": field.state.round}
    details |= {"accuracy": within_limits(declared.roll.accuracy), "damage": within_limits(declared.roll.damage)}
    field.add_hazard(Hazard(name=attack.title, owner=scene.actor.id, position=position, details=details))
    scene.conclude(f"It lies in wait in {place_name(field, position)}")


def spot_for(field: Battlefield, owner: str, attack: BuiltAttack, wanted: int) -> int | None:
    """Find where a hazard would lie, if it can. 0 is its owner's place, and a row out of reach is the nearest in it."""
    grid, here, known = field.grid, field.position(owner), field.ground(owner).known
    wanted, reach = wanted or here, CLOSE if attack.is_close else field.length
    if grid.is_line:
        return grid.clamped(min(max(wanted, here - reach), here + reach))
    is_open = wanted == here or (grid.is_floor(wanted) and (known is None or wanted in known))
    return wanted if is_open and grid.distance(here, wanted) <= reach and grid.sees(here, wanted) else None


def near_a_hazard(field: Battlefield, position: int) -> list[int]:
    return burst(field.grid, position, CLOSE)


def set_off_hazards(scene: Scene, mover: Fighter, start: int) -> None:
    """Strike someone who has crossed a hazard or stopped in close range of it. On a board, going by is enough."""
    field = scene.battlefield
    assert field
    entered = field.entered(mover.id, start)
    passed = set(entered[-1:] if field.grid.is_line else entered)
    for key, hazard in list(field.hazards.items()):
        is_near = hazard.position in entered or not passed.isdisjoint(near_a_hazard(field, hazard.position))
        if not is_near or hazard.owner == mover.id or not scene.actor.pools["hp"]:
            continue
        del field.hazards[key]
        layer = field.actor(hazard.owner)
        owner, details = mover.other(layer), hazard.details
        if attack := next((each for each in owner.attacks if each.id == details.get("attack")), None):
            stats = owner.sheet.attacks[attack.id].stats
            declared = declare_attack(owner, attack, stats, int(details["accuracy"]), int(details["damage"]))
            declared = replace(declared, roll=replace(declared.roll, in_melee=False))
            strike_unasked(scene, f"{hazard.name} goes off", layer, owner, declared, scene.actor)
            # A charge such as Inguz was spent when the hazard was laid.
            use_up_buffs(layer, owner, on_damage=False, on_the_roll=True)


def clear_hazards(scene: Scene) -> None:
    """As a turn begins, clear its combatant's hazards, and those whose owners have let a whole round go by."""
    field = scene.battlefield
    assert field
    for key, hazard in list(field.hazards.items()):
        age = field.state.round - int(hazard.details.get("round", 0))
        if age > (0 if hazard.owner == scene.actor.id else 1):
            del field.hazards[key]
            scene.say(f"{hazard.name} fades from {place_name(field, hazard.position)}.")
