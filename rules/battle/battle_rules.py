"""What a game says about its battles. Everything else about an encounter is shared."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from rules.battle.battlefield import Battlefield, Collision
from rules.battle.state import Judgement
from rules.character import ActiveStatus, Edge
from rules.documents import Document, Path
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
    follows: bool = False
    """If this is set, a declared action goes on although a target has left its reach meanwhile."""
    least_targets: int = 1
    """With 0, the action can be taken with no target, and then does what it does on the Play tab."""


class Stride(NamedTuple):
    """A stride is one move, of up to `length` positions, with its costs."""

    length: int
    costs: Mapping[str, int] = {}
    acts: Mapping[str, int] = {}
    obstacle: str = ""
    always_steps: bool = False
    """If this is set, one stride is enough for a single step on a board, however slow the ground."""
    flies: bool = False
    """If this is set, the move passes over rough ground and pits, though it can't end over a pit."""


class Situation(NamedTuple):
    distance: int
    target_count: int = 1
    place: int = 0
    """This is the target's place among the targets, counted from 0."""
    from_first: int | None = None
    """This is the distance from the first target, on whom a blast centres. It is None for the first itself."""
    battlefield: Battlefield | None = None
    """Only read this. It is None while the tactic weighs an action."""
    first: str | None = None
    """This is the first target's id."""
    cover: bool = False
    """On a board, this says whether the target has cover from the actor."""


class Area(NamedTuple):
    """Where an action lands beyond its chosen targets, for the board to show first."""

    squares: Sequence[int]
    caught: Sequence[str]
    """These are all whom it would affect, friends and chosen targets too."""


@dataclass(frozen=True)
class Strike:
    """One way to hurt or hinder one target, for the tactic to weigh. The rules then roll it, like any action."""

    intent: Intent
    damage: Mapping[int, Fraction | float]
    """This gives the chance of each amount of damage, misses included. An estimate will do."""
    reach: int | None
    costs: Mapping[str, int]
    """The costs are from both pools and acts. An action that sets up another has the costs and the damage of both."""
    uses: int | None = None
    """The strike can be made only this many more times, as with an item."""
    recoil: Mapping[int, Fraction | float] | None = None
    """This gives the chance of each amount that the attacker takes in return, from within one position."""
    roots: bool = False
    """If this is set, the attacker can't move for the rest of the turn."""
    hinders: float = 0
    """The target loses this many turns' worth on average: an even chance of two turns' sleep is 1."""
    most_targets: int = 1
    """Each of up to this many targets takes it in full."""
    spread: int | None = None
    """Further targets must be within this distance of the first. None means anywhere in reach."""
    catches_allies: bool = False
    """If this is set, the tactic won't use it with an ally in the spread."""
    turns: float = 1
    """A strike that is charged or wound up takes more than one turn."""
    spares_allies: bool = False
    """If this is set, the tactic won't use it on a board where its `BattleRules.area` catches an ally."""


@dataclass(frozen=True)
class Aid:
    """One way to help an ally or oneself, for the tactic to weigh."""

    intent: Intent
    reach: int | None
    costs: Mapping[str, int]
    healing: float = 0
    """This is the average health regained."""
    revives: bool = False
    """If this is set, it works on someone who is down."""
    only_revives: bool = False
    boosts: float = 0
    """The ally gains this many turns' worth: half as much damage again for two turns is 1, and so is waking them."""
    uses: int | None = None
    most_targets: int = 1
    spread: int | None = None
    catches_foes: bool = False
    """If this is set, it isn't used with a hurt foe in the spread."""


class Compulsion(NamedTuple):
    """What a status makes an automatic turn do."""

    targets: Sequence[str] | None = None
    """It attacks only these, even allies, and helps nobody. With none listed, it doesn't act."""
    away_from: str | None = None
    """It first moves as far as it can from this combatant, and doesn't come back."""


