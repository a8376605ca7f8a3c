"""What a player does on the Gear and Play tabs, while the character is in a running encounter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.urls import reverse

from campaigns.access import Access, enter
from campaigns.encounters.moments import BarePress, count_press
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.stepping import stepping
from campaigns.models import Encounter
from rules.battle.actions import declare, lacking, obstacle
from rules.battle.battle import Battle, LogEntry
from rules.battle.battle_rules import Aim
from rules.play.actions import Intent
from rules.play.actors import Report
from rules.play.playbook import Changes, NotNow
from sheets.characters.loading import OpenCharacter


@dataclass
class RunningFight:
    """This is the `Fight` that `sheets` asks for. Its caller holds the table's lock."""

    character: OpenCharacter
    row: Encounter

    @property
    def unit(self) -> str:
        return str(self.character.row.pk)

    @property
    def is_own_turn(self) -> bool:
        return bool(self.row.state.get("turn") == self.unit)

    @property
    def has_fled(self) -> bool:
        return bool(self.row.state["units"][self.unit].get("fled"))

    @property
    def link(self) -> str:
        return reverse("encounter", args=[self.row.pk])

    @cached_property
    def access(self) -> Access:
        return enter(self.character.user, self.row.campaign_id)

    def is_aimed(self, intent: Intent) -> bool:
        aim = self._aim(OpenEncounter.of(self.access, self.row).battle, intent)
        return aim is not None and aim.at != "self"

    def take_action(self, intent: Intent, dice: Sequence[int], on_the_sheet: Callable[[], Changes]) -> Report:
        with stepping(self.access, self.row) as opened:
            battle, unit = opened.battle, opened.battle.state.units[self.unit]
            battle.require_nothing_waiting()
            aim = self._aim(battle, intent)
            if aim is None:
                raise NotNow("That has no place in an encounter.")
            count_press(opened, self.unit, BarePress(), "acted")
            if aim.at == "self":
                intent = Intent(action=intent.action, numbers=intent.numbers, choices=intent.choices)
                declare(battle, self.unit, intent, (), dice)
                return (
                    battle.log[0].public_report or battle.log[0].report if battle.log else Report("It waits for the GM")
                )
            if reason := obstacle(battle, self.unit, intent) or lacking(unit, aim.acts):
                raise NotNow(reason)
            changes = on_the_sheet()
            unit.acts = {key: left - aim.acts.get(key, 0) for key, left in unit.acts.items()}
            battle.apply(changes, LogEntry(self.unit, changes.report, changes.public_report))
            return changes.report

    def pay_for_equipping(self, gear_ids: Sequence[str]) -> bool:
        with stepping(self.access, self.row) as opened:
            battle = opened.battle
            battle.require_nothing_waiting()
            before = battle[self.unit].character
            battle.happen(self.unit, "Changed gear", partial(battle.rules.equipped, gear_ids=gear_ids))
        return bool(battle[self.unit].character != before)

    def _aim(self, battle: Battle, intent: Intent) -> Aim | None:
        combatant = battle[self.unit]
        action = battle.rules.playbook.action(combatant, intent.action)
        if action is None:
            return None
        return battle.rules.aim(combatant, action, {**action.usual_answers(), **intent.numbers, **intent.choices})


def find_fight(opened: OpenCharacter, **signal: Any) -> RunningFight | None:
    running = Encounter.objects.filter(campaign=opened.row.table_id, status=Encounter.Status.RUNNING)
    row = running.filter(state__units__has_key=str(opened.row.pk)).first()
    return RunningFight(opened, row) if row else None
