"""Drawing, dropping, picking up and reloading a weapon."""

from collections.abc import Iterator
from typing import Any

from rules.fields import MAX_ENTRIES
from rules.gear import Belonging, Belongings
from rules.play.actions import Action, Answers
from rules.play.actors import Actor, Scene
from rules.play.playbook import NotNow
from rules.soluna.actions.tasks import TryTask
from rules.soluna.actions.turns import TurnAction, battlefield_of
from rules.soluna.catalog.types import BaseItem
from rules.soluna.combat.checks import CheckRoll
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import whose
from rules.soluna.combat.tasks import Attempt
from rules.soluna.sheet.hardness import entry_of
from rules.space.squares import ROW, square_name
from rules.wording import counted


# Ruling: dropped-weapons.
def drop(scene: Scene, owner: Actor[Any], piece: Belonging, beside: Actor[Any], *, whole_stack: bool = True) -> None:
    """Leave a weapon at someone's feet. Outside an encounter it is only put away."""
    battlefield = scene.battlefield
    fallen = {"equipped": False, "dropped_at": battlefield.position(beside.id) if battlefield else None}
    entry = owner.gear[piece.id]
    if whole_stack or entry.quantity == 1 or len(owner.gear) >= MAX_ENTRIES:
        owner.change_gear(piece.id, **fallen)
    else:
        owner.change_gear(piece.id, quantity=entry.quantity - 1)
        owner.gain(entry.model_copy(update={"quantity": 1, **fallen}), stacks=False)
    where = f" at {battlefield.where(beside.id)}" if battlefield and not battlefield.grid.is_line else ""
    scene.say(f"{whose(scene, owner)}{piece.name} falls to the ground{where}.")


def is_ammunition(piece: Belonging) -> bool:
    return isinstance(piece.item, BaseItem) and piece.item.reloads and piece.uses_left > 0


def needs_loading(fighter: Fighter) -> Belonging | None:
    """Find the held weapon with the fewest shots left, unless all are full."""
    used = [each for each in fighter.weapons.values() if each.shots_left < each.shots]
    return min(used, key=lambda each: each.shots_left).piece if used else None


def reload(scene: Scene, piece: Belonging) -> None:
    scene.actor.change_gear(piece.id, shots_fired=None)
    scene.say(f"{piece.name} is loaded.")


def draw(scene: Scene, piece: Belonging) -> None:
    scene.actor.change_gear(piece.id, equipped=True, dropped_at=None)
    scene.say(f"{piece.name} is in hand.")


# Book: Deft.
class Draw(TurnAction):
    group, verb, rolls = "Weapons", "Draw", False

    def __init__(self, fighter: Fighter, piece: Belonging) -> None:
        self.piece, self.key, self.name = piece, f"draw.{piece.id}", f"Draw {piece.name}"
        self.takes = "move" if piece.id in fighter.at_hand else "main"
        self.description = "It is in a slot, so this is a move." if self.takes == "move" else "A main action."

    def perform(self, scene: Scene, answers: Answers) -> None:
        draw(scene, self.piece)


# Book: Deft.
class PickUp(TurnAction):
    group, verb, rolls = "Weapons", "Pick up", False

    def __init__(self, fighter: Fighter, piece: Belonging, position: int) -> None:
        self.piece, self.position, self.reach_counts = piece, position, fighter.rules.house.enforces_turns
        self.key, self.name = f"pick-up.{piece.id}", f"Pick up {piece.name}"
        # An action doesn't know the board, whose top row is numbered as the line is.
        self.description = (
            f"A main action, from space {square_name(position) if position > ROW else position} or the next."
        )

    def perform(self, scene: Scene, answers: Answers) -> None:
        battlefield = battlefield_of(scene)
        # The board may have been changed since it fell.
        grid, here = battlefield.grid, battlefield.position(scene.actor.id)
        distance = grid.distance(here, there := grid.clamped(self.position))
        if distance > 1 and self.reach_counts:
            raise NotNow(f"It lies {counted(distance, 'space')} away.")
        if not grid.sees(here, there):
            raise NotNow(f"It lies at {grid.name(there)}, behind a wall or a closed door.")
        draw(scene, self.piece)


# Book: Deft.
class QuickHands(TryTask):
    """With nothing to reload or draw, it is only a roll."""

    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        fighter = self.fighter
        ammunition = next(filter(is_ammunition, fighter.gear.values()), None)
        if not attempt.aim.reloads:
            for piece in fighter.stowed_weapons[:1]:
                draw(scene, piece)
        elif ammunition and (weapon := needs_loading(fighter)):
            scene.actor.use_up(ammunition)
            reload(scene, weapon)
        else:
            scene.say("Nothing needs loading." if ammunition else "You have no ammunition.")


def weapon_actions(gear: Belongings, fighter: Fighter) -> Iterator[Action]:
    yield from (Draw(fighter, piece) for piece in fighter.stowed_weapons)
    for piece in gear.values():
        if (position := entry_of(piece).dropped_at) is not None:
            yield PickUp(fighter, piece, position)
