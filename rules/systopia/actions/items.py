"""What Systopia's items do, and putting a shield down or picking it up.

Book: The Items.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.battle.battle_rules import Aim
from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.items import UseItem
from rules.play.playbook import AnyPlaybook
from rules.systopia.actions.base import AT_NOBODY, CROWD, SystopiaAction
from rules.systopia.actions.prompts import DEFENSE, EVASION, RECIPIENT, SAVE, aiming_prompts
from rules.systopia.catalog.types import Consumable
from rules.systopia.combat.attacking import Attacking, odds_of
from rules.systopia.combat.charging import lose_charge
from rules.systopia.combat.damage import heal
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.items import gain_random_items, hands_are_full, restored, thrown
from rules.systopia.combat.moves import Move
from rules.systopia.combat.statuses import apply_cure
from rules.systopia.combat.targets import picked, with_the_blast
from rules.systopia.sheet.attacks import CLOSE
from rules.wording import number

USUAL_TP = 3
# Book: Shields.
SHIELD_TP = 1
SHARED_TP = Prompt("tp", "TP", "pay", [Choice("pay", "Pay for it"), Choice("shared", "With the last item (Item User)")])


class UseSystopiaItem(UseItem, SystopiaAction):
    def __init__(self, playbook: AnyPlaybook, user: Fighter, belonging: Belonging) -> None:
        super().__init__(belonging)
        self.playbook, self.user = playbook, user
        self.item = item = (
            belonging.item if isinstance(belonging.item, Consumable) else Consumable(key="custom", name=belonging.name)
        )
        self.asks, self.rolls = self._prompts(), bool(item.damage or item.holds)
        self.doings = ("attacking", "choosing_attacks") if item.damage else ("aiding",)
        if item.is_held:
            self.verb = "Switch off" if belonging.equipped else "Switch on"
            self.doings = () if belonging.equipped else self.doings

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {} if answers.get("tp") == "shared" else {"tp": self.item.tp}

    def obstacle(self, answers: Answers) -> str:
        if hands_are_full(self.user) and not self.item.is_held:
            return "Your hands are full. Put down your shield or put away your weapon first."
        unpaid = answers.get("tp") == "shared" and (self.user.notes.free_items or 0) < 1
        return "No item that you paid for this turn covers this one." if unpaid else ""

    # Ruling: range.
    def aim(self, answers: Answers) -> Aim | None:
        item = self.item
        if item.damage:
            return Aim("foe", None, CROWD if item.area else 1)
        if RECIPIENT in self.asks:
            return Aim("ally", None, CROWD) if item.area else Aim("ally", CLOSE)
        return AT_NOBODY

    def hostile_moves(self, answers: Answers) -> Sequence[Move]:
        return [thrown(self.user, self.item, answers.get("element"))] if self.item.damage else []

    def odds(self, answers: Answers) -> Odds | None:
        return odds_of(self.user, self.hostile_moves(answers), answers) if self.item.damage else None

    def perform(self, scene: Scene, answers: Answers) -> None:
        user = Fighter(scene.actor, self.user.rules)
        if self.item.is_held:
            scene.actor.change_gear(self.thing.id, equipped=not self.thing.equipped)
            scene.conclude("Switched off" if self.thing.equipped else "Switched on")
            return
        if answers.get("tp") == "shared":
            note(scene.actor, free_items=(user.notes.free_items or 1) - 1)
        elif "tp" in answers and self.item.tp >= USUAL_TP:
            note(scene.actor, free_items=user.sheet["items_per_use"] - 1)
        scene.actor.use_up(self.thing)
        if moves := self.hostile_moves(answers):
            Attacking(scene, user, moves[0], {}).make(answers)
            return
        lose_charge(scene, scene.actor)
        if self.item.area:
            scene.aimed = with_the_blast(scene, user, picked(scene, user, answers), heals=bool(self.item.restores_hp))
        scene.at_each_target(answers, self.take_effect)

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        item = self.item
        friend = scene.target or (scene.actor if answers.get("recipient") == "self" else None)
        if item.restores_hp:
            heal(scene, friend, restored(self.user, item.restores_hp))
        elif item.restores_sp:
            amount = restored(self.user, item.restores_sp)
            scene.conclude(f"Restores {number(amount)} SP", total=amount)
            if friend:
                friend.change("sp", amount)
        elif item.cures and friend:
            cured = apply_cure(friend, self.user.catalog)
            scene.conclude("Cured" if cured else "Nothing to cure")
            self.playbook.announce_ended(scene, cured)
        elif item.holds:
            found = gain_random_items(scene, scene.actor, item.holds, "What is inside", self.user.rules)
            scene.conclude(f"Inside: {found}")
        else:
            super().take_effect(scene, answers)

    def _prompts(self) -> list[Prompt]:
        item, user, prompts = self.item, self.user, []
        if item.damage:
            prompts += [SAVE, DEFENSE] if item.dc else [EVASION, DEFENSE, *aiming_prompts(user, rolls_to_hit=True)]
        elif item.restores_hp or item.restores_sp or item.cures:
            prompts.append(RECIPIENT)
        if item.elemental:
            elements = [
                Choice(each.key, each.name) for each in user.catalog.elements.values() if not each.granted_by_gm
            ]
            prompts.append(Prompt("element", "Element", elements[0].value, elements))
        if "items_per_use" in user.sheet.stats and not item.is_held:
            prompts.append(replace(SHARED_TP, default="shared") if (user.notes.free_items or 0) > 0 else SHARED_TP)
        return prompts


# Book: Shields.
class ShiftShield(SystopiaAction):
    group, rolls = "Items", False

    def __init__(self, user: Fighter, shield: Belonging) -> None:
        self.user, self.shield, self.key, self.name = user, shield, f"shield.{shield.id}", shield.name
        self.verb = "Put down" if shield.equipped else "Pick up"
        self.description = f"{self.verb} the shield."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"tp": SHIELD_TP}

    def obstacle(self, answers: Answers) -> str:
        gear = self.user.traits.gear.values()
        other = next((each for each in gear if each.kind == "shield" and each.equipped), None)
        return f"Put down your {other.name} first." if other and not self.shield.equipped else ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.change_gear(self.shield.id, equipped=not self.shield.equipped)
        scene.conclude("Put down" if self.shield.equipped else "Picked up")
