"""An attack that lies in wait. Book: Technological Modules. Ruling: hazards."""

from dataclasses import replace

from rules.battle.state import Hazard
from rules.crystallix.combat.declared import DeclaredAttack, declare_attack
from rules.crystallix.combat.effects import strike_unasked
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.movement import CLOSE
from rules.crystallix.combat.statuses import use_up_buffs
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.play.actors import Scene
from rules.stat_blocks import within_limits


def lay(scene: Scene, attack: BuiltAttack, declared: DeclaredAttack, row: str) -> None:
    """Leave an attack in a row, or as near to it as the attack reaches. It keeps the numbers that it has now."""
    field = scene.battlefield
    assert field
    here = field.position(scene.actor.id)
    position = int(row) if row.isdigit() else here
    if attack.is_close:
        position = min(max(position, here - CLOSE), here + CLOSE)
    details: dict[str, int | str] = {"attack": attack.id, "round": field.state.round}
    details |= {"accuracy": within_limits(declared.roll.accuracy), "damage": within_limits(declared.roll.damage)}
    field.add_hazard(Hazard(name=attack.title, owner=scene.actor.id, position=position, details=details))
    scene.conclude(f"It lies in wait in row {position}")


def set_off_hazards(scene: Scene, mover: Fighter, start: int) -> None:
    """Strike someone who has ended a move within close range of a hazard, or has crossed its row."""
    field = scene.battlefield
    assert field
    end = field.position(mover.id)
    for key, hazard in list(field.hazards.items()):
        is_near = abs(hazard.position - end) <= CLOSE or min(start, end) < hazard.position < max(start, end)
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
            scene.say(f"{hazard.name} fades from row {hazard.position}.")
