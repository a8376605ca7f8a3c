"""Using something from the inventory."""

from collections.abc import Iterable, Iterator

from rules.gear import Belonging
from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.wording import counted, number


class UseItem(Action):
    """Using an item spends a charge, or the item itself. A game's subclass adds the effect in `take_effect`."""

    group, verb, rolls = "Items", "Use", False

    def __init__(self, thing: Belonging) -> None:
        self.thing, self.key = thing, f"item.{thing.id}"
        self.name = thing.name
        self.stock = counted(thing.uses_left, "use") + " left" if thing.charges else f"{number(thing.uses_left)} left"
        self.description = thing.entry.description or (thing.item.description if thing.item else "")

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.use_up(self.thing)
        self.take_effect(scene, answers)

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        scene.conclude("Used")
        if self.description:
            scene.say(self.description[:200])


def usable(gear: Iterable[Belonging]) -> Iterator[Belonging]:
    """Pick the gear that can be used up: items, and anything else with charges."""
    return (each for each in gear if each.uses_left and (each.kind == "item" or each.charges))
