"""What items and berries do when they are used by hand. Book: Items."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.crystallix.actions.prompts import (
    DEFENCE,
    RATING,
    RECIPIENT,
    AttackAction,
    cure_prompt,
    element_prompt,
    targets_prompt,
)
from rules.crystallix.actions.turns import Utility
from rules.crystallix.catalog.elements import ELEMENTS
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.types import Berry, Consumable
from rules.crystallix.character import CrystallixGear, Move
from rules.crystallix.combat.berries import consume_berry, held_berry, restore_turn
from rules.crystallix.combat.copying import be_seen
from rules.crystallix.combat.damage import heal
from rules.crystallix.combat.declared import DeclaredAttack, declare_effect
from rules.crystallix.combat.effects import make_attack, recipient, strike_unasked
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.hits import hit_without_a_roll
from rules.crystallix.combat.movement import leave
from rules.crystallix.combat.statuses import after_attacking, apply_cure, curable, give_buff, inflict
from rules.crystallix.sheet.statuses import modify_accuracy, modify_cost, modify_damage
from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.play.items import UseItem, usable
from rules.sheet import Stat
from rules.wording import counted, times

PURPOSE = Prompt("purpose", "Use it", "attack", [Choice("attack", "To attack"), Choice("tool", "As a tool")])
GRENADES = Prompt(
    "grenades",
    "Throw",
    "1",
    [
        Choice("1", "One, at civilian machines"),
        Choice("2", "Two, at a military one"),
        Choice("3", "Three, at every machine"),
    ],
)
COVER = Prompt("cover", "Cover", "self", [Choice("self", "Yourself"), Choice("side", "Your side, with one each")])
MARK_A_MACHINE = "To count someone as one, the GM sets Machine under Nature, in their stat block or on their sheet."
UNPLUG = "unplug"
NOTHING = "-"
MOST_OFFERED = 50


class UseCrystallixItem(UseItem, AttackAction):
    def __init__(self, user: Fighter, belonging: Belonging) -> None:
        super().__init__(belonging)
        self.user = user
        self.item = (
            belonging.item if isinstance(belonging.item, Consumable) else Consumable(key="custom", name=belonging.name)
        )
        self.stats = user.combatant.remembered(("item", self.item.key), self._numbers)
        self.figures, self.rolls = list(self.stats.values()), "accuracy" in self.stats
        if belonging.kind == "berry":
            self.verb = "Eat"

    def prompts(self) -> Sequence[Prompt]:
        item, stats = self.item, self.stats
        asks = [DEFENCE, RATING] if self.rolls else []
        asks += [RECIPIENT] if item.target == "ally" and not self.rolls else []
        asks += targets_prompt(stats["targets"].value) if "targets" in stats else []
        asks += [PURPOSE] if item.is_tool else []
        asks += [GRENADES] if item.needs == "machine" else []
        asks += [COVER] if item.does == "flee" else []
        if "uses_restored" in stats:
            worn = (each for each in self.user.gear.values() if each.entry.used and each.entry.item != item.key)
            if choices := [Choice(each.id, each.name) for each in worn][:MOST_OFFERED]:
                asks.append(Prompt("mend", "Mend", choices[0].value, [*choices, Choice(NOTHING, "Something else")]))
        if "purchases" in stats:
            sold = (each for each in self.user.rules.items.values() if each.price is not None)
            choices = [Choice(each.key, f"{each.name} ({counted(each.price or 0, 'coin')})") for each in sold]
            asks.append(Prompt("order", "Order", NOTHING, [Choice(NOTHING, "From the shop, later"), *choices]))
            asks.append(Prompt("count", "How many", 1, least=1, most=stats["purchases"].value))
        return asks + element_prompt(item) + cure_prompt(item.cures, self.user.statuses)

    # Ruling: using-an-item.
    def costs(self, answers: Answers) -> Mapping[str, int]:
        agi, modifiers = self.item.agi, self.user.modifiers
        if self.rolls and answers.get(PURPOSE.key) != "tool" and any(modifiers):
            agi = modify_cost(Stat("AGI").add("Item", agi), modifiers, "other_attack_agi").value
        return {"agi": agi, "actions": 1}

    def obstacle(self, answers: Answers) -> str:
        if int(answers.get(GRENADES.key, 1)) > self.thing.uses_left:
            return f"You have only {self.thing.uses_left}."
        has_a_cure = self.item.cures and curable(self.item.cures, self.user.statuses)
        return _refreshed_already(self.user) if "agi_restored" in self.stats and not has_a_cure else ""

    @property
    def sure_damage(self) -> int:
        """The damage that it deals with no roll and no defence."""
        return self.stats["damage"].value if "damage" in self.stats and not self.rolls else 0

    def attack_with(self, answers: Answers) -> DeclaredAttack | None:
        if answers.get(GRENADES.key) == "2":
            return self._pulse()
        if not self.rolls or answers.get(PURPOSE.key) == "tool":
            return None
        return declare_effect(self.user, self.name, self.item, values(self.stats), answers, answers.get("targets", 1))

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        if defender and self.sure_damage:
            damage = defender.damage_from(self.sure_damage, self.item.element)
            if answers.get(DEFENCE.key) == UNPLUG:
                return Odds(Fraction(0), Fraction(0), {0: Fraction(1)}, "to hit")
            return Odds(Fraction(1), Fraction(damage), {damage: Fraction(1)}, "to hit")
        return super().odds_against(answers, defender)

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        user, item, stats, catalog = self.user, self.item, self.stats, self.user.catalog
        friend = recipient(scene, item, answers)
        self._use_more(scene, int(answers.get(GRENADES.key, 1)) - 1)
        if declared := self.declare(answers):
            make_attack(scene, user, declared, answers)
            if declared.element:
                scene.say(f"Its element is {declared.element}.")
        elif self.sure_damage:
            self._explode(scene)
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
        elif not self._use_as_a_tool(scene, answers):
            super().take_effect(scene, answers)
        if self.thing.item:
            be_seen(scene, user, lambda: Move(item=item.key))

    # Ruling: everyone-on-a-board.
    def in_the_smoke(self, field: Battlefield, answers: Answers) -> list[str]:
        """List the allies who get a Smokebomb of their own."""
        allies = field.allies(self.user.id, field.length) if answers[COVER.key] == "side" else []
        return allies[: self.thing.uses_left - 1]

    # Ruling: everyone-on-a-board.
    def in_the_pulse(self, field: Battlefield, answers: Answers) -> list[str]:
        """List those whom one EMP Grenade reaches, or three."""
        user = self.user.id
        return [user, *field.around(user)] if answers[GRENADES.key] == "3" else field.foes(user)

    # Ruling: what-is-an-attack.
    def _numbers(self) -> dict[str, Stat]:
        stats, modifiers = self.item.work_out(self.user.terms), self.user.modifiers
        modify_accuracy(stats, modifiers)
        if "accuracy" in stats and "damage" in stats:
            modify_damage(stats["damage"], modifiers, is_tech="tech" in self.item.numbers["damage"].terms)
        return stats

    def _use_more(self, scene: Scene, count: int) -> None:
        if count > 0:
            scene.actor.use_up(self.thing, count)

    # Ruling: c-4.
    def _explode(self, scene: Scene) -> None:
        if saviour := next((target for target, own in scene.aimed if own.get(DEFENCE.key) == UNPLUG), None):
            for pool, cost in Utility().costs({}).items():
                saviour.change(pool, -cost)
            scene.conclude(f"{saviour.character.name} pulls the detonator out", False, 0)
            return
        scene.conclude(f"{self.stats['damage']} damage to whoever is caught", total=self.sure_damage)
        for victim, _ in scene.aimed:
            hit_without_a_roll(scene, self.user, victim, self.sure_damage, self.item.element)
        if scene.aimed:
            after_attacking(scene, self.user, deals_damage=False)

    def _use_as_a_tool(self, scene: Scene, answers: Answers) -> bool:
        """Do what is unique to a tool. Return whether there was anything."""
        if mended := self.user.gear.get(answers.get("mend", "")):
            restored = min(self.stats["uses_restored"].value, mended.entry.used)
            scene.actor.change_gear(mended.id, used=mended.entry.used - restored)
            scene.conclude(f"{mended.name} regains {counted(restored, 'use')}")
        elif ordered := self.user.rules.items.get(answers.get("order", NOTHING)):
            scene.actor.money -= (ordered.price or 0) * answers["count"]
            entry = CrystallixGear(item=ordered.key, quantity=answers["count"], paid=ordered.price)
            scene.actor.gain(entry, stacks=ordered.kind == "item")
            scene.conclude(f"Delivered: {times(ordered.name, answers['count'])}")
        elif scene.battlefield and self.item.does == "flee":
            covered = list(map(scene.battlefield.actor, self.in_the_smoke(scene.battlefield, answers)))
            self._use_more(scene, len(covered))
            for each in (scene.actor, *covered):
                leave(scene, each, "vanishes in the smoke")
            scene.conclude("Fled")
        elif scene.battlefield and self.item.needs == "machine":
            field, is_total = scene.battlefield, answers[GRENADES.key] == "3"
            caught = self.in_the_pulse(field, answers)
            stopped = sum(self._shut_down(scene, field.actor(each), military_too=is_total) for each in caught)
            scene.conclude(f"{counted(stopped, 'machine')} shut down", stopped > 0)
            if not any(self.user.other(field.actor(each)).nature.machine for each in caught):
                scene.say(f"It finds no machine. {MARK_A_MACHINE}")
        else:
            return False
        return True

    # Ruling: emp-grenades.
    def _pulse(self) -> DeclaredAttack:
        stats = {"accuracy": Stat("Accuracy").add("Normal", self.user.sheet["normal"])}
        modify_accuracy(stats, self.user.modifiers)
        return declare_effect(self.user, self.name, self.item, values(stats), {})

    def _shut_down(self, scene: Scene, target: Actor[Any], *, military_too: bool) -> bool:
        fighter = self.user.other(target)
        if fighter.nature.machine == "civilian":
            inflict(scene, fighter, target, self.user.catalog.statuses[self.item.inflicts or ""])
            scene.say(f"{target.character.name} shuts down.")
            return True
        if fighter.nature.machine and military_too:
            results = strike_unasked(scene, target.character.name, scene.actor, self.user, self._pulse(), target)
            return any(each.hits for each in results)
        return False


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
        if berry.trigger == "weakness" and "super_weak" in map(self.user.nature.affinity, ELEMENTS):
            return "It goes off by itself when a move hits your great weakness."
        if berry.held.cures and not curable(berry.held.cures, self.user.statuses):
            idle = "It goes off by itself when there is something to cure."
            return _refreshed_already(self.user) if self._refreshes else idle
        return ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        consume_berry(scene, scene.actor, self.belonging, self.berry, self.user.rules)
        scene.conclude("Triggered")

    @property
    def _refreshes(self) -> bool:
        pools = self.user.sheet.pools
        return "agi_restored" in self.stats and not (pools["agi"].current and pools["actions"].current)


def item_actions(user: Fighter) -> Iterator[Action]:
    if held := held_berry(user):
        yield TriggerBerry(user, *held)
    carried = {belonging.id: belonging for belonging in usable(user.gear.values())}
    carried |= {
        belonging.id: belonging for belonging in user.gear.values() if belonging.kind == "berry" and belonging.uses_left
    }
    yield from (UseCrystallixItem(user, belonging) for belonging in carried.values())


# Ruling: held-berries.
def _refreshed_already(user: Fighter) -> str:
    return "A berry has given you AGI this turn already." if user.notes.refreshed else ""
