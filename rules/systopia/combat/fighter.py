"""A combatant joined to Systopia's rules."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.character import ActiveStatus
from rules.fields import in_order
from rules.gear import Belonging, belongings
from rules.modifiers import Modifiers, Source
from rules.play.actors import Actor, Combatant
from rules.sheet import Sheet
from rules.systopia.catalog.modifiers import resistance_key
from rules.systopia.catalog.types import Consumable
from rules.systopia.character import PERSON, AbilityChoice, Attack, SystopiaCharacter, Turn
from rules.systopia.combat.moves import Move, bonus_weapon, face_design
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.abilities import character_sources, held_abilities
from rules.systopia.sheet.attacks import DEFENDER, BuiltAttack, attack_numbers, built_attacks, sp_damage_basis
from rules.systopia.sheet.moveset import Link, created_by, in_slot_order, links_from
from rules.systopia.sheet.stats import MOST_RESISTANCE
from rules.systopia.sheet.statuses import modified_damage, modify_attack, status_sources

ELEMENT_CHANGES = ("element-change", "element-change-negative")
MIMICKED = "mimicked-attack"
"""The id of the attack that Mimic has copied."""
NO_CHOICE = AbilityChoice()


class Traits:
    """All that follows from a combatant's build, gear and statuses. It is kept for as long as those stand."""

    def __init__(self, character: SystopiaCharacter, sheet: Sheet, rules: SystopiaRules) -> None:
        self._character, self._sheet, self._catalog = character, sheet, rules.catalog
        self.creature = character.build.creature or PERSON
        self.gear = belongings(character.gear, rules.items)
        self.force_fields = [
            each
            for each in self.gear.values()
            if each.equipped and isinstance(each.item, Consumable) and each.item.absorbs
        ]
        """These are the ones that are switched on."""
        # Their own sheet already has any problems with the statuses.
        self._statuses: list[Source] = status_sources(Sheet(), character.play, rules.catalog)
        self._own = character_sources(character, rules.catalog)
        self.own_modifiers, self.modifiers = Modifiers(self._own), Modifiers(self._own + self._statuses)
        self.choices = {each.ability.key: each.chosen for each in held_abilities(character, rules.catalog)}
        changes = (
            active.choice
            for _, active in reversed(in_order(character.play.statuses))
            if active.status in ELEMENT_CHANGES and active.choice and active.rounds != 0
        )
        self.changed_element = next(changes, None)
        self.memo: dict[Any, Any] = {}

    @cached_property
    def moves(self) -> dict[str, Move]:
        """Give the attacks in the order of their slots."""
        attacks = built_attacks(self._character.build.attacks, self._catalog, self._own + self._statuses)
        moves = {attack.id: self._from_sheet(attack) for attack in in_slot_order(attacks, self._catalog)}
        if (copied := self._character.play.mimicry) and copied.attack and MIMICKED not in moves:
            moves[MIMICKED] = self.designed(
                MIMICKED, Attack(**dict(copied.attack)), bonus_weapon("Mimic", copied.bonuses)
            )
        return moves

    @cached_property
    def created(self) -> dict[str, list[Link]]:
        return created_by({key: move.attack for key, move in self.moves.items()})

    @cached_property
    def defender_moves(self) -> list[Move]:
        """Every attack on them asks for these, so their other attacks aren't worked out if there are none."""
        designs = self._character.build.attacks.values()
        has_any = any(each.benefits.get(DEFENDER, 0) > 0 for each in designs)
        return [move for move in self.moves.values() if move.has(DEFENDER)] if has_any else []

    # Book: Benefits.
    def faces(self, whole: Move) -> Sequence[Move | None]:
        """List the move on each face of a Random Attack's die. None is a dud."""
        if (key := ("faces", whole.id)) not in self.memo:
            attack = whole.attack
            linked = {int(link.place): link.target for link in links_from(attack) if link.field == "random_moves"}
            faces = (self.moves.get(linked.get(face, "")) for face in range(1, attack.grade.random_faces + 1))
            self.memo[key] = [self._face(whole, face) if face else None for face in faces]
        found: list[Move | None] = self.memo[key]
        return found

    def designed(self, move_id: str, design: Attack, weapon: Belonging | None, *, is_own: bool = True) -> Move:
        """Work out a move that isn't on the sheet. Abilities and gear modify it only if it is their own attack."""
        sheet, statuses, sources = self._sheet, Modifiers(self._statuses), self._own if is_own else []
        plain = built_attacks({move_id: design}, self._catalog, sources)[move_id]
        stats = attack_numbers(plain, sheet, weapon)
        modify_attack(stats, plain, sheet, weapon, statuses)
        attack = built_attacks({move_id: design}, self._catalog, sources + self._statuses)[move_id]
        move = Move(attack, {key: stat.value for key, stat in stats.items()}, weapon)
        if "sp_damage" in stats:
            move.sp_basis = modified_damage(sp_damage_basis(plain, sheet, weapon), plain, sheet, statuses).value
        return move

    def _face(self, whole: Move, face: Move) -> Move:
        design = face_design(whole.attack, face.attack, self._catalog)
        move = self.designed(face.id, design, face.weapon or whole.weapon)
        move.reach = None if whole.reach is None else move.reach
        return move

    def _from_sheet(self, attack: BuiltAttack) -> Move:
        numbers = {key: stat.value for key, stat in self._sheet.attacks[attack.id].stats.items()}
        move = Move(attack, numbers, self.gear.get(attack.design.weapon or ""))
        if "sp_damage" in numbers:
            move.sp_basis = self.designed(attack.id, attack.design, move.weapon).sp_basis
        return move


