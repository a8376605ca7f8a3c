"""What follows when someone moves, falls or flees."""

from rules.crystallix.actions.maneuvers import GRAB
from rules.crystallix.actions.playbook import CrystallixPlaybook
from rules.crystallix.combat.avatars import summoner_of, vanish
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.hazards import set_off_hazards
from rules.crystallix.combat.notes import note
from rules.play.actors import Scene


def after_moving(scene: Scene, playbook: CrystallixPlaybook, start: int) -> None:
    assert scene.battlefield
    mover = playbook.fighter(scene.actor.combatant)
    if "rejoin" in mover.abilities:
        note(scene.actor, last_row=start)
    if scene.actor.end_statuses(lambda active: active.status == GRAB):
        scene.say(f"{mover.character.name} is torn free.")
    _let_go(scene, mover)
    if scene.battlefield.hazards:
        set_off_hazards(scene, mover, start)
        playbook.settle(scene)


def after_falling(scene: Scene, fallen: Fighter) -> None:
    """An avatar fights on for a summoner who is down, but not for one who has left."""
    field = scene.battlefield
    assert field
    _let_go(scene, fallen)
    if summoner := summoner_of(scene):
        field.dismiss(fallen.id)
        vanish(scene, summoner)
    elif fallen.notes.has_avatar and fallen.id not in field:
        vanish(scene, scene.actor)


# Ruling: grab.
def _let_go(scene: Scene, holder: Fighter) -> None:
    field = scene.battlefield
    assert field
    for other in field.around(holder.id, fallen=True) if holder.notes.has_grabbed else ():
        is_held = Fighter(field.combatant(other), holder.rules).notes.grabbed_by == holder.id
        if is_held and field.actor(other).end_statuses(lambda active: active.status == GRAB):
            scene.say(f"{field.unit(other).name} is let go.")
