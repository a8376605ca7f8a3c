"""`/attack` and `/check`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from campaigns.encounters import offers, turns
from campaigns.encounters.reading import read_encounter
from campaigns.encounters.shapes import EncounterView
from campaigns.models import Encounter
from questhall.discord.commands.answers import answers_to, suggest_answers
from questhall.discord.commands.callers import Caller
from questhall.discord.commands.choosing import Candidate, Suggestions, character_meant, meant, some_of, suggested
from questhall.discord.commands.reports import RollLog, report_embed
from questhall.discord.commands.turns import take_step
from questhall.discord.responses import said
from questhall.http.errors import BadInput
from rules.battle.battle_rules import Aim, AnyBattleRules
from rules.documents import Document
from rules.play.actions import Action, Intent
from rules.play.offers import costs_in_words
from rules.wording import percent
from sheets.characters.loading import OpenCharacter
from sheets.play.operations import gm_only, take_action

Kind = Literal["attack", "check"]
MOST_TARGETS = 60


class Choice(NamedTuple):
    """An action as the sheet has it, and as a fight would. In some games the two differ."""

    action: Action
    in_battle: Action | None
    aim: Aim | None

    @property
    def is_aimed(self) -> bool:
        return self.aim is not None and self.aim.at != "self"

    def rank(self, kind: Kind) -> int | None:
        """Say how early a command lists it, if at all. Either command takes any action by name."""
        is_attack = "attack" in self.action.group.lower()
        if kind == "attack":
            return 0 if is_attack else 1 if self.is_aimed else None if self.action.rolls else 2
        return None if is_attack or not self.action.rolls else 0 if self.aim and not self.is_aimed else 1


@dataclass
class Actor:
    caller: Caller
    opened: OpenCharacter

    @classmethod
    def named(cls, caller: Caller, character: str) -> "Actor":
        return cls(caller, caller.open(character_meant(caller, character)))

    @property
    def unit(self) -> str:
        return str(self.opened.row.pk)

    @cached_property
    def battle_rules(self) -> AnyBattleRules:
        return self.opened.game.battle_rules(self.opened.playbook)

    @cached_property
    def fight(self) -> EncounterView | None:
        """Find the running encounter that the character is in, as the caller sees it."""
        if not (self.opened.table and self.opened.table.in_encounter):
            return None
        running = Encounter.objects.filter(campaign=self.opened.table.pk, status=Encounter.Status.RUNNING)
        found = running.filter(state__units__has_key=self.unit).values_list("pk", flat=True).first()
        view = self.caller.call(read_encounter, encounter=found) if found else None
        return view if view and any(each.id == self.unit and not each.fled for each in view.combatants) else None

    @cached_property
    def choices(self) -> list[Choice]:
        combatant, rules = self.opened.combatant, self.battle_rules
        on_sheet = {action.key: action for action in self.opened.playbook.actions(combatant)}
        in_battle = {action.key: action for action in rules.playbook.actions(combatant)}
        aims = {key: rules.aim(combatant, action, action.usual_answers()) for key, action in in_battle.items()}
        only_in_battle = {key: each for key, each in in_battle.items() if key not in on_sheet and self.fight}
        return [
            Choice(action, in_battle.get(key), aims.get(key)) for key, action in (on_sheet | only_in_battle).items()
        ]

    def listed(self, kind: Kind) -> list[Candidate[Choice]]:
        usable = (each for each in self.choices if each.aim or not self.fight)
        ranked = [(rank, each) for each in usable if (rank := each.rank(kind)) is not None]
        ranked.sort(key=lambda pair: pair[0])
        return [self._candidate(each) for _, each in ranked if not gm_only(self.opened, each.action)]

    def choice(self, kind: Kind, typed: str) -> Choice:
        return meant(typed, "action", self.listed(kind), [self._candidate(each) for each in self.choices])

    def asked_of(self, choice: Choice) -> Action:
        """Give the form of the action whose prompts apply now."""
        return choice.in_battle if self.fight and choice.in_battle and choice.aim else choice.action

    def targets(self) -> list[Candidate[str]]:
        combatants = self.fight.combatants if self.fight else []
        return [Candidate(each.id, each.name, "", each.id) for each in combatants if not each.fled]

    def _candidate(self, choice: Choice) -> Candidate[Choice]:
        action = choice.action
        costs = costs_in_words(self.opened.sheet, action.costs(action.usual_answers()))
        return Candidate(action.key, action.name, " · ".join(filter(None, [action.group, *costs])), choice)


def act(
    kind: Kind,
    caller: Caller,
    action: str,
    target: str = "",
    against: int | None = None,
    with_: str = "",
    character: str = "",
    private: bool = False,
) -> Document:
    actor = Actor.named(caller, character)
    choice, fight = actor.choice(kind, action), actor.fight
    asked = actor.asked_of(choice)
    intent = {"action": asked.key, **answers_to(asked, with_, against)}
    if fight and choice.is_aimed:
        if not target and choice.aim and choice.aim.least_targets:
            others = [each for each in actor.targets() if each.key != actor.unit] or actor.targets()
            raise BadInput(f"{asked.name} needs a target: {some_of(others)}.")
        body = intent | {"targets": _targets_meant(actor.targets(), target)}
        return take_step(caller, fight.id, turns.take_action, actor.unit, body, private=private)
    if target:
        reason = f"{asked.name} takes no target." if fight else f"{actor.opened.row.name} isn't in an encounter."
        raise BadInput(f"{reason} Leave the target out. The against option takes a number to beat.")
    # The encounter lets only a GM name a difficulty. The sheet lets a player, and still spends their turn.
    own = {prompt.key for prompt in actor.battle_rules.asks(asked)}
    if fight and choice.aim and fight.turn == actor.unit and {*intent["numbers"], *intent["choices"]} <= own:
        return take_step(caller, fight.id, turns.take_action, actor.unit, intent, private=private)
    return _on_the_sheet(actor, asked, intent, private)


def suggest_actions(kind: Kind, caller: Caller, typed: str) -> Suggestions:
    return suggested(Actor.named(caller, caller.typed("character")).listed(kind), typed)


def suggest_targets(kind: Kind, caller: Caller, typed: str) -> Suggestions:
    """Suggest the likeliest targets first, with the odds that the caller may know. A comma starts another."""
    actor = Actor.named(caller, caller.typed("character"))
    if actor.fight is None:
        return []
    found = actor.targets()
    if action := caller.typed("action"):
        asked = {"action": actor.choice(kind, action).action.key}
        aimed = caller.call(offers.read_odds, asked, encounter=actor.fight.id, combatant=actor.unit)
        found = [Candidate(each.id, each.name, _prospect(each), each.id) for each in aimed.targets]
    *chosen, last = (part.strip() for part in typed.split(","))
    if not chosen:
        return suggested(found, last)
    # Several ids wouldn't fit in a value.
    names = {each.value: each.name for each in found}
    before = [names.get(part, _without_hint(part)) for part in chosen]
    lists = (", ".join([*before, names[value]]) for _, value in suggested(found, last) if names[value] not in before)
    return [(text, text) for text in lists]


def suggest_with(kind: Kind, caller: Caller, typed: str) -> Suggestions:
    actor = Actor.named(caller, caller.typed("character"))
    choice = actor.choice(kind, caller.typed("action"))
    action = actor.asked_of(choice)
    prompts = actor.battle_rules.asks(action) if actor.fight and choice.is_aimed else action.asks
    return suggest_answers([each for each in prompts if not each.on_board], typed)


def _on_the_sheet(actor: Actor, action: Action, intent: Document, private: bool) -> Document:
    caller, opened = actor.caller, actor.opened
    log = RollLog(caller, opened.table.pk) if opened.table else None
    report = caller.call(take_action, intent, character_id=opened.row.pk).report
    footer = _opposition(action, Intent(**intent))
    embeds = log.for_all(footer) if log else [report_embed(opened.row.name, report, footer=footer)]
    return said(embeds=embeds or [report_embed(opened.row.name, report)], private=private or not embeds)


def _opposition(action: Action, intent: Intent) -> str:
    """Say what it was rolled against, as those may only be the usual numbers."""
    numbers = [each for each in action.asks if each.shared and not each.choices]
    return " · ".join(f"{each.label} {intent.numbers.get(each.key, each.default)}" for each in numbers)


def _targets_meant(targets: Sequence[Candidate[str]], typed: str) -> list[str]:
    # A name can have a comma in it.
    is_one = any(_without_hint(typed) == each.name for each in targets)
    parts = [typed] if is_one else typed.split(",", MOST_TARGETS)
    return [meant(_without_hint(part), "target", targets) for part in parts if part.strip()]


def _without_hint(label: str) -> str:
    return label.partition(" · ")[0].strip()


def _prospect(target: offers.TargetOdds) -> str:
    if target.unavailable:
        # A comma would start another target.
        return target.unavailable.replace(",", "")
    odds = target.odds or {}
    return f"{percent(odds['chance'])} {odds['chance_of']}" if "chance" in odds else ""
