"""A Saluna NPC, as the book prints one: base perimeters, to which its gear, abilities and statuses add."""

from typing import Annotated, Self

from pydantic import Field

from rules.advancement import MASTERY, MAX_LEVEL, exp_for, rival_levels
from rules.controls import picked_from
from rules.dice import MAX_POOL
from rules.dice_pools import DiceCount
from rules.documents import Document
from rules.fields import MAX_ENTRIES, MAX_NUMBER, Amount, Key, Keyed, Name, Ordered, in_order, next_order, unused_key
from rules.gear import belongings
from rules.play.actors import Combatant
from rules.saluna.catalog.modifiers import PERIMETERS
from rules.saluna.character import Breath, OwnElement, SalunaCharacter
from rules.saluna.combat.fighter import Fighter
from rules.saluna.gm.homebrew import DiceBonus
from rules.saluna.gm.rivals import next_ability
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.evaluation import evaluate
from rules.saluna.sheet.levels import perimeter_choices, rolls_health
from rules.stat_blocks import Profile, StatBlock, labelled
from rules.validation import parse
from rules.wording import times

SHOWN = ("health", "power", "toughness", "mind", "speed", "casting_range")
# A d6's average, rounded up.
HEALTH_A_ROLL = 4


class KnownAbility(Ordered):
    ability: Key | None = picked_from("abilities")
    mastered: bool = True
    element: Key | None = picked_from("elements", description="For Steel Arts.")

    def title(self, name: str) -> str:
        element = f" ({self.element})" if self.element else ""
        return f"{name}{element}{'*' if self.mastered else ''}"


class InbornTrait(Ordered):
    trait: Key | None = picked_from("traits")


class LastingStatus(Ordered):
    status: Key | None = picked_from("statuses")


class Possession(Ordered):
    item: Key | None = picked_from("wares")
    quantity: Amount = 1


class OwnWeapon(Ordered):
    name: Name = ""
    power: DiceBonus = 1
    critical: Annotated[int, Field(ge=1, le=6)] = 1
    range: Annotated[int, Field(ge=1, le=100)] = 1


class SalunaBlock(StatBlock):
    origin: Name = Field("", title="Race and job")
    level: Annotated[int, Field(ge=1, le=MAX_LEVEL)] = 1
    health: Amount = 20
    power: DiceCount = 1
    toughness: DiceCount = 1
    mind: DiceCount = 1
    speed: DiceCount = 1
    casting_range: DiceCount = 0
    equipment_slots: DiceCount = 2
    element: Key | None = picked_from("elements", description="It is weak to the element that opposes this one.")
    own_element: OwnElement | None = Field(None, title="Hit by its own element, it", description="Blank for absorbs.")
    weak_to: Key | None = picked_from("elements", title="Also weak to")
    breath: Breath | None = Field(None, description="For the Elemental Breath trait. Blank for its own element.")
    gear: Keyed[Possession] = {}
    weapons: Keyed[OwnWeapon] = Field({}, title="Weapons of its own")
    abilities: Keyed[KnownAbility] = {}
    traits: Keyed[InbornTrait] = {}
    statuses: Keyed[LastingStatus] = Field({}, title="Constant statuses")

    def profile(self, ruleset: SalunaRules) -> Profile:
        character, catalog = parse(SalunaCharacter, self.character(ruleset)), ruleset.catalog
        sheet, gear = evaluate(character, ruleset), belongings(character.gear, ruleset.items).values()
        fighter = Fighter(Combatant("", character, sheet), ruleset)
        abilities = (
            each.title(catalog.abilities[each.ability].name)
            for _, each in in_order(self.abilities)
            if each.ability and each.ability in catalog.abilities
        )
        lines = {
            "Gear": (
                times(belonging.name, belonging.entry.quantity) for belonging in gear if belonging.kind != "stat-block"
            ),
            "Abilities (* mastered)": abilities,
            "Traits": (catalog.traits[key].name for key in character.build.traits),
            "Element": (each.name for key, each in catalog.elements.items() if key == self.element),
            "Weak to": (each.name for key, each in catalog.elements.items() if fighter.is_weak_to(key)),
            "Always": (catalog.statuses[each.status].name for each in character.play.statuses.values()),
        }
        headline = f"Level {self.level} {self.origin}".strip()
        return Profile(headline, [sheet.stats[key] for key in SHOWN], labelled(lines.items()))

    def character(self, ruleset: SalunaRules) -> Document:
        """Make a character with no race or job, and one piece of gear that brings each perimeter to the block's."""
        catalog = ruleset.catalog
        bases = {key: getattr(self, key) - catalog.perimeters[key].start for key in PERIMETERS}
        gear: list[Document] = [{"name": "Stat block", "kind": "stat-block", "equipped": True, "bonuses": bases}]
        for _, weapon in in_order(self.weapons):
            own = weapon.model_dump(include={"name", "critical", "range"})
            gear.append(own | {"kind": "weapon", "equipped": True, "bonuses": {"power": weapon.power}})
        for _, each in in_order(self.gear):
            if item := ruleset.items.get(each.item or ""):
                gear.append({"item": item.key, "quantity": each.quantity, "equipped": item.kind != "item"})
        # All count as mastered, or one that gear teaches would need that gear: Silvermoon has no gun.
        abilities = {
            each.ability: {"exp": MASTERY, "element": each.element} for each in self.abilities.values() if each.ability
        }
        traits = list(dict.fromkeys(each.trait for _, each in in_order(self.traits) if each.trait in catalog.traits))
        statuses = (each.status for each in self.statuses.values())
        affinity = self.model_dump(include={"element", "own_element", "weak_to", "breath"}, exclude_none=True)
        return {
            "build": {"exp": exp_for(self.level), "abilities": abilities, "traits": traits, **affinity},
            "gear": {f"g{place}": entry | {"order": place} for place, entry in enumerate(gear[:200])},
            "play": {"statuses": {key: {"status": key} for key in statuses if key in catalog.statuses}},
        }

    # Book: Enemy Clan.
    # Ruling: rivals.
    def grown(self, exp_then: int, exp_now: int) -> Self:
        """Each level brings its advance, masters what is in training, and starts the next ability."""
        gained = rival_levels(self.level, exp_then, exp_now)
        if not gained:
            return self
        values = {key: getattr(self, key) for key in PERIMETERS}
        abilities = self.abilities
        for level in gained:
            abilities = _trained(abilities)
            if rolls_health(level):
                values["health"] = min(values["health"] + HEALTH_A_ROLL, MAX_NUMBER)
            else:
                best = max(perimeter_choices(level), key=values.__getitem__)
                values[best] = min(values[best] + 1, MAX_POOL)
        return self.model_copy(
            update={**{str(key): value for key, value in values.items()}, "level": gained[-1], "abilities": abilities}
        )


def _trained(abilities: dict[str, KnownAbility]) -> dict[str, KnownAbility]:
    mastered = {
        key: each if each.mastered else each.model_copy(update={"mastered": True}) for key, each in abilities.items()
    }
    begun = next_ability(frozenset(each.ability for each in abilities.values() if each.ability))
    if begun and len(mastered) < MAX_ENTRIES:
        mastered[unused_key(begun, mastered)] = KnownAbility(ability=begun, mastered=False, order=next_order(mastered))
    return dict(sorted(mastered.items()))
