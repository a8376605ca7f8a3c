"""What Systopia's items do.

Book: The Items.
"""

from collections import Counter
from collections.abc import Mapping

from rules.character import GearEntry
from rules.gear import Belonging
from rules.odds import AttackOdds, Outcome
from rules.options import Choice
from rules.play.actions import Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.items import UseItem
from rules.play.playbook import AnyPlaybook
from rules.systopia.actions.attacks import DEFENSE, EVASION, RECIPIENT, SAVE
from rules.systopia.catalog.types import Consumable
from rules.systopia.combat.attack import D20, MISS, AttackQuestion, resolve
from rules.systopia.combat.damage import heal, hurt
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.statuses import apply_cure
from rules.systopia.sheet.stats import scaled
from rules.wording import listed, number

USUAL_TP = 3
SHARED_TP = Prompt("tp", "TP", "pay", [Choice("pay", "Pay for it"), Choice("shared", "With the last item (Item User)")])


class UseSystopiaItem(UseItem):
    def __init__(self, playbook: AnyPlaybook, user: Fighter, belonging: Belonging) -> None:
        super().__init__(belonging)
        self.playbook, self.user = playbook, user
        self.item = item = (
            belonging.item if isinstance(belonging.item, Consumable) else Consumable(key="custom", name=belonging.name)
        )
        against = SAVE if item.dc else EVASION
        prompts = [against, DEFENSE] if item.damage else []
        if item.elemental:
            elements = [each for each in user.catalog.elements.values() if not each.granted_by_gm]
            prompts.append(
                Prompt("element", "Element", elements[0].key, [Choice(each.key, each.name) for each in elements])
            )
        if not item.damage and (item.restores_hp or item.restores_sp or item.cures):
            prompts.append(RECIPIENT)
        self.asks = [*prompts, SHARED_TP] if "items_per_use" in user.sheet.stats and not item.is_held else prompts
        self.rolls = bool(item.damage or item.holds)
        if item.is_held:
            self.verb = "Switch off" if belonging.equipped else "Switch on"

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {} if answers.get("tp") == "shared" else {"tp": self.item.tp}

    def obstacle(self, answers: Answers) -> str:
        unpaid = answers.get("tp") == "shared" and (self.user.character.play.notes.free_items or 0) < 1
        return "No item that you paid for this turn covers this one." if unpaid else ""

    def odds(self, answers: Answers) -> Odds | None:
        if not self.item.damage:
            return None
        return Odds.of_attack(AttackOdds(Counter(self._outcome(answers, die) for die in D20)))

    def perform(self, scene: Scene, answers: Answers) -> None:
        if self.item.is_held:
            scene.actor.change_gear(self.thing.id, equipped=not self.thing.equipped)
            scene.conclude("Switched off" if self.thing.equipped else "Switched on")
            return
        if answers.get("tp") == "shared":
            note(scene.actor, free_items=(self.user.character.play.notes.free_items or 1) - 1)
        elif "tp" in answers and self.item.tp >= USUAL_TP:
            note(scene.actor, free_items=self.user.sheet["items_per_use"] - 1)
        scene.actor.use_up(self.thing)
        scene.at_each_target(answers, self.take_effect)

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        item = self.item
        friend = scene.target or (scene.actor if answers.get("recipient") == "self" else None)
        if item.damage:
            self._throw(scene, answers)
        elif item.restores_hp:
            heal(scene, friend, scaled(item.restores_hp, self.user.value("item_healing_percent")))
        elif item.restores_sp:
            scene.conclude(f"Restores {number(item.restores_sp)} SP", total=item.restores_sp)
            if friend:
                friend.change("sp", item.restores_sp)
        elif item.cures and friend:
            cured = apply_cure(friend, self.user.catalog)
            scene.conclude("Cured" if cured else "Nothing to cure")
            self.playbook.announce_ended(scene, cured)
        elif item.holds:
            self._unpack(scene)
        else:
            super().take_effect(scene, answers)

    def _outcome(self, answers: Answers, die: int) -> Outcome:
        if self.item.dc and die + answers["save"] >= self.item.dc:
            return MISS
        question = AttackQuestion.model_construct(
            accuracy=self.user.sheet["agility"],
            evasion=answers.get("evasion"),
            dc=self.item.dc,
            save=answers.get("save"),
            damage=scaled(self.item.damage or 0, self.user.value("item_damage_percent")),
            defense=answers["defense"],
            resistance=answers.get(f"resistance.{answers.get('element')}", 0),
        )
        return resolve(question, die, self.user.rules.house, answers.get("critical_multiplier"))

    def _throw(self, scene: Scene, answers: Answers) -> None:
        dice, label = (scene.dice.theirs, "Their save") if self.item.dc else (scene.dice, "To hit")
        hit, damage = self._outcome(answers, dice.total(1, 20, label))
        scene.conclude(f"Hit for {number(damage)}" if hit else "They escape it", hit, damage)
        if scene.target:
            hurt(scene, scene.target, damage, self.user.rules)

    def _unpack(self, scene: Scene) -> None:
        rules = self.user.rules
        items = [
            item for item in rules.catalog.items.values() if item.key not in rules.retired and item.price is not None
        ]
        found = [items[face - 1] for face in scene.dice.roll(self.item.holds, len(items), "What is inside")]
        for item in found:
            scene.actor.gain(GearEntry(item=item.key), stacks=True)
        scene.conclude(f"Inside: {listed([item.name for item in found])}")
