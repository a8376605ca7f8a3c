"""Being pushed against a wall or a body, or into a pit."""

from rules.battle.battlefield import Collision
from rules.play.actors import Scene
from rules.saluna.combat.damage import hurt
from rules.saluna.combat.fighter import is_down, statuses_on
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import HEALTH
from rules.wording import number

COLLISION_EFFECT = (
    "By default, a fall into a pit deals a quarter of full Health, unless you have Float. "
    "Walls and bodies only stop you."
)


# Ruling: pits.
def collide(scene: Scene, collision: Collision, rules: SalunaRules) -> None:
    pushed = scene.actor
    if is_down(pushed):
        return
    if collision.obstacle != "pit":
        scene.say(f"{'A wall' if collision.obstacle == 'wall' else 'Someone'} is in the way of the push.")
    elif any(status.flies for status in statuses_on(pushed, rules)):
        scene.say("Floats over the pit.")
    else:
        scene.say("Falls into a pit.")
        lost = hurt(scene, pushed, max(pushed.sheet[HEALTH] // 4, 1), rules)
        scene.say(f"By default, that deals a quarter of full Health: {number(lost)}.", numbers_of=[pushed])
