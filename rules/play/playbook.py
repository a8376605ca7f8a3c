"""A game's rules at the table, and `act`, which applies them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any, Generic

from rules.battle.battlefield import Battlefield
from rules.catalog import Entry, Item
from rules.character import ActiveStatus, CharacterT
from rules.documents import Document
from rules.fields import next_order
from rules.gear import Belonging
from rules.options import Choice, Option, new_id
from rules.play.actions import Action, Answers, Intent, Prompt
from rules.play.actors import Actor, Combatant, Report, Scene
from rules.play.rolling import Dice
from rules.ruleset import RulesetT
from rules.sheet import Period, Sheet, Stat
from rules.validation import Malformed
from rules.wording import number, times

PERIODS: Mapping[Period, str] = {
    "round": "Next round",
    "battle": "End the battle",
    "rest": "Rest",
    "session": "New game session",
    "mission": "New mission",
}


class NotNow(Exception):
    """The rules forbid this as things stand. The message says why."""


@dataclass(frozen=True)
class Changes:
    """These are the changes that an action made. `patches` and `money` are by combatant id."""

    patches: dict[str, Document]
    money: dict[str, int]
    report: Report
    public_report: Report = field(default_factory=lambda: Report(""))
    """Players read this report, which leaves out any unrevealed NPC's numbers."""
    battlefield: Battlefield | None = None


class Playbook(Generic[CharacterT, RulesetT]):
    """A playbook holds a game's rules at the table. A game's subclass adds its actions and statuses."""

    health = "hp"
    """Damage comes off this pool."""
    periods: Sequence[Period] = ("round", "battle", "rest", "session")
    currency = "{} coins"

    def __init__(self, rules: RulesetT) -> None:
        self.rules = rules

    def actions(self, combatant: Combatant[CharacterT]) -> Iterable[Action]:
        return ()

    def action(self, combatant: Combatant[CharacterT], key: str) -> Action | None:
        """Find one of `actions` by its key. Override this where making them all would slow a forecast."""
        return next((action for action in self.actions(combatant) if action.key == key), None)

    def obstacle(self, combatant: Combatant[CharacterT], action: Action) -> str:
        """Say what stops a combatant from acting, such as being down or asleep. An empty string allows it."""
        health = combatant.sheet.pools.get(self.health)
        return f"You are down, with no {health.label} left." if health and health.current <= 0 else ""

    def hurt(self, scene: Scene, victim: Actor[CharacterT], damage: int) -> None:
        """Apply damage that has got past every defence."""
        victim.change(self.health, -damage)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        """Apply whatever triggers by itself after an action."""

    def pass_time(self, scene: Scene, period: Period) -> None:
        """Let a period pass. One longer than a round also ends the battle, and the statuses that count rounds."""
        actor = scene.actor
        passed: set[Period] = {"round"} if period == "round" else {"round", "battle", period}
        for key, pool in actor.sheet.pools.items():
            if pool.refills in passed:
                actor.refill(key)
        actor.write(("play", "round"), actor.character.play.round + 1 if period == "round" else None)

        if period == "round":
            self.count_down(scene, actor, lambda active: not scene.battle_counts(active))
        else:
            self.announce_ended(scene, actor.end_statuses(lambda active: active.rounds is not None))

    def count_down(self, scene: Scene, bearer: Actor[CharacterT], counts: Callable[[ActiveStatus], bool]) -> None:
        """Take a round off each of the chosen statuses, and end those that run out."""
        for status_id, active in list(bearer.statuses.items()):
            if active.rounds is None or not counts(active):
                continue
            if active.rounds > 1:
                bearer.statuses[status_id] = active.model_copy(update={"rounds": active.rounds - 1})
            else:
                self.announce_ended(scene, [bearer.statuses.pop(status_id)])

    def announce_ended(self, scene: Scene, ended: Iterable[ActiveStatus]) -> None:
        for active in ended:
            scene.say(f"{self.status_name(active.status)} ends.")

    @property
    def statuses(self) -> Mapping[str, Entry]:
        """Give the statuses that a character can have, by key."""
        return {}

    def status_name(self, key: str) -> str:
        return self.statuses[key].name if key in self.statuses else key

    def status_title(self, active: ActiveStatus) -> str:
        """Name an active status, with its levels and what it applies to."""
        chosen = next((each.label for each in self.status_choices(active.status) if each.value == active.choice), "")
        return times(self.status_name(active.status), active.levels) + (f" ({chosen})" if chosen else "")

    def status_rounds(self, key: str) -> int | None:
        """Give the rounds that a status usually lasts, or None if it lasts until it is cured or removed."""
        return None

    def status_has_levels(self, key: str) -> bool:
        return False

    def status_numbers(self, key: str) -> Sequence[tuple[str, str, int]]:
        """List a game's own numbers on a status, each with its path in the status, its label and its usual value."""
        return ()

    def status_choices(self, key: str) -> Sequence[Choice]:
        """List what a status can be applied to, such as the stats for a buff."""
        return ()

    def status_options(self, character: CharacterT) -> list[Option]:
        def patch(key: str) -> Document:
            choice = next((choice.value for choice in self.status_choices(key)), None)
            order = next_order(character.play.statuses)
            active = ActiveStatus(status=key, rounds=self.status_rounds(key), choice=choice, order=order)
            return {"play": {"statuses": {new_id(): active.document()}}}

        return [Option(key, entry.name, patch(key), entry.description) for key, entry in self.statuses.items()]

    def price(self, ware: Item, sheet: Sheet) -> Stat:
        """Work out what one of an item costs this buyer."""
        return Stat("Price").add("List price", ware.price or 0)

    def condition(self, thing: Belonging) -> Sequence[Stat]:
        """List the further figures for a gear entry's row, such as its hardness."""
        return ()

    def soundness(self, thing: Belonging) -> Fraction:
        """Give the share of an item's worth that is left after damage to it."""
        return Fraction(1)

    def money(self, amount: int) -> str:
        return ("−" if amount < 0 else "") + self.currency.format(number(abs(amount)))

    def free_roll(self, text: str) -> Action | None:
        """Read a roll in the game's own notation, or return None. The text is lower case, with no spaces."""
        return None


