"""Leaving a fight."""

from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.saluna.combat.dice import roll_pool
from rules.saluna.combat.fighter import Fighter
from rules.saluna.encounter.defences import ADJACENT
from rules.wording import number

TURN = "Turn"


# Book: Encounters.
# Ruling: fleeing.
class Flee(Action):
    key, name, group, verb = "flee", "Flee", TURN, "Flee"
    description = "Leave the fight. If a foe is beside you, your Speed roll must reach that of the fastest."

    def __init__(self, user: Fighter) -> None:
        self.user = user

    def obstacle(self, answers: Answers) -> str:
        return self.user.movement_obstacle

    def perform(self, scene: Scene, answers: Answers) -> None:
        field, user, rules = scene.battlefield, self.user, self.user.rules
        assert field
        near = (Fighter(field.combatant(key), rules) for key in field.foes(user.id, ADJACENT))
        able = (foe for foe in near if foe.can_act and not foe.movement_obstacle)
        if chaser := max(able, key=lambda foe: foe.dice("speed"), default=None):
            own, theirs = _speed_total(scene, user, chaser), _speed_total(scene, chaser, user)
            scene.say(f"{number(own)} against {number(theirs)}.", numbers_of=(scene.actor, field.actor(chaser.id)))
            if own < theirs:
                scene.conclude(f"Caught by {chaser.character.name}", success=False)
                return
        field.flee(user.id)
        scene.conclude("Fled", success=True)


def _speed_total(scene: Scene, runner: Fighter, against: Fighter) -> int:
    assert scene.battlefield
    actor = scene.battlefield.actor(runner.id)
    faces = roll_pool(scene, actor, runner.rules, runner.dice("speed"), "Speed", luck=against.is_lucky)
    return sum(faces) + sum(part.value for part in runner.on_every_total("speed"))
