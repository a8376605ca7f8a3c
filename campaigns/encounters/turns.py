"""Playing an encounter: starting it, and each combatant's turn."""

from typing import Annotated

from django.urls import reverse
from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from campaigns.access import Access
from campaigns.encounters.fog import settle_fog
from campaigns.encounters.moments import BarePress, Press, count_press, require_same_turn
from campaigns.encounters.numbering import number_next, put_hidden_last
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.squares import position_at
from campaigns.encounters.stepping import stepping
from campaigns.encounters.unattended import AUTOPLAY_SECONDS, after_the_foes
from campaigns.models import Encounter
from questhall.http.errors import Conflict, Forbidden
from questhall.live.postponing import publishing_last
from rules.battle import actions, movement
from rules.battle.battle import Battle, LogEntry
from rules.battle.tactic import play_and_end_turn
from rules.checkpoints import TooMuchWork, time_limit
from rules.fields import Key, Number
from rules.play.actions import Faces, Intent
from rules.play.actors import Report
from rules.play.playbook import NotNow, action_named
from rules.validation import Malformed
from sheets.news import announce
from sheets.roles import Role

MOST_STANDING_DEFENCES = 10
Place = Annotated[list[Number], Field(min_length=2, max_length=2)]


class Aimed(Intent):
    targets: Annotated[list[Key], Field(max_length=60)] = []
    move_to: Place | None = None
    """Move here first, and act from there."""

    def battle_after_moving(self, opened: OpenEncounter, actor: str) -> Battle:
        """Give the battle as the action would find it, which is a copy if there is a move first."""
        battle = opened.battle
        if self.move_to is None:
            return battle
        return movement.as_if_moved(battle, actor, position_at(battle, actor, self.move_to, "move_to"))

    def checked(self, opened: OpenEncounter, actor: str) -> Intent:
        """Return the intent, unless a player has answered for the target or the situation, which only a GM may."""
        for target in self.targets:
            if not opened.sees(target):
                raise Malformed({"targets": "There is no such combatant."})
        rules = opened.battle.rules
        action = action_named(rules.playbook, opened.battle[actor], self.action, own_only=True)
        own = {prompt.key for prompt in rules.asks(action)}
        overridden = [prompt.label for prompt in action.asks if prompt.key in {*self.numbers, *self.choices} - own]
        if not opened.access.is_gm and (overridden or action.needs_gm):
            raise Forbidden(f"Only a GM {f'sets “{overridden[0]}”' if overridden else 'does that'}.", field="action")
        return Intent(action=self.action, numbers=self.numbers, choices=self.choices)


class ChosenAction(Aimed, Press):
    dice: Faces = []
    """Faces rolled at the table, in the order that the action rolls."""
    forced: bool = False
    """For a GM: ignore reach and the turn's acts."""


def _destination(given: object, read: ValidatorFunctionWrapHandler) -> object:
    try:
        return read(given)
    except ValidationError:
        raise ValueError("Give a square, such as [3, 4], or a position on the line, such as 3.") from None


class Movement(Press):
    to: Annotated[Number | Place, WrapValidator(_destination)]
    """A square, as [x, y]; or a position on the line, which on a board is a column of the same row."""


class Defence(Press):
    choice: Key
    always: bool = False
    """Make it a standing defence, for whenever it is open."""


@publishing_last()
def start_encounter(access: Access, encounter: Encounter) -> EncounterView:
    """Roll initiative and show the encounter to the players, whose builds are locked until it ends.

    Any number can run at once. The answer is 409 if one of its characters is in another.
    """
    if encounter.status == Encounter.Status.RUNNING:
        raise Conflict("This encounter is running already.")
    with stepping(access, encounter) as opened:
        if not opened.battle.members:
            raise Conflict("Add some combatants first.")
        opened.summary, encounter.status = "Started", Encounter.Status.RUNNING
        opened.check_weight()
        put_hidden_last(opened)
        settle_fog(opened)
        opened.battle.start()
        announce(access.campaign.pk, f"An encounter began: {encounter}.", reverse("encounter", args=[encounter.pk]))
    return after_the_foes(opened)


@publishing_last()
def move(access: Access, encounter: Encounter, combatant: str, asked: Movement) -> EncounterView:
    """Move by the cheapest path, paying for it."""
    with stepping(access, encounter) as opened:
        opened.require_turn(combatant)
        count_press(opened, combatant, asked, "acted")
        movement.move(opened.battle, combatant, position_at(opened.battle, combatant, asked.to, "to"))
    return after_the_foes(opened)


