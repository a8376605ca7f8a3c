"""What items and berries do when they are used by hand. Book: Items."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from rules.crystallix.actions.prompts import DEFENCE, RATING, RECIPIENT, AttackAction, cure_prompt, targets_prompt
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.types import Berry, Consumable
from rules.crystallix.combat.berries import consume_berry, held_berry, restore_turn
from rules.crystallix.combat.damage import heal
from rules.crystallix.combat.effects import DeclaredAttack, declare_effect, mention_element, recipient, strike
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import apply_cure, curable, give_buff
from rules.crystallix.sheet.statuses import modify_accuracy
from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.items import UseItem, usable
from rules.wording import counted

PURPOSE = Prompt("purpose", "Use it", "attack", [Choice("attack", "To attack"), Choice("tool", "As a tool")])
MOST_MENDABLE = 50


class UseCrystallixItem(UseItem, AttackAction):
    def __init__(self, user: Fighter, belonging: Belonging) -> None:
        super().__init__(belonging)
        self.user = user
        self.item = item = (
            belonging.item if isinstance(belonging.item, Consumable) else Consumable(key="custom", name=belonging.name)
        )
        self.stats = item.work_out(user.terms)
        modify_accuracy(self.stats, user.modifiers)
        self.figures, self.rolls = list(self.stats.values()), "accuracy" in self.stats
        if belonging.kind == "berry":
            self.verb = "Eat"

    @cached_property
    def asks(self) -> list[Prompt]:  # type: ignore[override]
        item, stats = self.item, self.stats
        asks = [DEFENCE, RATING] if self.rolls else []
        asks += [RECIPIENT] if item.target == "ally" and not self.rolls else []
        asks += targets_prompt(stats["targets"].value) if "targets" in stats else []
        asks += [PURPOSE] if item.is_tool else []
        if "uses_restored" in stats:
            worn = (each for each in self.user.gear.values() if each.entry.used and each.entry.item != item.key)
            choices = [Choice(each.id, each.name) for each in worn][:MOST_MENDABLE]
            if choices:
                asks.append(Prompt("mend", "Mend", choices[0].value, [*choices, Choice("-", "Something else")]))
        return asks + cure_prompt(item.cures, self.user.statuses)

    # Ruling: using-an-item.
    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"agi": self.item.agi, "actions": 1}

    @property
    def sure_damage(self) -> int:
        """The damage that it deals with no roll and no defence."""
        return self.stats["damage"].value if "damage" in self.stats and not self.rolls else 0

    def declare(self, answers: Answers) -> DeclaredAttack | None:
        if not self.rolls or answers.get("purpose") == "tool":
            return None
        return declare_effect(self.user, self.name, self.item, values(self.stats), answers.get("targets", 1))

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        if defender and (damage := self.sure_damage):
            return Odds(Fraction(1), Fraction(damage), {damage: Fraction(1)}, "to hit")
        return super().odds_against(answers, defender)

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        item, stats, catalog = self.item, self.stats, self.user.catalog
        friend = recipient(scene, item, answers)
        if declared := self.declare(answers):
            strike(scene, self.user, declared, answers)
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


# Ruling: held-berries.
class TriggerBerry(Action):
    """Sets off a held berry for what only the table can see, such as a weakness or a status just typed in."""

    group, verb, rolls, stock = "Items", "Trigger", False, "Held"
    description = "Sets it off at its full, held strength."

    def __init__(self, user: Fighter, belonging: Belonging, berry: Berry) -> None:
        self.user, self.belonging, self.berry = user, belonging, berry
        self.key, self.name = f"held.{belonging.id}", belonging.name
        self.stats = berry.held.work_out(user.terms)
        self.figures = list(self.stats.values())

    def costs(self, answers: Answers) -> Mapping[str, int]:
        # It couldn't otherwise help someone who is out of actions.
        return {} if self._refreshes else {"actions": 1}

    def obstacle(self, answers: Answers) -> str:
        berry, hp = self.berry, self.user.sheet.pools["hp"]
        if berry.trigger == "below-half-hp":
            return "" if 2 * hp.current < hp.maximum.value else "It goes off by itself when you fall below half HP."
        if berry.held.cures and not curable(berry.held.cures, self.user.statuses) and not self._refreshes:
            return "It goes off by itself when there is something to cure."
        return ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        consume_berry(scene, scene.actor, self.belonging, self.berry, self.user.rules)
        scene.conclude("Triggered")

    @property
    def _refreshes(self) -> bool:
        pools = self.user.sheet.pools
        return "agi_restored" in self.stats and not (pools["agi"].current and pools["actions"].current)


def item_actions(user: Fighter) -> Iterator[Action]:
    if held := held_berry(user.gear):
        yield TriggerBerry(user, *held)
    carried = {belonging.id: belonging for belonging in usable(user.gear.values())}
    carried |= {
        belonging.id: belonging for belonging in user.gear.values() if belonging.kind == "berry" and belonging.uses_left
    }
    yield from (UseCrystallixItem(user, belonging) for belonging in carried.values())
