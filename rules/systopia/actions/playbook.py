"""Systopia at the table."""

from collections.abc import Iterator, Mapping, Sequence

from rules.catalog import Entry, Item
from rules.options import Choice
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.play.items import usable
from rules.play.playbook import Playbook
from rules.sheet import Period, Sheet, Stat
from rules.systopia.actions.abilities import ability_actions
from rules.systopia.actions.attacks import ConfusedAttack, UseAttack
from rules.systopia.actions.base import SystopiaAction
from rules.systopia.actions.checks import checks
from rules.systopia.actions.items import ShiftShield, UseSystopiaItem
from rules.systopia.actions.turns import turn_actions
from rules.systopia.character import SystopiaCharacter, Turn
from rules.systopia.combat.charging import keep_charging, lose_charge
from rules.systopia.combat.costs import burn_gauges
from rules.systopia.combat.damage import hurt
from rules.systopia.combat.fighter import Fighter, forget
from rules.systopia.combat.moves import Move
from rules.systopia.combat.statuses import apply_ongoing_effects, regain_tp
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.stats import scaled


class SystopiaPlaybook(Playbook[SystopiaCharacter, SystopiaRules]):
    periods = ("round", "battle", "rest", "session", "mission")

    def actions(self, combatant: Combatant[SystopiaCharacter]) -> Iterator[Action]:
        user = Fighter(combatant, self.rules)
        yield from (_attack(user, move) for move in user.traits.moves.values())
        yield from checks(user)
        yield from self.item_actions(user)
        yield from ability_actions(user)
        yield from turn_actions(user)

    def action(self, combatant: Combatant[SystopiaCharacter], key: str) -> Action | None:
        kind, _, rest = key.partition(".")
        user = Fighter(combatant, self.rules)
        if kind == "attack":
            return _attack(user, move) if (move := user.traits.moves.get(rest)) else None
        if kind in ("item", "shield"):
            return next(self.item_actions(user, rest, kind), None)
        return super().action(combatant, key)

    def item_actions(self, user: Fighter, gear_id: str | None = None, kind: str = "") -> Iterator[SystopiaAction]:
        """List the actions of all their gear, or those of one kind for one entry."""
        gear = [each for each in user.traits.gear.values() if gear_id in (None, each.id)]
        if kind != "shield":
            yield from (UseSystopiaItem(self, user, each) for each in usable(gear))
        if kind != "item":
            yield from (ShiftShield(user, each) for each in gear if each.kind == "shield" and each.entry.quantity)

    def obstacle(self, combatant: Combatant[SystopiaCharacter], action: Action) -> str:
        return Fighter(combatant, self.rules).refusal(*(action.doings if isinstance(action, SystopiaAction) else ()))

    def hurt(self, scene: Scene, victim: Actor[SystopiaCharacter], damage: int) -> None:
        lose_charge(scene, victim)
        hurt(scene, victim, damage, self.rules)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        burn_gauges(scene, costs.get("tp", 0))

    def pass_time(self, scene: Scene, period: Period) -> None:
        """Pass time on a lone sheet. An encounter spreads a round's parts over the turn."""
        actor = scene.actor
        if period == "round":
            regain_tp(actor, actor.character.play.round + 1, self.rules)
            apply_ongoing_effects(actor)
        if period == "round" and actor.character.play.notes.charge:
            forget(actor, tuple(key for key in Turn.model_fields if key != "charge"))
            burn_gauges(scene, keep_charging(scene, Fighter(actor, self.rules)))
        elif actor.character.play.turn:
            actor.write(("play", "turn"), None)
        # Ruling: mimic.
        if actor.character.play.mimicry and period != "round":
            lasts = period in ("battle", "rest") and Fighter(actor, self.rules).value("mimic_all_session") > 0
            if not lasts:
                actor.write(("play", "mimicry"), None)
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
        return effect is not None and effect.has_levels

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


def _attack(user: Fighter, move: Move) -> UseAttack:
    return (ConfusedAttack if user.statuses and user.bound_by("choosing_attacks") else UseAttack)(user, move)
