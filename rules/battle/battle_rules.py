"""What a game says about its battles. Everything else about an encounter is shared."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from rules.documents import Path
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Combatant, Scene
from rules.play.items import UseItem
from rules.play.playbook import AnyPlaybook, why_not
from rules.play.rolling import Dice
from rules.sheet import Stat

AnyCombatant = Combatant[Any]
PlaybookT = TypeVar("PlaybookT", bound=AnyPlaybook)


class Aim(NamedTuple):
    """How an action is used in a battle."""

    at: Literal["self", "foe", "ally", "anyone"] = "self"
    """These targets are offered first, though anyone in reach can be chosen. With "self" there is no target."""
    reach: int | None = None
    """The reach is in positions. None means any distance."""
    most_targets: int = 1
    acts: Mapping[str, int] = {}
    """The action takes these from the turn's acts, on top of its own costs from pools."""


class Stride(NamedTuple):
    """A stride is one move, of up to `length` positions, with its costs."""

    length: int
    costs: Mapping[str, int] = {}
    acts: Mapping[str, int] = {}
    obstacle: str = ""


class Situation(NamedTuple):
    distance: int
    target_count: int = 1
    place: int = 0
    """This is the target's place among the targets, counted from 0."""
    from_first: int | None = None
    """This is the distance from the first target, on whom a blast centres. It is None for the first itself."""


@dataclass(frozen=True)
class Strike:
    """One way to hurt one target, for the tactic that the forecast and an NPC's automatic turn follow."""

    intent: Intent
    damage: Mapping[int, Fraction]
    """This gives the chance of each amount of damage, misses included."""
    reach: int | None
    costs: Mapping[str, int]
    """The costs are from both pools and acts."""
    uses: int | None = None
    """The strike can be made this many times in one fight, as with ammunition."""
    recoil: Mapping[int, Fraction] | None = None
    """This gives the chance of each amount that the target deals back, if it is left standing within one position."""
    roots: bool = False
    """If this is set, the attacker can't move for the rest of the turn."""


class Mastery(NamedTuple):
    path: Path
    """This is the path of the number in the character that rises."""
    name: str
    gain: int


@dataclass(frozen=True)
class Spoils:
    exp: Stat
    mastery: list[Mastery] = field(default_factory=list)


class BattleRules(Generic[PlaybookT]):
    """These are a game's rules for a fight, on a line of numbered positions that any number of combatants can share."""

    unit = "space"
    """This is the game's word for one position."""
    length = 12
    """Positions run from 1 to this."""
    starts = (5, 8)
    """The party starts at the first position, and its foes at the second."""
    acts: Mapping[str, int] = {}
    """Each turn allows this many acts of each kind, beyond what the sheet's pools allow."""
    has_forecast = True

    def __init__(self, playbook: PlaybookT) -> None:
        self.playbook = playbook

    def initiative(self, fighter: AnyCombatant, dice: Dice) -> int:
        """Roll a combatant's initiative. The highest goes first, and ties are rolled off."""
        return 0

    def turn_acts(self, fighter: AnyCombatant) -> Mapping[str, int]:
        """Give the acts that a combatant has as its turn begins."""
        return self.acts

    def stride(self, fighter: AnyCombatant) -> Stride:
        return Stride(self.length)

    def begin_turn(self, scene: Scene) -> None:
        """Start the turn of `scene.actor`.

        Like `end_turn` and `end_round`, it runs once a round unless they are down.
        """

    def end_turn(self, scene: Scene) -> None:
        self.playbook.pass_time(scene, "round")

    def end_round(self, scene: Scene) -> None:
        """End the round. Exactly one of `begin_turn`, `end_turn` and `end_round` must pass the "round" period."""

    def aim(self, fighter: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
        """Say how an action is aimed, or return None if it has no place in a battle, as crafting hasn't."""
        return Aim()

    def asks(self, action: Action) -> Sequence[Prompt]:
        """List the prompts that the actor answers. The target and the situation answer the rest, unless a GM does."""
        return [prompt for prompt in action.asks if not prompt.shared and not prompt.target_stat]

    def implied(self, fighter: AnyCombatant, action: Action, target: AnyCombatant, situation: Situation) -> Answers:
        """Give the answers that follow from the target and the situation, beyond each `Prompt.target_stat`."""
        return {}

    def obstacle(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        """Say why the action can't be used on this target, apart from reach. An empty string allows it."""
        return ""

    def defence(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Prompt | None:
        """Offer the target the defences that they can pay for. Their choice joins the action's answers against them."""
        return None

    def odds(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Odds | None:
        """Give the exact odds of what this target would lose. `answers` includes the implied ones and their defence."""
        return action.odds(answers)

    def strikes(self, fighter: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        """List the ways to hurt a target: by default each attack with odds of damage, with its usual answers.

        No items.
        """
        for action in self.playbook.actions(fighter):
            intent = Intent(action=action.key)
            aim = self.aim(fighter, action, action.usual_answers())
            if aim is None or aim.at != "foe" or isinstance(action, UseItem):
                continue
            answers = self.answers_against(fighter, action, intent, target, Situation(min(aim.reach or 1, 1)))
            stopped = why_not(self.playbook, fighter, action, answers, paying=False)
            odds = (
                None
                if stopped or self.obstacle(fighter, action, answers, target)
                else self.odds(fighter, action, answers, target)
            )
            if odds and odds.distribution:
                yield Strike(intent, odds.distribution, aim.reach, {**action.costs(answers), **aim.acts})

    def follow_up(self, fighter: AnyCombatant, target: AnyCombatant) -> Intent | None:
        """Give the second action of a strike that takes two, such as choosing a spell after rolling for it."""
        return None

    def spoils(self, fighter: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        return Spoils(
            Stat("EXP", remark="The book gives no EXP for a battle, so this is the GM's call.").add("Book", 0)
        )

    def answers_against(
        self,
        fighter: AnyCombatant,
        action: Action,
        intent: Intent,
        target: AnyCombatant,
        situation: Situation,
        defence: str = "",
    ) -> Answers:
        """Gather the answers against a target. The intent's win over implied ones, and `defence` over the usual one."""
        given = {**intent.numbers, **intent.choices}
        implied = self.implied(fighter, action, target, situation)
        answers = {**action.answers(intent, target.sheet), **implied, **given}
        if target.id != fighter.id and (prompt := self.defence(fighter, action, answers, target)):
            answers[prompt.key] = defence or prompt.default
        return answers


AnyBattleRules = BattleRules[Any]


# Release 0.1.0 offered games this name.
Fighter = AnyCombatant
