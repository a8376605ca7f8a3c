"""What a suggestion could add to one character, each with a sentence on what it does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter
from random import Random
from typing import TypeVar, get_args

from rules.advancement import MASTERY
from rules.catalog import Item
from rules.dice_pools import SIDES
from rules.documents import Document
from rules.fields import MAX_NUMBER, next_order, unused_key
from rules.gear import Belonging, belongings
from rules.saluna.builder.gear import one_of_everything
from rules.saluna.catalog.effects import changes_in_words
from rules.saluna.catalog.modifiers import PERIMETERS
from rules.saluna.catalog.types import Ability, Consumable, Job, Race
from rules.saluna.character import Breath, SalunaCharacter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.abilities import abilities_of, price_of
from rules.saluna.sheet.gear import MOST_EQUIPPED, Loadout, shots_in
from rules.saluna.sheet.levels import HEALTH_DIE, levels_waiting, perimeter_choices, rolls_waiting
from rules.saluna.sheet.stats import SLOTS
from rules.suggesting.suggester import Candidate
from rules.wording import counted, listed, times

MOST_OFFERS = 60
"""Of a longer list of gear or abilities, a seed sees this many."""
MOST_SPARES = 12
CRAFTS = ("Smithing", "Brewing", "Gunsmithing", "Leatherwork", "Tinkering", "Woodwork")
WHAT_IT_DOES = {
    "health": "Health is how much damage you can take before you fall.",
    "casting_range": "Casting Range is how many spaces away the target of a spell may be.",
    SLOTS: "Each weapon, shield, armour and ability in training needs an equipment slot.",
    "power": "Each point of Power is one more die when you attack with a weapon.",
    "toughness": "Each point of Toughness is one more die to stop a blow.",
    "mind": "Each point of Mind is one more die to cast a spell or to counter one.",
    "speed": "Speed sets who acts first, how far you move, and your dice for a second blow.",
}


T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Equipment:
    """Something that takes an equipment slot."""

    candidate: Candidate
    kind: str
    """A kind of gear, or "ability"."""
    ammunition: str | None = None
    ability: Ability | None = None


def build(**fields: object) -> Document:
    return {"build": fields}


class Candidates:
    def __init__(self, character: SalunaCharacter, ruleset: SalunaRules, level: int, random: Random) -> None:
        self.character, self.ruleset, self.catalog, self.random = character, ruleset, ruleset.catalog, random
        self.gear = belongings(character.gear, ruleset.items)
        self.known = abilities_of(character, self.gear, ruleset)
        self.craft, self.breath = random.choice(CRAFTS), random.choice(get_args(Breath))
        advances = character.build.advances
        # An advance of the wrong kind is still the player's choice.
        waiting = [
            each
            for each in levels_waiting(character.build, level)
            if str(each) not in advances or advances[str(each)].perimeter is None
        ]
        self.dice_levels = [each for each in waiting if "power" in perimeter_choices(each)]
        self.slot_levels = [each for each in waiting if SLOTS in perimeter_choices(each)]
        self.roll_levels = rolls_waiting(character.build, level)
        self._ids: dict[str, str] = {}

    def races(self) -> list[tuple[Candidate, ...]]:
        """List each race together with each way of making its own choice."""
        chosen = self.character.build.race
        races = [race for key, race in self.catalog.races.items() if chosen in (None, key)]
        return [(*(() if chosen else [self._race(race)]), *each) for race in races for each in self._choices_of(race)]

    def _race(self, race: Race) -> Candidate:
        traits = "".join(
            f" {each.name}: {each.description}" for each in map(self.catalog.traits.__getitem__, race.traits)
        )
        return Candidate("build.race", race.name, build(race=race.key), f"{_gives(race)}.{traits}")

    def _choices_of(self, race: Race) -> list[tuple[Candidate, ...]]:
        if race.choice is None or getattr(self.character.build, race.choice):
            return [()]
        if race.choice == "breath":
            why = "You charge your breath for a turn or more, and then it strikes everyone in a cone."
            return [(Candidate("build.breath", f"{self.breath.title()} breath", build(breath=self.breath), why),)]
        names = {key: f"+1 {self.catalog.perimeters[key].name}" for key in PERIMETERS}
        return [
            (Candidate("build.human_bonus", names[key], build(human_bonus=key), WHAT_IT_DOES[key]),) for key in names
        ]

    def jobs(self) -> list[tuple[Job, Candidate]]:
        def why(job: Job) -> str:
            return f"{_gives(job)}, and you master {job.quick_at.title()} abilities twice as fast."

        jobs = () if self.character.build.job else self.catalog.jobs.values()
        return [(job, Candidate("build.job", job.name, build(job=job.key), why(job))) for job in jobs]

    def advances(self, perimeter: str, levels: Sequence[int]) -> Candidate:
        when = counted(len(levels), "level") if len(levels) > 3 else listed([f"level {each}" for each in levels])
        name = f"+{len(levels)} {self.catalog.perimeters[perimeter].name}, from {when}"
        patch = build(advances={str(each): {"perimeter": perimeter} for each in levels})
        return Candidate(f"build.advances.{perimeter}", name, patch, WHAT_IT_DOES[perimeter])

    def average_rolls(self) -> Candidate:
        # Threes and fours by turns.
        faces = {str(each): (HEALTH_DIE + 2 - place % 2) // 2 for place, each in enumerate(self.roll_levels)}
        patch = build(advances={level: {"health": face} for level, face in faces.items()})
        why = f"Most even levels add a die of Health, and this is the average of {counted(len(faces), 'die', 'dice')}."
        return Candidate("build.advances.health", f"+{sum(faces.values())} Health", patch, why)

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        """List those that a character may take unasked, each after its prerequisites."""
        entries, trainings, found = self.catalog.abilities, self.character.build.abilities, {}
        for key in TopologicalSorter({key: each.needs for key, each in entries.items()}).static_order():
            is_barred = entries[key].awarded or key in self.ruleset.retired
            if (key in trainings or not is_barred) and all(need in found for need in entries[key].needs):
                found[key] = entries[key]
        return found

    def to_train(self, mastered: Sequence[str], *, free: bool) -> list[Equipment]:
        """List the abilities that could go in a slot, once these are mastered too."""
        return [
            Equipment(self._training(ability, free=free), "ability", ability=ability)
            for key, ability in self.abilities.items()
            if key not in self.known.working and key not in self.known.teachers and key not in mastered
            if all(need in mastered or self.known.is_mastered(need) for need in ability.needs)
        ][:MOST_OFFERS]

    def _training(self, ability: Ability, *, free: bool) -> Candidate:
        price = 0 if free or ability.key in self.known.trainings else price_of(ability, self.ruleset)
        patch, why = self._ability_patch(ability, equipped=True), self._what_it_does(ability)
        return Candidate(f"build.abilities.{ability.key}", ability.name, patch, why, price=price)

    def way_to(self, key: str) -> list[str]:
        """List what is still to master on the way to mastering an ability, in order."""
        needed = {key}
        for each in reversed(self.abilities):
            if each in needed:
                needed.update(self.abilities[each].needs)
        return [each for each in self.abilities if each in needed and not self.known.is_mastered(each)]

    def mastery(self, key: str) -> Candidate:
        ability = self.catalog.abilities[key]
        patch, why = self._ability_patch(ability, exp=MASTERY), self._what_it_does(ability)
        return Candidate(f"build.abilities.{key}", f"{ability.name}, mastered", patch, why)

    def _ability_patch(self, ability: Ability, **fields: object) -> Document:
        training = self.known.trainings.get(ability.key)
        if ability.choice == "craft" and not (training and training.craft):
            fields["craft"] = self.craft
        return build(abilities={ability.key: fields})

    def _what_it_does(self, ability: Ability) -> str:
        if ability.art:
            spells = [
                spell.name
                for key, spell in self.catalog.spells.items()
                if (spell.school, spell.tier) == (ability.art.school, ability.art.tier)
                if key not in self.ruleset.retired
            ]
            if spells:
                return f"Roll your Mind dice to cast {listed(spells[:8], 'or')}: a higher total opens the later ones."
        return ability.description

    def unmade_choices(self, *, awarding: bool) -> Iterator[list[Candidate]]:
        """List the alternatives for each ability that still lacks its craft or its element."""
        for key, training in self.known.trainings.items():
            ability, path = self.catalog.abilities.get(key), f"build.abilities.{key}"
            if ability and ability.choice == "craft" and not training.craft:
                yield [Candidate(path, f"Craft: {self.craft}", self._ability_patch(ability), ability.description)]
            elif ability and ability.choice == "element" and not training.element and awarding:
                yield [
                    Candidate(
                        path,
                        f"{ability.name}: {each.name}",
                        build(abilities={key: {"element": each.key}}),
                        each.steel_arts,
                    )
                    for each in self.catalog.elements.values()
                    if each.steel_arts
                ]

    @cached_property
    def equipment(self) -> list[Equipment]:
        """List the weapons, shields and armour that are owned and put away, or are for sale."""
        owned = [each for each in self.gear.values() if each.kind in MOST_EQUIPPED and each.entry.quantity]
        had, shop = {each.entry.item for each in owned}, one_of_everything(self.ruleset)
        for_sale = [
            each
            for each in shop.equipped
            if each.kind in MOST_EQUIPPED and each.id not in had and each.item and self._is_for_sale(each.item)
        ]
        spare = {each.name: each for each in owned if not each.equipped}
        return [
            *map(self._owned, list(spare.values())[:MOST_SPARES]),
            *(self._for_sale(each, shop) for each in self._some(for_sale)),
        ]

    def _owned(self, belonging: Belonging) -> Equipment:
        patch = {"gear": {belonging.id: {"equipped": True}}}
        why = self._describe(belonging, self.known.loadout)
        candidate = Candidate(f"gear.{belonging.id}", f"{belonging.name}, equipped", patch, why)
        return _equipment(candidate, belonging, self.known.loadout)

    def _for_sale(self, belonging: Belonging, shop: Loadout) -> Equipment:
        assert belonging.item
        return _equipment(self.bought(belonging.item, why=self._describe(belonging, shop)), belonging, shop)

    def _describe(self, belonging: Belonging, loadout: Loadout) -> str:
        """Say what a piece of gear gives, how far it reaches and what it teaches."""
        bonuses = changes_in_words({key: bonus for key, bonus in belonging.bonuses.items() if key in PERIMETERS})
        words = [f"gives {bonuses}"] if bonuses else []
        if weapon := loadout.owned_weapons.get(belonging.id):
            words += [f"reaches {weapon.range} spaces"] if weapon.range > 1 else []
            words += [f"adds each {SIDES + 1 - weapon.critical} or more to its damage"] if weapon.critical > 1 else []
        taught = self.catalog.abilities.get(loadout.taught_by(belonging) or "")
        sentences = [f"It {listed(words)}."] if words else []
        if taught and not self.known.unmet(taught.key):
            sentences.append(f"It teaches {taught.name}: {_lowered(taught.description)}")
        return " ".join(sentences)

    def bought(self, item: Item, quantity: int = 1, why: str = "") -> Candidate:
        if item.key not in self._ids:
            self._ids[item.key] = unused_key(item.key, {*self.gear, *self._ids.values()})
        gear_id, place = self._ids[item.key], [*MOST_EQUIPPED, item.kind].index(item.kind)
        order = min(next_order(self.character.gear) + place, MAX_NUMBER)
        entry = {"item": item.key, "quantity": quantity, "equipped": item.kind in MOST_EQUIPPED, "order": order}
        name, price = times(item.name, quantity), (item.price or 0) * quantity
        return Candidate(f"gear.{gear_id}", name, {"gear": {gear_id: entry}}, why or item.description, price=price)

    @cached_property
    def supplies(self) -> list[Consumable]:
        """List what is used up, and isn't carried already."""
        carried = {each.entry.item for each in self.gear.values() if each.uses_left}
        items = (each for each in self.ruleset.items.values() if isinstance(each, Consumable))
        return self._some([each for each in items if each.key not in carried and self._is_for_sale(each)])

    def ammunition(self, kinds: Iterable[str | None]) -> list[Consumable]:
        """Find something to fire for each kind that the character has none of."""
        wanted = {kind for kind in kinds if kind and not shots_in(self.gear, kind)}
        return [each for each in self.ruleset.catalog.assists.values() if each.ammunition in wanted]

    def grasp(self, gear_id: str, name: str) -> Candidate:
        why = "With Dual Grasp, a one-handed weapon gives +1 Power while your other hand is on it too."
        return Candidate(
            f"gear.{gear_id}.two_handed", f"{name} in both hands", {"gear": {gear_id: {"two_handed": True}}}, why
        )

    def _is_for_sale(self, item: Item) -> bool:
        return item.price is not None and item.key not in self.ruleset.retired

    def _some(self, offers: list[T]) -> list[T]:
        return offers if len(offers) <= MOST_OFFERS else self.random.sample(offers, MOST_OFFERS)


def _equipment(candidate: Candidate, belonging: Belonging, loadout: Loadout) -> Equipment:
    weapon = loadout.owned_weapons.get(belonging.id)
    return Equipment(candidate, belonging.kind, weapon.family.ammunition if weapon else None)


def _lowered(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _gives(origin: Race | Job) -> str:
    return f"It gives {dict(origin.facts())['Bonuses']}"