AnyPlaybook = Playbook[Any, Any]


class PassTime(Action):
    group, rolls, any_time = "clock", False, True

    def __init__(self, playbook: AnyPlaybook, period: Period) -> None:
        self.playbook, self.period = playbook, period
        self.key, self.name = f"clock.{period}", PERIODS[period]

    def perform(self, scene: Scene, answers: Answers) -> None:
        self.playbook.pass_time(scene, self.period)


class AdjustPool(Action):
    """This changes a pool by hand. Lowering health counts as damage, which a game may react to; setting it doesn't."""

    group, rolls, any_time = "pools", False, True
    asks = (
        Prompt("amount", "Amount", 0),
        Prompt("how", "How", "change", (Choice("change", "By"), Choice("set", "To"))),
    )

    def __init__(self, playbook: AnyPlaybook, pool: str, label: str) -> None:
        self.playbook, self.pool = playbook, pool
        self.key, self.name = f"pool.{pool}", label

    def perform(self, scene: Scene, answers: Answers) -> None:
        amount = answers["amount"]
        if answers["how"] == "set":
            scene.actor.set(self.pool, amount)
        elif self.pool == self.playbook.health and amount < 0:
            scene.report.title = f"Took {number(-amount)} damage"
            self.playbook.hurt(scene, scene.actor, -amount)
        else:
            scene.actor.change(self.pool, amount)


def actions_of(playbook: AnyPlaybook, combatant: Combatant[Any]) -> Iterator[Action]:
    return chain(
        (PassTime(playbook, period) for period in playbook.periods),
        (AdjustPool(playbook, key, pool.label) for key, pool in combatant.sheet.pools.items()),
        playbook.actions(combatant),
    )


def action_named(playbook: AnyPlaybook, combatant: Combatant[Any], key: str, *, own_only: bool = False) -> Action:
    """Find a combatant's action by its key. `own_only` leaves out the clock and changes to pools."""
    found = playbook.action(combatant, key)
    if found is None and not own_only:
        found = next((action for action in actions_of(playbook, combatant) if action.key == key), None)
    if found is None:
        raise Malformed({"action": "This character has no such action. It may have been removed."})
    return found


def why_not(
    playbook: AnyPlaybook, combatant: Combatant[Any], action: Action, answers: Answers, *, paying: bool = True
) -> str:
    if reason := ("" if action.any_time else playbook.obstacle(combatant, action)) or action.obstacle(answers):
        return reason
    for key, cost in action.costs(answers).items() if paying else ():
        pool = combatant.sheet.pools[key]
        if cost > pool.current:
            return f"{pool.label}: this takes {number(cost)}, and you have {number(pool.current)}."
    return ""


def act(
    playbook: AnyPlaybook,
    combatants: Sequence[Combatant[Any]],
    intent: Intent,
    dice: Dice,
    battlefield: Battlefield | None = None,
) -> Changes:
    """Have the first combatant act on any others. Raises `NotNow` or `Malformed`, changing nothing."""
    action = action_named(playbook, combatants[0], intent.action)
    answers = [action.answers(intent, target.sheet) for target in combatants[1:]] or [action.answers(intent)]
    return carry_out(playbook, combatants, action, answers, dice, battlefield)


def carry_out(
    playbook: AnyPlaybook,
    combatants: Sequence[Combatant[Any]],
    action: Action,
    answers: Sequence[Answers],
    dice: Dice,
    battlefield: Battlefield | None = None,
) -> Changes:
    """Perform an action, with one set of answers for each target, or just one if there is no target."""
    if reason := why_not(playbook, combatants[0], action, answers[0]):
        raise NotNow(reason)
    actors = battlefield.actors if battlefield else {}
    actors |= {combatant.id: Actor(combatant) for combatant in combatants}
    actor, *targets = (actors[combatant.id] for combatant in combatants)
    aimed = list(zip(targets, answers, strict=False))
    scene = Scene(actor, targets[0] if targets else None, dice, Report(action.name), aimed, battlefield=battlefield)
    costs = action.costs(answers[0])
    for pool, cost in costs.items():
        actor.change(pool, -cost)
    action.perform(scene, answers[0])
    playbook.afterwards(scene, costs)
    dice.check_all_used()
    return _changes(scene, actors.values())


def happen(
    combatant: Combatant[Any],
    title: str,
    effect: Callable[[Scene], None],
    dice: Dice,
    battlefield: Battlefield | None = None,
) -> Changes:
    """Apply an effect that needs no action, such as one at the end of a turn."""
    actors = battlefield.actors if battlefield else {}
    actors[combatant.id] = Actor(combatant)
    scene = Scene(actors[combatant.id], None, dice, Report(title), battlefield=battlefield)
    effect(scene)
    return _changes(scene, actors.values())


def _changes(scene: Scene, actors: Collection[Actor[Any]]) -> Changes:
    scene.report.rolls, scene.report.changes = scene.dice.rolls, scene.actor.pool_changes()
    patches, money = {each.id: each.patch() for each in actors}, {each.id: each.money for each in actors}
    return Changes(patches, money, scene.report, scene.public_report(), scene.battlefield)