@publishing_last()
def take_action(access: Access, encounter: Encounter, combatant: str, asked: ChosenAction) -> EncounterView:
    """Attack, cast or use an item.

    If a target has a defence to choose, or a GM a question to answer, nothing is rolled until they have,
    and the reply's `declared` says so.
    """
    with stepping(access, encounter) as opened:
        opened.require_control(combatant)
        # The turn never comes to the fallen, so they aren't told to wait for it.
        is_down = not asked.forced and opened.battle.health(combatant) <= 0
        if is_down and (reason := actions.obstacle(opened.battle, combatant, asked)):
            raise Conflict(reason)
        opened.require_turn(combatant)
        if asked.forced:
            access.role.require(Role.GM, "force an action")
        count_press(opened, combatant, asked, "acted")
        if asked.move_to is None or _move_first(opened, combatant, asked):
            _declare(opened, combatant, asked)
        if opened.battle.state.declared:
            opened.summary = f"{opened.name(combatant)} declared an action"
    return after_the_foes(opened)


@publishing_last()
def defend(access: Access, encounter: Encounter, combatant: str, asked: Defence) -> EncounterView:
    """Choose a defence against the declared action."""
    with stepping(access, encounter) as opened:
        opened.require_control(combatant)
        battle, declared = opened.battle, opened.battle.state.declared
        if declared is None or combatant not in declared.waiting:
            raise Conflict(f"{opened.name(combatant)} has no defence to choose.")
        count_press(opened, combatant, asked, "defended")
        if _is_still_possible(opened):
            unit = battle.state.units[combatant]
            actions.defend(battle, combatant, asked.choice)
            if asked.always:
                unit.standing_defences = [*unit.standing_defences, asked.choice][-MOST_STANDING_DEFENCES:]
            opened.summary = f"{opened.name(combatant)} chose a defence" if battle.state.declared else ""
        else:
            battle.drop_declared()
            opened.summary = "An action was called off"
    return after_the_foes(opened)


@publishing_last()
def end_turn(access: Access, encounter: Encounter, combatant: str, asked: BarePress) -> EncounterView:
    """End a combatant's turn. It names the combatant, so that two people can't skip the next one."""
    with stepping(access, encounter) as opened:
        opened.require_turn(combatant)
        if opened.battle.state.turn != combatant:
            raise Conflict(f"It isn't {opened.name(combatant)}'s turn.")
        require_same_turn(opened, asked)
        opened.summary = f"{opened.name(combatant)}'s turn ended"
        opened.battle.end_turn()
    return after_the_foes(opened)


@publishing_last()
def autoplay(access: Access, encounter: Encounter, combatant: str, asked: BarePress) -> EncounterView:
    """Play a combatant's turn with the forecast's tactic, and end it.

    It pauses if a target has a defence to choose.
    """
    with stepping(access, encounter) as opened:
        opened.require_turn(combatant)
        count_press(opened, combatant, asked, "acted")
        number_next(opened, combatant)
        battle, opened.summary = opened.battle, f"Played {opened.name(combatant)}'s turn"
        opened.require_nothing_waiting()
        try:
            with time_limit(AUTOPLAY_SECONDS):
                play_and_end_turn(battle, combatant)
        except TooMuchWork:
            raise Conflict(
                f"{opened.name(combatant)} has too many attacks or dice to weigh. Choose for them."
            ) from None
    return after_the_foes(opened)


def _move_first(opened: OpenEncounter, actor: str, asked: ChosenAction) -> bool:
    """Make the move, unless the action couldn't follow it. Say whether it still can, as a trap may have sprung."""
    battle, intent = opened.battle, asked.checked(opened, actor)
    actions.Plan.of(asked.battle_after_moving(opened, actor), actor, intent, asked.targets).check(forced=asked.forced)
    assert asked.move_to
    movement.move(battle, actor, position_at(battle, actor, asked.move_to, "move_to"))
    try:
        if not {actor, *asked.targets} <= battle.members.keys():
            raise NotNow("They have left the fight.")
        actions.Plan.of(battle, actor, intent, asked.targets).check(forced=asked.forced)
    except (NotNow, Malformed) as reason:
        report = Report("The action was called off", lines=[str(reason)])
        battle.log.append(LogEntry(actor, report, report))
        return False
    return True


def _declare(opened: OpenEncounter, actor: str, asked: ChosenAction) -> None:
    intent, units = asked.checked(opened, actor), opened.battle.state.units
    if any(not units[target].hidden for target in asked.targets):
        number_next(opened, actor)
    try:
        actions.declare(opened.battle, actor, intent, asked.targets, asked.dice, forced=asked.forced)
    except Malformed as fault:
        if "dice" in fault.errors and not all(map(opened.knows, asked.targets)):
            # The usual words would count the target's dice.
            raise Malformed({"dice": "Those faces don't fit this roll. Type one for each of your own dice."}) from None
        raise


def _is_still_possible(opened: OpenEncounter) -> bool:
    """Check the declared action again, as a sheet can change while a defender thinks."""
    declared = opened.battle.state.declared
    assert declared
    try:
        actions.Plan.declared(opened.battle, declared).check(forced=declared.forced)
    except (Malformed, NotNow):
        return False
    return True
