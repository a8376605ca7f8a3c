"""A combatant joined to Systopia's rules."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from rules.fields import in_order
from rules.modifiers import Modifiers, Source
from rules.play.actors import Actor, Combatant
from rules.sheet import Sheet
from rules.systopia.catalog.modifiers import StatusModifier, resistance_key
from rules.systopia.character import SystopiaCharacter, Turn
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.abilities import character_sources
from rules.systopia.sheet.attacks import DEFENDER, BuiltAttack, built_attacks
from rules.systopia.sheet.moveset import in_slot_order
from rules.systopia.sheet.statuses import status_sources

ELEMENT_CHANGES = ("element-change", "element-change-negative")


class Fighter:
    """A combatant's attacks and modifiers, as they were when the action began."""

    def __init__(self, combatant: Combatant[Any] | Actor[Any], rules: SystopiaRules) -> None:
        self.character: SystopiaCharacter = combatant.character
        self.sheet, self.rules, self.catalog = combatant.sheet, rules, rules.catalog

    @cached_property
    def statuses(self) -> list[Source]:
        # Their own sheet already has any problems with these.
        return status_sources(Sheet(), self.character.play, self.catalog) if self.character.play.statuses else []

    @cached_property
    def sources(self) -> list[Source]:
        return character_sources(self.character, self.catalog) + self.statuses

    @cached_property
    def modifiers(self) -> Modifiers:
        return Modifiers(self.sources)

    @cached_property
    def attacks(self) -> dict[str, BuiltAttack]:
        return built_attacks(self.character.build.attacks, self.catalog, self.sources)

    def defender_attacks(self) -> list[BuiltAttack]:
        """List their Defender moves. Every attack on them asks, so their other attacks aren't worked out."""
        attacks = {
            key: each for key, each in self.character.build.attacks.items() if each.benefits.get(DEFENDER, 0) > 0
        }
        return in_slot_order(built_attacks(attacks, self.catalog, self.sources), self.catalog) if attacks else []

    def value(self, key: str, base: int = 0) -> int:
        """Work out a number that is on no sheet, such as `movement`."""
        return self.modifiers.value(key, base, self.sheet.stats)

    def refusal(self, key: str) -> str:
        """Say why a status forbids `acting` or `moving`, if one does."""
        for modifier, source in Modifiers(self.statuses).on(key):
            return (isinstance(modifier, StatusModifier) and modifier.refusal) or f"{source.name} keeps you from {key}."
        return ""

    # Book: Effects.
    def helplessness(self) -> str:
        """Say why they can do nothing at all, if that is so."""
        if refusal := self.refusal("acting"):
            return refusal
        play = self.character.play
        return "You are paralysed until your next turn." if play.notes.paralysed and play.bears("paralysis") else ""

    # Book: Effects.
    def elements_of(self, attack: BuiltAttack) -> list[str]:
        """List an attack's elements. The latest Element Change replaces its own."""
        for _, active in reversed(in_order(self.character.play.statuses)):
            if active.status in ELEMENT_CHANGES and active.choice and active.rounds != 0:
                return [active.choice]
        return [key for key in (attack.design.element, *attack.extra_elements.values()) if key]

    # Ruling: several-elements.
    def resistance_to(self, elements: Iterable[str]) -> int:
        stats = self.sheet.stats
        return min((stats[key].value for key in map(resistance_key, elements) if key in stats), default=0)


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
