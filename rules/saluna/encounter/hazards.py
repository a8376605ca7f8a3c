"""Mines and caltrops: laying them, and walking into them.

Ruling: hazards.
"""

from itertools import takewhile

from rules.battle.battlefield import Battlefield
from rules.battle.state import Hazard
from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.play.actors import Scene
from rules.play.items import UseItem, usable
from rules.play.playbook import NotNow
from rules.saluna.catalog.types import Consumable
from rules.saluna.combat.areas import burst_at
from rules.saluna.combat.effects import AppliedEffect, is_harmful
from rules.saluna.combat.fighter import Fighter, is_down, statuses_on
from rules.saluna.encounter.defences import ADJACENT
from rules.saluna.house_rules import SalunaRules
from rules.space.areas import heading
from rules.space.shoves import shove
from rules.wording import listed

MOST_STREWN = 3
WHERE = Prompt(
    "where",
    "Where",
    "ahead",
    (Choice("ahead", "Towards the nearest foe"), Choice("here", "In your own space"), Choice("behind", "Behind you")),
)
SPACE = Prompt("space", "Or at this space beside you", 0, least=0, is_position=True)


def _positions(scene: Scene, field: Battlefield, answers: Answers, count: int = 1) -> list[int]:
    """List spaces in a straight line from the actor, as far as there is floor."""
    grid, unit, chosen = field.grid, scene.actor.id, answers[SPACE.key]
    here, known = field.position(unit), field.ground(unit).known
    if chosen and not (grid.has(chosen) and grid.distance(here, chosen) <= ADJACENT):
        raise NotNow("Choose your own space, or one beside it.")
    where = answers[WHERE.key] if not chosen else "here" if chosen == here else "chosen"
    across, down = field.heading(unit, next(iter(field.foes(unit)), unit))
    way = {"behind": (across, down), "chosen": heading(here, chosen or here)}.get(where, (-across, -down))
    line = [here] * (where == "here") + shove(grid, here, way, field.length, ()).squares
    positions = list(takewhile(lambda each: grid.is_floor(each) and (known is None or each in known), line))[:count]
    if not positions:
        raise NotNow("The line ends there." if grid.is_line else "There is no open floor there.")
    return positions


# Book: Assists.
class Strew(UseItem):
    def __init__(self, belonging: Belonging) -> None:
        super().__init__(belonging)
        self.asks = (WHERE, SPACE, Prompt("spaces", "Spaces", 1, least=1, most=min(MOST_STREWN, belonging.uses_left)))

    def perform(self, scene: Scene, answers: Answers) -> None:
        field, item = scene.battlefield, self.thing.item
        assert field
        assert item
        positions = _positions(scene, field, answers, answers["spaces"])
        scene.actor.use_up(self.thing, len(positions))
        for position in positions:
            hazard = Hazard(name=self.name, owner=scene.actor.id, position=position, details={"item": item.key})
            if hazard not in field.hazards.values():
                field.add_hazard(hazard)
        scene.conclude(f"Strewn at {listed([field.grid.name(each) for each in positions])}")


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
        self.asks = (
            (WHERE, SPACE, Prompt("bomb", "Made from", choices[0].value, choices)) if choices else (WHERE, SPACE)
        )

    def obstacle(self, answers: Answers) -> str:
        return "" if self.bombs else "You have no grenade or bomb to fit it to."

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        field, bomb = scene.battlefield, self.bombs[answers["bomb"]]
        assert field
        assert bomb.item
        (position,) = _positions(scene, field, answers)
        scene.actor.use_up(bomb)
        name = f"{bomb.item.name} mine"
        field.add_hazard(Hazard(name=name, owner=scene.actor.id, position=position, details={"item": bomb.item.key}))
        scene.conclude(f"{name} at {field.grid.name(position)}")


def set_off(scene: Scene, start: int, rules: SalunaRules) -> None:
    """Apply each of the other side's hazards in a space that `scene.actor` has entered since leaving `start`."""
    field, mover = scene.battlefield, scene.actor
    if not (field and field.hazards) or any(status.flies for status in statuses_on(mover, rules)):
        return
    entered = field.entered(mover.id, start)
    on_the_way = [(key, hazard) for key, hazard in field.hazards.items() if hazard.position in entered]
    for key, hazard in sorted(on_the_way, key=lambda each: entered.index(each[1].position)):
        item = rules.items.get(str(hazard.details.get("item")))
        if not isinstance(item, Consumable) or is_down(mover) or field.are_allies(mover.id, hazard.owner):
            continue
        if not item.underfoot:
            del field.hazards[key]
        effect = item.underfoot or item.effect
        others = burst_at(field, hazard.owner, mover.id, effect.burst).caught if effect.burst else ()
        for victim in (mover.id, *others):
            caught = scene.aimed_at(field.actor(victim))
            AppliedEffect(effect, rules).reach(caught, caught.target)
            scene.retell(f"{hazard.name} on {field.unit(victim).name}", caught)
