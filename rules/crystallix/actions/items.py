"""What items and berries do when they are used by hand."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from rules.crystallix.catalog.types import Consumable
from rules.crystallix.combat.berries import TriggerBerry, held_berry, restore_turn
from rules.crystallix.combat.effects import (
    DEFENSE,
    RATING,
    Offensive,
    Volley,
    mention_element,
    strike,
    targets_ask,
    volley_of,
)
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import RECIPIENT, apply_cure, give_buff, heal, recipient, values, which_status
from rules.crystallix.sheet.statuses import shift_accuracy
from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.items import UseItem, usable
from rules.wording import counted

PURPOSE = Prompt("purpose", "Use it", "attack", [Choice("attack", "To attack"), Choice("tool", "As a tool")])
MOST_MENDABLE = 50


class UseCrystallixItem(UseItem, Offensive):
    def __init__(self, user: Fighter, thing: Belonging) -> None:
        super().__init__(thing)
        self.user = user
        self.item = item = (
            thing.item if isinstance(thing.item, Consumable) else Consumable(key="custom", name=thing.name)
        )
        self.stats = item.work_out(user.terms)
        shift_accuracy(self.stats, user.conditions)
        self.figures, self.rolls = list(self.stats.values()), "accuracy" in self.stats
        if thing.kind == "berry":
            self.verb = "Eat"

    @cached_property
    def asks(self) -> list[Prompt]:  # type: ignore[override]
        item, stats = self.item, self.stats
        asks = [DEFENSE, RATING] if self.rolls else [RECIPIENT] if item.target == "ally" else []
        asks += targets_ask(stats["targets"].value) if "targets" in stats else []
        asks += [PURPOSE] if item.is_tool else []
        if "uses_restored" in stats:
            worn = (each for each in self.user.gear.values() if each.entry.used and each.entry.item != item.key)
            choices = [Choice(each.id, each.name) for each in worn][:MOST_MENDABLE]
            if choices:
                asks.append(Prompt("mend", "Mend", choices[0].value, [*choices, Choice("-", "Something else")]))
        return asks + which_status(item.cures, self.user.conditions)

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"agi": self.item.agi, "actions": 1}

    @property
    def sure_damage(self) -> int:
        """What it deals with no roll and no defense."""
        return self.stats["damage"].value if "damage" in self.stats and not self.rolls else 0

    def volley(self, answers: Answers) -> Volley | None:
        if not self.rolls or answers.get("purpose") == "tool":
            return None
        return volley_of(self.user, self.name, self.item, values(self.stats), answers.get("targets", 1))

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        if defender and (damage := self.sure_damage):
            return Odds(Fraction(1), Fraction(damage), {damage: Fraction(1)}, "to hit")
        return super().odds_against(answers, defender)

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        item, stats, catalog = self.item, self.stats, self.user.catalog
        friend = recipient(scene, item, answers)
        if volley := self.volley(answers):
            strike(scene, self.user, volley, answers)
            mention_element(scene, item)
            if "damage" not in stats:
                scene.say(item.description)
        elif self.sure_damage:
            scene.conclude(f"{stats['damage']} damage to whoever is caught", total=self.sure_damage)
            for victim, _ in scene.aimed:
                victim.change("hp", -self.sure_damage)
        elif "healing" in stats:
            heal(scene, friend, stats["healing"].value)
        elif item.cures and friend:
            if apply_cure(scene, friend, item.cures, catalog, answers.get("status", "")):
                scene.conclude("Cured")
            else:
                scene.conclude("Refreshed" if restore_turn(friend, stats) else "Nothing to cure")
        elif status := catalog.statuses.get(item.key):
            scene.conclude("Used")
            give_buff(scene, friend, status, stats)
            scene.say(status.description)
        elif mended := self.user.gear.get(answers.get("mend", "")):
            restored = min(stats["uses_restored"].value, mended.entry.used)
            scene.actor.change_gear(mended.id, used=mended.entry.used - restored)
            scene.conclude(f"{mended.name} regains {counted(restored, 'use')}")
        else:
            super().take_effect(scene, answers)


def item_actions(user: Fighter) -> Iterator[Action]:
    if held := held_berry(user.gear):
        yield TriggerBerry(user, *held)
    things = {thing.id: thing for thing in usable(user.gear.values())}
    things |= {thing.id: thing for thing in user.gear.values() if thing.kind == "berry" and thing.uses_left}
    yield from (UseCrystallixItem(user, thing) for thing in things.values())
