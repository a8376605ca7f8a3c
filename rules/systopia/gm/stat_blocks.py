"""A Systopia enemy, by its final numbers."""

from typing import Annotated, Literal, Self

from pydantic import Field

from rules.controls import picked_from
from rules.documents import Document
from rules.fields import (
    MAX_COUNT,
    MAX_ENTRIES,
    MAX_NUMBER,
    Amount,
    Key,
    Keyed,
    Name,
    Number,
    Ordered,
    in_order,
    unused_key,
)
from rules.stat_blocks import Profile, StatBlock, given, labelled, within_limits
from rules.systopia.catalog.modifiers import AttackTypeKey, StatKey
from rules.systopia.catalog.types import TIERS
from rules.systopia.character import Cover, Footing, SystopiaCharacter
from rules.systopia.house_rules import EnemyRules, SystopiaRules
from rules.systopia.sheet.evaluation import evaluate
from rules.systopia.sheet.levels import MAX_ENEMY_LEVEL, exp_for, level_at
from rules.systopia.sheet.stats import mod
from rules.validation import parse
from rules.wording import counted, number, signed, times

VITALS = {"hp": "HP", "sp": "SP", "evasion": "Evasion", "defense": "Defense", "initiative": "Initiative"}
STATS = ("strength", "endurance", "agility", "mental")

# Far past a god's 50, and low enough for a bonus to cancel what it gives.
Score = Annotated[int, Field(ge=0, le=1000)]
Levels = Annotated[int, Field(ge=1, le=MAX_COUNT)]


class EnemyAttack(Ordered):
    name: Name = ""
    type: AttackTypeKey = "normal"
    damage: Amount = 20
    accuracy: Number = Field(5, description="A magical attack's DC is 10 more.")
    tp: Annotated[int, Field(ge=1, le=8)] = 2
    at_range: bool = Field(True, description="For a magical attack.")
    element: Key | None = picked_from("elements")
    area: bool | None = Field(None, description="It bursts over the target's space.")
    heals: bool | None = Field(None, description="It restores its damage to an ally.")
    counter: bool | None = Field(None, description="It is a Defender move, made only after a miss.")
    grabs: bool | None = Field(None, description="A hit seizes the target, after a Strength check.")
    throws: bool | None = Field(None, description="It only follows a grab, takes no TP and can't miss.")
    charges: bool | None = Field(None, description="Twice the TP doubles it, and three times the TP quadruples it.")
    knockback: Levels | None = Field(None, description="In spaces, on top of a smash's 1.")
    status: Key | None = picked_from(
        "status_effects", description="A good one goes to its user, to whom it heals, or to allies in its area."
    )
    status_levels: Levels | None = None
    status_stat: StatKey | None = Field(None, description="For a Stat Buff or Stat Debuff.")
    status_element: Key | None = picked_from("elements", description="For an elemental status, if not the attack's.")
    save: Literal["agility", "mental", "endurance"] | None = Field(None, description="Against the status.")
    morphs: bool | None = Field(None, description="Its status and effect change the target's form.")
    effect: Name = Field("", description="Anything else that it does. Each hit asks you what comes of it.")

    # Ruling: throw-attacks-tp.
    @property
    def is_a_grab(self) -> bool:
        return bool(self.grabs and not self.throws)

    def in_words(self, ruleset: SystopiaRules, area_dc: int) -> str:
        kind = ruleset.catalog.attack_types[self.type]
        cost = ruleset.catalog.grades["alpha"].sp * (2 if kind.spell else 1)
        sp = f", {cost} SP" if kind.family == "special" else ""
        reach = " at range" if self.type == "ranged" or (kind.spell and self.at_range) else ""
        aim = f"DC {number(10 + self.accuracy)}" if self.type == "magical" else f"{signed(self.accuracy)} to hit"
        damage = " ".join(filter(None, (number(self.damage), self.element, "healing" if self.heals else "damage")))
        aim, tp = ("a throw after a grab", 0) if self.throws else (aim, self.tp)
        extras = (
            self.area and f"an area (DC {number(area_dc)})",
            self.counter and "a counter",
            self.is_a_grab and "a grab",
            self.charges and "can be charged",
            self.knockback and f"knocks back {counted(self.knockback, 'space')}",
            self._status_in_words(ruleset),
            self.morphs and "morphing",
        )
        more = "".join(f", {words}" for words in extras if words)
        return f"{damage}{reach}, {aim}, {tp} TP{sp}{more}. {self.effect}".strip()

    def _status_in_words(self, ruleset: SystopiaRules) -> str:
        status = ruleset.catalog.status_effects.get(self.status or "")
        if status is None:
            return ""
        choices = {
            "stat": self.status_stat or "strength",
            "element": self.status_element or self.element or "no effect without an element",
        }
        save = f"DC {number(10 + self.accuracy)} {self.save} save" if self.save and not status.positive else None
        details = ", ".join(filter(None, (choices.get(status.choice or ""), save)))
        return times(status.name, self.status_levels or 1) + (f" ({details})" if details else "")

    def design(self, key: str, ruleset: SystopiaRules) -> Document:
        """Make the attack of a character, whose weapon has the id `key`."""
        status = ruleset.catalog.status_effects.get(self.status or "")
        benefits = {
            "fast-attack": 0 if self.throws else ruleset.catalog.attack_types[self.type].tp - self.tp,
            "ranged": self.type == "magical" and self.at_range,
            "area-effect": self.area,
            "healing": self.heals,
            "defender": self.counter,
            "grab": self.is_a_grab,
            "throw-attack": self.throws,
            "charge": self.charges,
            "high-knockback": self.knockback,
            "status-effect": status and (self.status_levels or 1),
        }
        design = self.model_dump(include={"name", "type", "element", "order"}, exclude_none=True) | {
            "description": self.effect,
            "weapon": key,
            "benefits": {key: int(count) for key, count in benefits.items() if count},
        }
        if status:
            effect = {"effect": status.key, "levels": self.status_levels or 1}
            element = self.status_element or self.element
            effect |= {"stat": self.status_stat or "strength"} | ({"element": element} if element else {})
            design["status"] = {
                "effects": {"e": effect},
                "target": "ally" if self.heals else "enemy",
                "also_self": status.positive and not (self.heals or self.area),
                "save": self.save or "none",
            }
        return design


