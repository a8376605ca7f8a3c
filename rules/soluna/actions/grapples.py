"""Taking hold, keeping it and getting free, and what a grappler does with a captive."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.character import Until
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.play.playbook import NotNow
from rules.soluna.actions.maneuvers import Maneuver
from rules.soluna.actions.tasks import TryTask
from rules.soluna.actions.turns import AnyCombatant, TurnAction, battlefield_of, chosen_position
from rules.soluna.catalog.types import Task
from rules.soluna.combat.checks import CheckRoll
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.grapples import (
    captive_of,
    captor_of,
    has_kept_hold,
    helpers_of,
    is_helping,
    take_hold,
    take_option,
    why_no_option,
)
from rules.soluna.combat.statuses import end_status, give_status, inflict, status_of
from rules.soluna.combat.tasks import Attempt
from rules.soluna.sheet.statuses import BOUND, BROKE_FREE, GRAPPLED, GRAPPLING, PRONE
from rules.space.areas import heading, ray

WHERE = Prompt("where", "Where to", "forward", [Choice("forward", "Ahead of you"), Choice("back", "Back with you")])
SPACE = Prompt("space", "To this space beside them, if you choose one", 0, least=0, is_position=True)
HAS_ROPE = "has-rope"


# Book: Grappling.
class Grapple(Maneuver):
    while_grappling = True

    def __init__(self, combatant: AnyCombatant, fighter: Fighter, task: Task) -> None:
        super().__init__(combatant, fighter, task)
        self.captive = captive_of(combatant)
        if self.captive:
            self.takes, self.stock = "free", "Keeps your hold"

    def known(self, target: AnyCombatant, battlefield: Battlefield | None) -> Mapping[str, int]:
        helpers = helpers_of(target.id, self.combatant.id, battlefield) if battlefield else []
        counts = {"larger": self.sizes_above(target), "grapple-assistants": len(helpers)}
        return {key: count for key, count in counts.items() if count > 0}

    def obstacle(self, answers: Answers) -> str:
        if self.rules.house.enforces_turns and has_kept_hold(self.combatant):
            return "Your hold is good for this turn."
        name = self.fighter.forbidden("holding")
        return f"{name}: you can't hold anyone." if name else super().obstacle(answers)

    def obstacle_at(self, answers: Answers, target: AnyCombatant) -> str:
        return "" if self.captive in (None, target.id) else "Let go of the one you hold first."

    def odds_against(self, answers: Answers, target: AnyCombatant) -> Odds | None:
        return None if self._helps(target) or self._turns_the_tables(target) else self.odds(answers)

    def _helps(self, target: AnyCombatant) -> bool:
        return captor_of(target) not in (None, self.combatant.id)

    def _turns_the_tables(self, target: AnyCombatant) -> bool:
        freed = status_of(self.combatant, BROKE_FREE)
        return bool(freed and freed.other == target.id)

    def perform(self, scene: Scene, answers: Answers) -> None:
        target, freed = scene.target, status_of(scene.actor, BROKE_FREE)
        if target and scene.battlefield and self._helps(target.combatant):
            take_hold(scene, target, None)
            scene.conclude("Helps to hold them", True)
        elif target and freed and self._turns_the_tables(target.combatant):
            take_hold(scene, target, freed.challenge or 0)
            scene.conclude("Grapples back", True)
        else:
            super().perform(scene, answers)

    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        if scene.target:
            take_hold(scene, scene.target, rolled.total)

    def fail(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        if scene.target:
            end_status(scene, scene.actor, self.rules, GRAPPLING)


# Book: Grappling.
# Ruling: getting-free.
class Escape(TryTask):
    gets_free = True

    def own_circumstances(self) -> Mapping[str, int]:
        held = status_of(self.combatant, GRAPPLED) or status_of(self.combatant, BOUND)
        return {"grapplers-roll": held.challenge} if held and held.challenge is not None else {}

    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        actor, battlefield, captor = scene.actor, scene.battlefield, captor_of(scene.actor)
        held = status_of(actor, GRAPPLED) or status_of(actor, BOUND)
        if held is None:
            return
        end_status(scene, actor, self.rules, held.status)
        if battlefield is None or status_of(actor, BOUND):
            return
        # The try took the main action, which a success gives back.
        battlefield.change_unit(actor.id, acts=battlefield.state.units[actor.id].acts)
        if captor:
            give_status(actor, BROKE_FREE, 1, until=Until(turn_of=actor.id), other=captor, challenge=rolled.total)


# Book: Grappling.
class GrappleOption(TurnAction):
    """One of these, or an attack, is all that a grappler does in a turn."""

    group, verb, rolls, while_grappling = "Grapple", "Do it", False, True

    def __init__(self, combatant: AnyCombatant, fighter: Fighter) -> None:
        self.combatant, self.fighter, self.rules = combatant, fighter, fighter.rules

    def obstacle(self, answers: Answers) -> str:
        return why_no_option(self.combatant)

    def perform(self, scene: Scene, answers: Answers) -> None:
        battlefield, captive = battlefield_of(scene), captive_of(scene.actor)
        if captive is None or captive not in battlefield:
            raise NotNow("They have left the fight.")
        take_option(scene.actor)
        self.take_effect(scene, answers, battlefield, battlefield.actor(captive))

    @abstractmethod
    def take_effect(self, scene: Scene, answers: Answers, battlefield: Battlefield, captive: Actor[Any]) -> None: ...


def _chosen_way(battlefield: Battlefield, captive: str, answers: Answers) -> tuple[int, int] | None:
    there, chosen = battlefield.position(captive), chosen_position(battlefield, answers, SPACE)
    if chosen and battlefield.grid.distance(there, chosen) != 1:
        raise NotNow("Choose a space beside your captive.")
    return heading(there, chosen) if chosen else None


def _step_together(battlefield: Battlefield, pair: Sequence[str], way: tuple[int, int]) -> None:
    grid, known = battlefield.grid, battlefield.ground(pair[0]).known
    taken = {position for position, key in battlefield.bodies().items() if key not in pair}
    for key in pair:
        here = battlefield.position(key)
        to = next(ray(grid, here, *way), None)
        is_free = to and grid.is_floor(to) and to not in taken and (known is None or to in known)
        if not (to and is_free and grid.is_open(here, to)):
            raise NotNow("There is no room that way.")
        battlefield.go_along(key, [to])


class MoveCaptive(GrappleOption):
    key, name, asks = "grapple.move", "Move your captive", (WHERE, SPACE)
    description = "You both go one space. A reach weapon draws them a space closer instead."

    def take_effect(self, scene: Scene, answers: Answers, battlefield: Battlefield, captive: Actor[Any]) -> None:
        actor = scene.actor
        if battlefield.distance(actor.id, captive.id) > 1:
            battlefield.pull(captive.id, actor.id, 1)
        else:
            across, down = battlefield.heading(captive.id, actor.id)
            usual = (across, down) if answers[WHERE.key] == "forward" else (-across, -down)
            _step_together(battlefield, (actor.id, captive.id), _chosen_way(battlefield, captive.id, answers) or usual)
        scene.conclude(f"{captive.character.name} is moved to {battlefield.where(captive.id)}")


# Ruling: throwing-a-captive.
class ThrowCaptive(GrappleOption):
    key, name, asks = "grapple.throw", "Throw your captive", (SPACE,)
    description = "They land prone one space away, and the grapple ends."

    def take_effect(self, scene: Scene, answers: Answers, battlefield: Battlefield, captive: Actor[Any]) -> None:
        way = _chosen_way(battlefield, captive.id, answers) or battlefield.heading(captive.id, scene.actor.id)
        battlefield.shove(captive.id, way, 1, scene.actor.id)
        end_status(scene, scene.actor, self.rules, GRAPPLING)
        inflict(scene, captive, PRONE, self.rules)
        scene.conclude(f"{captive.character.name} is thrown to {battlefield.where(captive.id)}")


class BindCaptive(GrappleOption):
    key, name = "grapple.bind", "Bind your captive"
    description = "They stay tied without your holding them. The GM says whether you have the means."

    def questions(self, answers: Answers) -> Sequence[Prompt]:
        question = f"Has {self.combatant.character.name} anything to bind them with?"
        return [Prompt(HAS_ROPE, question, "yes", [Choice("yes", "Yes"), Choice("no", "No")])]

    def obstacle(self, answers: Answers) -> str:
        return "There is nothing to bind them with." if answers.get(HAS_ROPE) == "no" else super().obstacle(answers)

    def take_effect(self, scene: Scene, answers: Answers, battlefield: Battlefield, captive: Actor[Any]) -> None:
        hold = status_of(scene.actor, GRAPPLING)
        give_status(captive, BOUND, challenge=hold.challenge if hold else None)
        end_status(scene, scene.actor, self.rules, GRAPPLING)
        scene.conclude(f"{captive.character.name} is bound")


class Release(TurnAction):
    key, name, group, verb, rolls, takes = "grapple.release", "Let go", "Grapple", "Let go", False, "free"
    description = "It takes no action."

    def __init__(self, fighter: Fighter) -> None:
        self.rules = fighter.rules

    def perform(self, scene: Scene, answers: Answers) -> None:
        end_status(scene, scene.actor, self.rules, GRAPPLING)


def grapple_actions(combatant: AnyCombatant, fighter: Fighter) -> Iterator[Action]:
    if captive_of(combatant):
        options = () if is_helping(combatant) else (MoveCaptive, ThrowCaptive, BindCaptive)
        yield from (option(combatant, fighter) for option in options)
        yield Release(fighter)
