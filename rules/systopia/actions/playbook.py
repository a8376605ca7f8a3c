"""Systopia at the table."""

from collections.abc import Iterator, Mapping, Sequence

from rules.arithmetic import percent_of, round_half_up
from rules.catalog import Entry, Item
from rules.gear import Belonging, belongings
from rules.options import Choice
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.play.items import usable
from rules.play.playbook import Playbook
from rules.sheet import Period, Sheet, Stat
from rules.systopia.actions.attacks import UseAttack
from rules.systopia.actions.checks import checks
from rules.systopia.actions.items import UseSystopiaItem
from rules.systopia.catalog.types import Consumable, SystopiaRules
from rules.systopia.character import SystopiaCharacter
from rules.systopia.sheet.links import created_by
from rules.systopia.sheet.moveset import in_slot_order, moves_of
from rules.wording import number

GAUGE_PER_TP = 100
# Hyper's first two tiers give 1 TP every so many rounds.
HYPER_ROUNDS = {1: 3, 2: 2}


class SystopiaPlaybook(Playbook[SystopiaCharacter, SystopiaRules]):
    periods = ("round", "battle", "rest", "session", "mission")

    def attacks(self, combatant: Combatant[SystopiaCharacter]) -> Iterator[UseAttack]:
        moves = moves_of(combatant.character.build.attacks, self.rules.catalog)
        created = created_by(moves)
        for move in in_slot_order(moves, self.rules.catalog):
            yield UseAttack(self, combatant, move, moves, created.get(move.id, ()))

    def actions(self, combatant: Combatant[SystopiaCharacter]) -> Iterator[Action]:
        character, catalog = combatant.character, self.rules.catalog
        yield from self.attacks(combatant)
        yield from checks(combatant, catalog)
        for thing in usable(belongings(character.gear, self.rules.items).values()):
            yield UseSystopiaItem(self, combatant, thing)

    def obstacle(self, combatant: Combatant[SystopiaCharacter], action: Action) -> str:
        character = combatant.character
        if reason := self.helplessness(character):
            return reason
        if isinstance(action, UseAttack) and (fields := self._force_fields(character)):
            return f"You can't attack through your {fields[0].name}. Switch it off first."
        return super().obstacle(combatant, action)

    def helplessness(self, character: SystopiaCharacter) -> str:
        if character.play.bears("stop"):
            return "You are stopped, and can't act."
        if character.play.notes.paralysed and character.play.bears("paralysis"):
            return "You are paralysed until your next turn."
        return ""

    def soak(self, character: SystopiaCharacter) -> int:
        """The damage that their Force Fields can still take."""
        return sum(max((field.charges or 1) - field.entry.used, 1) for field in self._force_fields(character))

    def hurt(self, scene: Scene, victim: Actor[SystopiaCharacter], damage: int) -> None:
        """Damage below 0, from an element that they absorb, heals."""
        for field in self._force_fields(victim.character):
            if damage > 0 and (entry := victim.gear.get(field.id)) and entry.equipped:
                left = max((field.charges or 1) - entry.used, 1)
                soaked = min(damage, left)
                damage -= soaked
                scene.say(f"{field.name} soaks up {number(soaked)}{', and breaks' if soaked == left else ''}.")
                victim.change_gear(field.id, equipped=soaked < left)
                victim.use_up(field, soaked)
        super().hurt(scene, victim, damage)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        """An open Overdrive burns its gauge with every TP spent, and locks again when that is empty."""
        actor = scene.actor
        for gauge in [pool for pool in actor.pools if pool.startswith("gauges.")]:
            dealt = gauge.replace("gauges", "overdrive", 1)
            if actor.sheet.pools[dealt].current == actor.sheet.pools[dealt].maximum.value:
                actor.change(gauge, -GAUGE_PER_TP * costs.get("tp", 0))
                if not actor.pools[gauge]:
                    scene.say(f"{actor.sheet.pools[gauge].label} is empty, so it locks again.")
                    actor.refill(gauge)
                    actor.refill(dealt)

    def pass_time(self, scene: Scene, period: Period) -> None:
        """An encounter spreads a round's parts over the turn."""
        actor = scene.actor
        if period == "round":
            self.regain_tp(actor, actor.character.play.round + 1)
            self.regenerate(actor)
        if actor.character.play.turn:
            actor.write(("play", "turn"), None)
        super().pass_time(scene, period)

    def regain_tp(self, actor: Actor[SystopiaCharacter], new_round: int) -> None:
        every = HYPER_ROUNDS.get(actor.character.build.abilities.get("hyper", 0))
        actor.change("tp", max(actor.sheet["tp_regen"], 0) + (every is not None and new_round % every == 0))

    def regenerate(self, actor: Actor[SystopiaCharacter]) -> None:
        """Poison too. It doesn't raise the fallen."""
        for pool in ("hp", "sp"):
            if (regen := actor.sheet.stats.get(f"{pool}_regen")) and actor.pools["hp"]:
                actor.change(pool, regen.value)

    def count_round(self, scene: Scene) -> None:
        super().pass_time(scene, "round")

    @property
    def statuses(self) -> Mapping[str, Entry]:
        return self.rules.catalog.status_effects

    def status_rounds(self, key: str) -> int:
        return self.rules.house.status_rounds

    def status_has_levels(self, key: str) -> bool:
        effect = self.rules.catalog.status_effects.get(key)
        return bool(effect and effect.per_level)

    def status_choices(self, key: str) -> Sequence[Choice]:
        catalog = self.rules.catalog
        effect = catalog.status_effects.get(key)
        if effect is None or effect.choice is None:
            return ()
        entries: Mapping[str, Entry] = catalog.stats if effect.choice == "stat" else catalog.elements
        return [Choice(entry.key, entry.name) for entry in entries.values()]

    def price(self, item: Item, sheet: Sheet) -> Stat:
        price = super().price(item, sheet)
        if discount := sheet.stats.get("discount"):
            discounted = round_half_up(percent_of(100 - discount.value, price.value))
            price.become(f"Shopping Expertise: {discount} off", discounted)
        return price

    def _force_fields(self, character: SystopiaCharacter) -> list[Belonging]:
        equipped = {key: entry for key, entry in character.gear.items() if entry.equipped and entry.item}
        gear = belongings(equipped, self.rules.items).values()
        return [thing for thing in gear if isinstance(thing.item, Consumable) and thing.item.absorbs]