class Fighter:
    """A combatant as the action began. One that is made from an `Actor` has its pools and statuses as they are now."""

    __slots__ = ("_actor", "catalog", "character", "id", "notes", "rules", "sheet", "traits")

    def __init__(self, who: Combatant[Any] | Actor[Any], rules: SystopiaRules) -> None:
        self._actor: Actor[Any] | None = who if isinstance(who, Actor) else None
        combatant = who.combatant if isinstance(who, Actor) else who
        self.character: SystopiaCharacter = who.character
        self.id, self.sheet, self.rules, self.catalog = who.id, who.sheet, rules, rules.catalog
        self.notes: Turn = self.character.play.notes
        self.traits = combatant.remembered(Traits, lambda: Traits(who.character, who.sheet, rules))

    @classmethod
    def on(cls, battlefield: Battlefield, unit_id: str, rules: SystopiaRules) -> "Fighter":
        """Look at anyone in the fight, without drawing them into the action."""
        return cls(battlefield.actors.get(unit_id) or battlefield.combatant(unit_id), rules)

    @property
    def statuses(self) -> Mapping[str, ActiveStatus]:
        return self._actor.statuses if self._actor else self.character.play.statuses

    def pool(self, key: str) -> int:
        if self._actor:
            return self._actor.pools.get(key, 0)
        return pool.current if (pool := self.sheet.pools.get(key)) else 0

    def can_pay(self, costs: Mapping[str, int]) -> bool:
        return all(cost <= self.pool(key) for key, cost in costs.items())

    def value(self, key: str, base: int = 0) -> int:
        """Work out a number that is on no sheet, such as `movement`."""
        return self.traits.modifiers.value(key, base, self.sheet.stats)

    def stat(self, key: str) -> int:
        """Give a number that the sheet may lack, such as `aura_damage`."""
        return stat.value if (stat := self.sheet.stats.get(key)) else 0

    def chosen(self, ability: str) -> AbilityChoice:
        return self.traits.choices.get(ability) or NO_CHOICE

    def bound_by(self, doing: str) -> tuple[ActiveStatus, str] | None:
        """Find a status that forbids something, with the words for one who tries it."""
        for active in self.statuses.values():
            effect = self.catalog.status_effects.get(active.status)
            if effect and active.rounds != 0 and doing in effect.refusals:
                return active, effect.refusals[doing]
        return None

    # Book: Effects.
    def refusal(self, *doings: str) -> str:
        """Say why they can't act at all, or can't do one of these things. Every "can't" is asked here."""
        if self.statuses:
            for doing in ("acting", *doings):
                if found := self.bound_by(doing):
                    return found[1]
            if self.notes.paralysed and self.character.play.bears("paralysis"):
                return "You are paralysed until your next turn."
        if self.pool("hp") <= 0:
            return "You are down, with no HP left."
        # Book: The Items.
        if "attacking" in doings and (fields := self.traits.force_fields):
            return f"You can't attack through your {fields[0].name}. Switch it off first."
        # Book: Drawbacks.
        if "moving" in doings and self.notes.stationary:
            return "Your Stationary attack keeps you here until your next turn."
        return ""

    @property
    def stands_firm(self) -> bool:
        """Tell whether nothing can move them, even if a status has only just said so."""
        return bool(self.bound_by("knockback_taken") or self.traits.own_modifiers.forbidden_by("knockback_taken"))

    # Book: Effects.
    def elements(self, own: Sequence[str]) -> Sequence[str]:
        """Give the elements of damage that they deal. The latest Element Change replaces its own."""
        return [self.traits.changed_element] if self.traits.changed_element else own

    # Ruling: several-elements.
    def resistance_to(self, elements: Iterable[str]) -> int:
        stats = self.sheet.stats
        least = min((stats[key].value for key in map(resistance_key, elements) if key in stats), default=0)
        return max(min(least, MOST_RESISTANCE), -MOST_RESISTANCE)

    @property
    def spikes(self) -> int:
        return 0 if self.notes.spikes_broken else self.traits.creature.spikes

    @property
    def footing(self) -> str:
        return "air" if self.notes.hovering else self.traits.creature.footing


def note(actor: Actor[Any], **fields: Any) -> None:
    """Remember something until a later action, such as a grab that holds.

    None forgets a field. Forgetting what isn't there writes nothing, so most actions leave no trace.
    """
    turn: Turn = actor.character.play.notes
    for key, value in fields.items():
        if value is not None or getattr(turn, key) is not None:
            actor.write(("play", "turn", key), value)


def forget(actor: Actor[Any], keys: tuple[str, ...]) -> None:
    note(actor, **dict.fromkeys(keys))