class Resistance(Ordered):
    element: Key | None = picked_from("elements")
    percent: Number = 50


class EnemyAbility(Ordered):
    ability: Key | None = picked_from("abilities")
    tier: Annotated[int, Field(ge=1, le=TIERS)] = 1
    element: Key | None = picked_from("elements", description="For Elemental Aura or Elemental Alignment.")
    weakness: Key | None = picked_from("elements", description="For Elemental Alignment.")
    stat: StatKey | None = Field(None, description="For Enhanced Check.")
    status: Key | None = picked_from("status_effects", description="For Thick Skinned.")


class EnemyItem(Ordered):
    item: Key | None = picked_from("items")
    quantity: Levels = 1


class SystopiaBlock(StatBlock):
    level: Annotated[int, Field(ge=1, le=MAX_ENEMY_LEVEL)] = 30
    hp: Annotated[int, Field(ge=1, le=MAX_NUMBER)] = 300
    sp: Amount = 50
    evasion: Amount = 12
    defense: Amount = 0
    initiative: Amount = 14
    strength: Score = 14
    endurance: Score = 14
    agility: Score = 14
    mental: Score = 14
    attacks: Keyed[EnemyAttack] = {}
    resistances: Keyed[Resistance] = {}
    abilities: Keyed[EnemyAbility] | None = None
    items: Keyed[EnemyItem] | None = None
    spikes: Amount | None = Field(None, description="The damage to whoever hits it at close range.")
    footing: Footing | None = Field(None, description="For Multi-Hitter. It is on the ground unless you say.")
    cover: Cover | None = Field(None, description="Attacks on it are at −4, unless Sharp Eyes sees through this.")

    def profile(self, ruleset: SystopiaRules) -> Profile:
        stats = (f"{key.title()} {number(getattr(self, key))}" for key in STATS)
        resistances = (f"{key} {number(percent)}%" for key, percent in self._resistances.items())
        catalog = ruleset.catalog
        abilities = (
            f"{ability.name} {each.tier}"
            for key, each in self._abilities.items()
            if (ability := catalog.abilities.get(key))
        )
        items = (
            times(item.name, each.quantity)
            for _, each in in_order(self.items or {})
            if (item := catalog.items.get(each.item or ""))
        )
        traits = (f"{key} {value}" for key, value in self._creature.items() if key != "morphing")
        return Profile(
            f"Level {self.level}",
            [given(label, getattr(self, key)) for key, label in VITALS.items()],
            [
                (attack.name or "Attack", attack.in_words(ruleset, self._area_dc(attack)))
                for _, attack in in_order(self.attacks)
            ]
            + labelled([("Resists", resistances), ("Abilities", abilities), ("Items", items)])
            + labelled([("Has", traits), ("Stats", stats)]),
        )

    def character(self, ruleset: SystopiaRules) -> Document:
        """Make a plain character, with a super bonus and weapons that make up the difference."""
        build: Document = {
            "exp": exp_for(self.level),
            "stats": {key: getattr(self, key) for key in STATS},
            "resistances": self._resistances,
            "attacks": {key: attack.design(key, ruleset) for key, attack in self.attacks.items()},
            "abilities": {key: each.tier for key, each in self._abilities.items()},
            "ability_choices": {
                key: each.model_dump(exclude={"ability", "tier", "order"}, exclude_none=True)
                for key, each in self._abilities.items()
            },
        } | ({"creature": self._creature} if self._creature else {})
        plain = evaluate(parse(SystopiaCharacter, {"build": build}), self.own_rules(ruleset))
        extra = {key: within_limits(getattr(self, key) - plain[key]) for key in VITALS}
        gear: Document = {}
        for key, attack in self.attacks.items():
            stats = plain.attacks[key].stats
            accuracy = stats["dc"].value - 10 if "dc" in stats else stats["accuracy"].value
            damage = attack.damage - stats["damage"].value
            if attack.is_a_grab:
                # Grab halves the weapon's bonus with the rest of the damage.
                kind = ruleset.catalog.attack_types[attack.type]
                damage = 2 * attack.damage - kind.damage - (getattr(self, kind.stat) if kind.adds_stat else 0)
            bonuses = {"damage": damage, "accuracy": attack.accuracy - accuracy}
            bonuses = {name: within_limits(bonus) for name, bonus in bonuses.items()}
            # Not equipped, so that an aura treats it as a touch. A hit puts its description to the GM.
            gear[key] = {"name": "Stat block", "kind": "weapon", "bonuses": bonuses, "description": attack.effect}
        for _, each in in_order(self.items or {}):
            if each.item and len(gear) < MAX_ENTRIES:
                gear[unused_key(each.item, gear)] = {"item": each.item, "quantity": each.quantity}
        return {"build": build | {"super_bonuses": {"block": {"name": "Stat block", **extra}}}, "gear": gear}

    def own_rules(self, ruleset: SystopiaRules) -> SystopiaRules:
        return EnemyRules(ruleset.catalog, ruleset.house, ruleset.retired)

    def grown(self, exp_then: int, exp_now: int) -> Self:
        """Gain the levels that the party did. Each gives HP and SP as it would a character, and a point of damage."""
        levels = min(max(level_at(exp_now) - level_at(exp_then), 0), MAX_ENEMY_LEVEL - self.level)

        def risen(value: int, each: int) -> int:
            return min(value + levels * max(each, 0), MAX_NUMBER)

        return self.model_copy(
            update={
                "level": self.level + levels,
                "hp": risen(self.hp, 10 + mod(self.endurance)),
                "sp": risen(self.sp, mod(self.mental)),
                "attacks": {
                    key: attack.model_copy(update={"damage": risen(attack.damage, 1)})
                    for key, attack in self.attacks.items()
                },
            }
        )

    # Ruling: status-and-area-dcs.
    def _area_dc(self, attack: EnemyAttack) -> int:
        """A ranged attack is aimed with Agility, but its blast has the force of Strength."""
        return 10 + attack.accuracy + (mod(self.strength) - mod(self.agility) if attack.type == "ranged" else 0)

    @property
    def _resistances(self) -> dict[str, int]:
        return {each.element: each.percent for _, each in in_order(self.resistances) if each.element}

    @property
    def _abilities(self) -> dict[str, EnemyAbility]:
        return {each.ability: each for _, each in in_order(self.abilities or {}) if each.ability}

    @property
    def _creature(self) -> Document:
        morphing = [key for key, attack in self.attacks.items() if attack.morphs]
        creature = {"spikes": self.spikes, "footing": self.footing, "cover": self.cover}
        creature_and_attacks = {**creature, "morphing": {str(place): key for place, key in enumerate(morphing, 1)}}
        return {key: value for key, value in creature_and_attacks.items() if value}
