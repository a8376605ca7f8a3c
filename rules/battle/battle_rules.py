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
    """Whom to offer first: anyone in reach can be chosen, the actor too. With "self" it takes no target."""
    reach: int | None = None
    """In positions. None is any distance."""
    most_targets: int = 1
    acts: Mapping[str, int] = {}
    """What it takes from the turn's acts. Its pools' costs are the action's own."""


class Stride(NamedTuple):
    """One move: up to so many positions, for these costs."""

    length: int
    costs: Mapping[str, int] = {}
    acts: Mapping[str, int] = {}
    obstacle: str = ""


class Situation(NamedTuple):
    distance: int
    target_count: int = 1
    place: int = 0
    """This target's among them, from 0."""
    from_first: int | None = None
    """How far this target is from the first, on whom a blast centres. None for the first itself."""


@dataclass(frozen=True)
class Strike:
    """One way to hurt one target, for the tactic that the forecast and an NPC's automatic turn follow."""

    intent: Intent
    damage: Mapping[int, Fraction]
    """The chance of each amount, misses included."""
    reach: int | None
    costs: Mapping[str, int]
    """Pools and acts together."""
    uses: int | None = None
    """How often it can be made in one fight, as with ammunition."""
    recoil: Mapping[int, Fraction] | None = None
    """The chance of each amount that the target deals back, if it is left standing within one position."""
    roots: bool = False
    """Whoever makes it can't walk for the rest of the turn."""


class Mastery(NamedTuple):
    path: Path
    """Of a number in the character."""
    name: str
    gain: int


@dataclass(frozen=True)
class Spoils:
    exp: Stat
    mastery: list[Mastery] = field(default_factory=list)


class BattleRules(Generic[PlaybookT]):
    """Combatants stand on a line of numbered positions, which any number of them can share."""

    unit = "space"
    """What one position is."""
    length = 12
    """Positions run from 1 to this."""
    starts = (5, 8)
    """Of the party, and of its foes."""
    acts: Mapping[str, int] = {}
    """What a turn allows, by name, beyond the pools on the sheet."""
    has_forecast = True

    def __init__(self, playbook: PlaybookT) -> None:
        self.playbook = playbook

    def initiative(self, fighter: AnyCombatant, dice: Dice) -> int:
        """The highest goes first. Ties are rolled off."""
        return 0

    def turn_acts(self, fighter: AnyCombatant) -> Mapping[str, int]:
        """As its turn begins."""
        return self.acts

    def stride(self, fighter: AnyCombatant) -> Stride:
        return Stride(self.length)

    def begin_turn(self, scene: Scene) -> None:
        """This and the next two happen once a round to each combatant that isn't down, as `scene.actor`."""

    def end_turn(self, scene: Scene) -> None:
        self.playbook.pass_time(scene, "round")

    def end_round(self, scene: Scene) -> None:
        """Exactly one of the three must pass the "round" period."""

    def aim(self, fighter: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
        """None for what has no place in a battle, such as crafting or a roll to defend."""
        return Aim()

    def asks(self, action: Action) -> Sequence[Prompt]:
        """Those that the actor answers. The target and the situation answer the rest, unless a GM overrides them."""
        return [prompt for prompt in action.asks if not prompt.shared and not prompt.target_stat]

    def implied(self, fighter: AnyCombatant, action: Action, target: AnyCombatant, situation: Situation) -> Answers:
        """Answers that follow from the target and the situation, beyond each `Prompt.target_stat`."""
        return {}

    def obstacle(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        """Why it can't be done to this target, reach apart."""
        return ""

    def defence(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Prompt | None:
        """The target's choice, with only what they can pay for. Its answer joins the action's, for that target."""
        return None

    def odds(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Odds | None:
        """Exact, for what this target would really lose. `answers` has the implied ones, and their defence."""
        return action.odds(answers)

    def strikes(self, fighter: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        """By default, each attack on a foe that has odds of damage, with its usual answers. Items are saved."""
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
        """The second half of a strike that takes two actions, such as choosing a spell after rolling for it."""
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
        """What the intent gives wins over what is implied. With no `defence`, the target makes their usual one."""
        given = {**intent.numbers, **intent.choices}
        implied = self.implied(fighter, action, target, situation)
        answers = {**action.answers(intent, target.sheet), **implied, **given}
        if target.id != fighter.id and (prompt := self.defence(fighter, action, answers, target)):
            answers[prompt.key] = defence or prompt.default
        return answers


AnyBattleRules = BattleRules[Any]


# Release 0.1.0 offered games this name.
Fighter = AnyCombatant