class Redirection(NamedTuple):
    targets: Sequence[str]
    reason: str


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
    """These are a game's rules for a fight, on a board or on a line of positions that combatants can share."""

    unit = "space"
    """This is the game's word for one position."""
    length = 12
    """Positions run from 1 to this."""
    starts = (5, 8)
    """The party starts at the first position, and its foes at the second."""
    acts: Mapping[str, int] = {}
    """Each turn allows this many acts of each kind, beyond what the sheet's pools allow."""
    has_forecast = True
    least_spread = 0
    """On a board, where nobody shares a square, the tactic takes every `spread` to be at least this."""
    cover_effect = ""
    """This says what cover does, for the board's legend. Without it, cover does nothing, and nobody seeks it."""
    collision_effect = "Falling into a pit costs a quarter of full health. Walls and bodies only stop you."
    """This says what `collided` does."""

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

    def move_obstacle(self, fighter: AnyCombatant, to: int, battlefield: Battlefield) -> str:
        """Say why a combatant who can move may not go to this position. An empty string allows it."""
        return ""

    def has_turns(self, fighter: AnyCombatant) -> bool:
        """Tell whether the turn comes to a combatant. By default it passes over those who are down."""
        return fighter.sheet.pools[self.playbook.health].current > 0

    def counted_at(self, active: ActiveStatus) -> Edge:
        """Say at which end of its bearer's turn a status with no `until` loses a round, for the page to show."""
        return "end"

    def moved(self, scene: Scene, start: int) -> None:
        """React to `scene.actor` having left a position, by choice or by force, as a hazard does."""

    def collided(self, scene: Scene, collision: Collision) -> None:
        """React to `scene.actor` having been forced against a wall or a body, or into a pit."""
        if collision.obstacle == "pit":
            health = self.playbook.health
            lost = -scene.actor.change(health, -max(scene.actor.sheet.pools[health].maximum.value // 4, 1))
            scene.say("Falls into a pit.")
            scene.say(f"By default, that costs a quarter of full health: {lost}.", numbers_of=[scene.actor])

    def fell(self, scene: Scene) -> None:
        """React to `scene.actor` having gone down or fled, as by letting go of whoever they held."""

    def equipped(self, scene: Scene, gear_ids: Sequence[str]) -> None:
        """Charge `scene.actor` for gear just taken out or put away on the Gear tab, or refuse it with `NotNow`."""

    def questions(self, fighter: AnyCombatant, action: Action, answers: Answers) -> Sequence[Prompt]:
        """List what a GM must settle before the roll. The choices join the answers, where an obstacle can see them."""
        return ()

    def judged(self, scene: Scene, judgement: Judgement, choice: str) -> None:
        """Apply a GM's answer to `Scene.ask_gm`. The scene has the same actor and target as when it was asked."""

    def redirection(
        self, fighter: AnyCombatant, action: Action, targets: Sequence[str], battlefield: Battlefield, dice: Dice
    ) -> Redirection | None:
        """Send a declared action at other targets, as confusion may, before anyone chooses a defence."""
        return None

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

    def area(
        self, fighter: AnyCombatant, action: Action, answers: Answers, targets: Sequence[str], battlefield: Battlefield
    ) -> Area | None:
        """Say what an action would cover if it were aimed at these targets, or return None if it has no area."""
        return None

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

        Here and in `aids`, both combatants have only their `tactic_state`, and stand-in ids. The tactic checks the
        costs and the obstacles against the real ones.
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

    def aids(self, fighter: AnyCombatant, ally: AnyCombatant) -> Iterator[Aid]:
        """List the ways to help an ally, who may be the combatant itself: by default each with odds of healing."""
        for action in self.playbook.actions(fighter):
            answers = action.usual_answers()
            aim, odds = self.aim(fighter, action, answers), action.odds(answers)
            if aim and aim.at == "ally" and odds and odds.mean and odds.mean_of == "healing":
                yield Aid(Intent(action=action.key), aim.reach, {**action.costs(answers), **aim.acts}, float(odds.mean))

    def compulsion(self, fighter: AnyCombatant, battlefield: Battlefield, dice: Dice) -> Compulsion | None:
        """Say what binds an automatic turn, such as fear."""
        return None

    def turn_budget(self, fighter: AnyCombatant) -> Mapping[str, int]:
        """Give what each turn brings anew, in acts and pools. The tactic spends the rest with care."""
        pools = {key: pool.start for key, pool in fighter.sheet.pools.items() if pool.refills == "round"}
        return {**pools, **self.turn_acts(fighter)}

    def sheet_state(self, play: Document) -> Document:
        """Keep the part of a stored `play` that evaluation depends on, besides the level of each pool.

        A battle evaluates a sheet once for each such state, so the less is kept, the faster its forecast.
        """
        return play

    def tactic_state(self, play: Document) -> Document:
        """Keep the part of a stored `play` that `strikes` and `aids` depend on."""
        return self.sheet_state(play)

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


def is_used(hook: Callable[..., None]) -> bool:
    """Tell whether a game has its own version of a hook. Calling the empty one would still cost a forecast time."""
    return getattr(hook, "__func__", None) is not getattr(BattleRules, hook.__name__, hook)


# Release 0.1.0 offered games this name.
Fighter = AnyCombatant
