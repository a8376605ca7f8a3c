"""Mines and caltrops: laying them, and walking into them.

Ruling: hazards.
"""

from rules.battle.battlefield import Battlefield
from rules.battle.state import Hazard
from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.play.actors import Scene
from rules.play.items import UseItem, usable
from rules.play.playbook import NotNow
from rules.saluna.catalog.types import Consumable
from rules.saluna.combat.areas import burst_at, facing
from rules.saluna.combat.effects import AppliedEffect, is_harmful
from rules.saluna.combat.fighter import Fighter, is_down, statuses_on
from rules.saluna.house_rules import SalunaRules
from rules.wording import listed

MOST_STREWN = 3
STEPS = {"ahead": 1, "here": 0, "behind": -1}
WHERE = Prompt(
    "where",
    "Where",
    "ahead",
    (Choice("ahead", "Towards the nearest foe"), Choice("here", "In your own space"), Choice("behind", "Behind you")),
)


def _positions(scene: Scene, field: Battlefield, where: str, count: int = 1) -> list[int]:
    here, direction = field.position(scene.actor.id), facing(field, scene.actor.id)
    start, step = here + STEPS[where] * direction, -direction if where == "behind" else direction
    positions = [each for each in range(start, start + count * step, step) if 1 <= each <= field.length]
    if not positions:
        raise NotNow("The line ends there.")
    return positions


# Book: Assists.
class Strew(UseItem):
    def __init__(self, belonging: Belonging) -> None:
        super().__init__(belonging)
        self.asks = (WHERE, Prompt("spaces", "Spaces", 1, least=1, most=min(MOST_STREWN, belonging.uses_left)))

    def perform(self, scene: Scene, answers: Answers) -> None:
        field, item = scene.battlefield, self.thing.item
        assert field
        assert item
        positions = _positions(scene, field, answers["where"], answers["spaces"])
        scene.actor.use_up(self.thing, len(positions))
        for position in positions:
            hazard = Hazard(name=self.name, owner=scene.actor.id, position=position, details={"item": item.key})
            if hazard not in field.hazards.values():
                field.add_hazard(hazard)
        scene.conclude(f"Strewn at {listed([str(each) for each in positions])}")


# Book: Assists.
class LayMine(UseItem):
    def __init__(self, user: Fighter, belonging: Belonging) -> None:
        super().__init__(belonging)
        self.bombs = {
            each.id: each
            for each in usable(user.gear.values())
            if isinstance(each.item, Consumable) and is_harmful(each.item.effect, user.rules)
        }
        choices = [Choice(key, each.name) for key, each in self.bombs.items()]
        self.asks = (WHERE, Prompt("bomb", "Made from", choices[0].value, choices)) if choices else (WHERE,)

    def obstacle(self, answers: Answers) -> str:
        return "" if self.bombs else "You have no grenade or bomb to fit it to."

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        field, bomb = scene.battlefield, self.bombs[answers["bomb"]]
        assert field
        assert bomb.item
        (position,) = _positions(scene, field, answers["where"])
        scene.actor.use_up(bomb)
        name = f"{bomb.item.name} mine"
        field.add_hazard(Hazard(name=name, owner=scene.actor.id, position=position, details={"item": bomb.item.key}))
        scene.conclude(f"{name} at {position}")


def set_off(scene: Scene, start: int, rules: SalunaRules) -> None:
    """Apply each of the other side's hazards in a space that `scene.actor` has entered since leaving `start`."""
    field, mover = scene.battlefield, scene.actor
    if not (field and field.hazards) or any(status.flies for status in statuses_on(mover, rules)):
        return
    low, high = sorted((start, field.position(mover.id)))
    for key, hazard in sorted(field.hazards.items(), key=lambda each: abs(each[1].position - start)):
        item = rules.items.get(str(hazard.details.get("item")))
        entered = low <= hazard.position <= high and hazard.position != start
        if not (entered and isinstance(item, Consumable)) or is_down(mover) or field.are_allies(mover.id, hazard.owner):
            continue
        if not item.underfoot:
            del field.hazards[key]
        effect = item.underfoot or item.effect
        for victim in (mover.id, *(burst_at(field, hazard.owner, mover.id, effect.burst) if effect.burst else ())):
            caught = scene.aimed_at(field.actor(victim))
            AppliedEffect(effect, rules).reach(caught, caught.target)
            scene.retell(f"{hazard.name} on {field.unit(victim).name}", caught)
