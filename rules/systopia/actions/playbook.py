"""Systopia at the table."""

from collections.abc import Iterator, Mapping, Sequence

from rules.catalog import Entry, Item
from rules.gear import belongings
from rules.options import Choice
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.play.items import usable
from rules.play.playbook import Playbook
from rules.sheet import Period, Sheet, Stat
from rules.systopia.actions.attacks import UseAttack
from rules.systopia.actions.checks import checks
from rules.systopia.actions.defences import defend
from rules.systopia.actions.items import UseSystopiaItem
from rules.systopia.character import SystopiaCharacter
from rules.systopia.combat.damage import force_fields, hurt
from rules.systopia.combat.effects import burn_gauges
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.statuses import apply_ongoing_effects, regain_tp
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.moveset import created_by, in_slot_order
from rules.systopia.sheet.stats import scaled


class SystopiaPlaybook(Playbook[SystopiaCharacter, SystopiaRules]):
    periods = ("round", "battle", "rest", "session", "mission")

    def actions(self, combatant: Combatant[SystopiaCharacter]) -> Iterator[Action]:
        fighter = Fighter(combatant, self.rules)
        yield from self.attacks(combatant)
        yield from checks(fighter)
        for belonging in usable(belongings(combatant.character.gear, self.rules.items).values()):
            yield UseSystopiaItem(self, fighter, belonging)

    def attacks(self, combatant: Combatant[SystopiaCharacter]) -> Iterator[UseAttack]:
        fighter = Fighter(combatant, self.rules)
        created = created_by(fighter.attacks)
        for attack in in_slot_order(fighter.attacks, self.rules.catalog):
            yield UseAttack(self, fighter, attack, created.get(attack.id, ()), defend)

    def obstacle(self, combatant: Combatant[SystopiaCharacter], action: Action) -> str:
        if reason := Fighter(combatant, self.rules).helplessness():
            return reason
        if isinstance(action, UseAttack) and (fields := force_fields(combatant.character, self.rules)):
            return f"You can't attack through your {fields[0].name}. Switch it off first."
        return super().obstacle(combatant, action)

    def hurt(self, scene: Scene, victim: Actor[SystopiaCharacter], damage: int) -> None:
        hurt(scene, victim, damage, self.rules)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        burn_gauges(scene, costs.get("tp", 0))

    def pass_time(self, scene: Scene, period: Period) -> None:
        """Pass time on a lone sheet. An encounter spreads a round's parts over the turn."""
        actor = scene.actor
        if period == "round":
            regain_tp(actor, actor.character.play.round + 1, self.rules)
            apply_ongoing_effects(actor)
        if actor.character.play.turn:
            actor.write(("play", "turn"), None)
        super().pass_time(scene, period)

    def count_round(self, scene: Scene) -> None:
        """Count a round off the statuses, with none of the regaining."""
        super().pass_time(scene, "round")

    @property
    def statuses(self) -> Mapping[str, Entry]:
        return self.rules.catalog.status_effects

    def status_rounds(self, key: str) -> int:
        return self.rules.house.status_rounds

    def status_has_levels(self, key: str) -> bool:
        effect = self.rules.catalog.status_effects.get(key)
        return bool(
            effect and any(each.operation == "add" or isinstance(each.value, tuple) for each in effect.modifiers)
        )

    def status_choices(self, key: str) -> Sequence[Choice]:
        catalog = self.rules.catalog
        effect = catalog.status_effects.get(key)
        if effect is None or effect.choice is None:
            return ()
        entries: Mapping[str, Entry] = catalog.stats if effect.choice == "stat" else catalog.elements
        return [Choice(entry.key, entry.name) for entry in entries.values()]

    # Ruling: shopping-discounts.
    def price(self, item: Item, sheet: Sheet) -> Stat:
        price = super().price(item, sheet)
        if discount := sheet.stats.get("discount"):
            price.become(f"Shopping Expertise: {discount} off", scaled(price.value, -discount.value))
        return price
