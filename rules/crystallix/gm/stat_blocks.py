"""Crystallix enemies and vehicles, by their final numbers."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.crystallix.combat.vehicles import HULLS, VEHICLE_SCALE, Size, to_scale
from rules.crystallix.house_rules import CrystallixRules, Scale
from rules.crystallix.sheet.attack_rules import MOST_IN_FULL
from rules.crystallix.sheet.attacks import LONG_RANGE_PENALTY
from rules.crystallix.sheet.stats import LABELS, MOST_RAW, PARRY_POINTS
from rules.documents import Document
from rules.fields import MAX_COUNT, MAX_NUMBER, Amount, Key, Keyed, Model, Name, Ordered, in_order, unused_key
from rules.sheet import Stat
from rules.stat_blocks import Profile, StatBlock, given, kept_up, labelled, within_limits
from rules.wording import counted, number

FIGURES = ("hp", "agi", "actions", "dodge", "block_points", "parry_points", "magic")

Few = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Upgrades = Annotated[int, Field(ge=0, le=3)]


class EnemyAttack(Ordered):
    name: Name = ""
    damage: Amount = 40
    accuracy: Amount = 40
    range: Literal["close", "long"] = "close"
    effect: Name = Field("", description="Anything else that it does, for the GM to apply.")

    def in_words(self) -> str:
        return (
            f"{number(self.damage)} damage, {number(self.accuracy)} accuracy, {self.range} range. {self.effect}".strip()
        )


class CrystallixBlock(StatBlock):
    exp: Amount = Field(300, title="As strong as (EXP)")
    hp: Amount = 400
    agi: Few = 5
    actions: Few = 2
    dodge: Amount = 10
    block_points: Few = 1
    parry_points: Few = 0
    magic: Amount = Field(0, description="Resists opposed spells.")
    initiative: Annotated[int, Field(ge=1, le=MOST_RAW)] = Field(30, title="Initiative die")
    attacks: Annotated[dict[Key, EnemyAttack], Field(max_length=MOST_IN_FULL)] = {}

    def profile(self, ruleset: CrystallixRules) -> Profile:
        attacks = [(attack.name or "Attack", attack.in_words()) for _, attack in in_order(self.attacks)]
        return Profile(f"{number(self.exp)} EXP", [given(LABELS[key], getattr(self, key)) for key in FIGURES], attacks)

    def character(self, ruleset: CrystallixRules) -> Document:
        """Each attack is a normal with no share of Magic left in it, and a weapon that supplies its numbers."""
        attacks, gear = {}, {}
        for key, attack in self.attacks.items():
            penalty = LONG_RANGE_PENALTY if attack.range == "long" else 0
            bonuses = {"damage": attack.damage + penalty - self.magic, "accuracy": attack.accuracy + penalty}
            gear[key] = {
                "name": attack.name or "Attack",
                "description": attack.effect,
                "kind": "weapon",
                "equipped": True,
                "bonuses": {name: within_limits(bonus) for name, bonus in bonuses.items()},
                # They carry whatever the penalty pushes past the limit on a number.
                "upgrades": {name: bonus - within_limits(bonus) for name, bonus in bonuses.items()},
            }
            own = attack.model_dump(include={"range", "order"})
            attacks[key] = own | {
                "name": gear[key]["name"],
                "description": attack.effect,
                "damage_share": 100,
                "weapons": [key],
            }
        react = next(raw for raw in range(25 * MAX_COUNT + 1) if PARRY_POINTS.at(raw) == self.parry_points)
        stats = {"agility": self.initiative, "react": react}
        return {"build": {"exp": self.exp, "stats": stats, "attacks": attacks}, "gear": gear}

    def own_rules(self, ruleset: CrystallixRules) -> CrystallixRules:
        """Its numbers take the place of the table's formulas and caps."""
        fixed = {key: Scale(base=getattr(self, key), rate="0") for key in FIGURES if key != "parry_points"}
        return replace(ruleset, house=ruleset.house.model_copy(update=fixed | {"tech": Scale()}))

    def grown(self, exp_then: int, exp_now: int) -> Self:
        """HP, Magic and attacks grow in proportion to the party's EXP."""

        def risen(model: Model, *keys: str) -> dict[str, int]:
            return {key: kept_up(getattr(model, key), exp_then, exp_now, MAX_NUMBER) for key in keys}

        attacks = {key: each.model_copy(update=risen(each, "damage", "accuracy")) for key, each in self.attacks.items()}
        return self.model_copy(update={**risen(self, "exp", "hp", "magic"), "attacks": attacks})


class Capacity(Model):
    value: Amount = 0
    upgrades: Upgrades = Field(0, description="Three at most. The GM says what each costs and adds.")


class Rating(Model):
    value: Annotated[int, Field(ge=0, le=MOST_RAW)] = 0
    upgrades: Upgrades = 0


class ShieldLayer(Ordered):
    value: Amount = 100
    upgrades: Upgrades = 0


class VehicleWeapon(Ordered):
    name: Name = ""
    damage: Amount = 40
    accuracy: Amount = 40
    range: Literal["close", "medium", "far", "out"] = "medium"
    energy: Amount = Field(0, title="Energy a shot")
    upgrades: Upgrades = 0


# Book: Vehicles.
# Ruling: vehicles-in-a-battle.
class Vehicle(StatBlock):
    """Its numbers are on the vehicle scale. On foot, its HP and shields count ten times."""

    noun = "Vehicle"

    size: Size = Field(
        "small", description="On foot, a large one deals ten times its damage at a tenth of its accuracy."
    )
    hp: Capacity = Capacity(value=500)
    energy: Capacity = Capacity()
    evasion: Rating = Rating(value=20)
    will: Rating = Rating(value=50)
    shields: Keyed[ShieldLayer] = Field({}, title="Shield layers")
    weapons: Annotated[dict[Key, VehicleWeapon], Field(max_length=MOST_IN_FULL)] = {}

    def profile(self, ruleset: CrystallixRules) -> Profile:
        rated: dict[str, Capacity | Rating] = {
            "HP": self.hp,
            "Energy": self.energy,
            "Evasion": self.evasion,
            "Will": self.will,
        }
        on_foot = Stat("HP on foot").add("HP", self.hp.value).add("Shields", self._shielding)
        on_foot.become(f"× {VEHICLE_SCALE}, the vehicle scale", on_foot.value * VEHICLE_SCALE)
        upgraded = (f"{label} {each.upgrades} of 3" for label, each in rated.items() if each.upgrades)
        layers = (number(layer.value) for _, layer in in_order(self.shields))
        return Profile(
            f"{self.size.title()} vehicle",
            [*(given(label, each.value) for label, each in rated.items()), on_foot],
            [(weapon.name or "Weapon", self._in_words(weapon)) for _, weapon in in_order(self.weapons)]
            + labelled([("Shields", layers), ("Upgrades", upgraded)]),
        )

    def character(self, ruleset: CrystallixRules) -> Document:
        document = self._on_foot.character(ruleset)
        hull = {"name": f"{self.size.title()} vehicle", "kind": HULLS[self.size]}
        return document | {"gear": document["gear"] | {unused_key("hull", self.weapons): hull}}

    def own_rules(self, ruleset: CrystallixRules) -> CrystallixRules:
        return self._on_foot.own_rules(ruleset)

    @property
    def _shielding(self) -> int:
        return sum(layer.value for layer in self.shields.values())

    @property
    def _on_foot(self) -> CrystallixBlock:
        """Its weapons keep their own numbers, which are put to scale for each target."""
        return CrystallixBlock(
            exp=0,
            hp=within_limits((self.hp.value + self._shielding) * VEHICLE_SCALE),
            dodge=self.evasion.value,
            block_points=0,
            initiative=max(self.will.value, 1),
            attacks={key: _as_attack(weapon) for key, weapon in self.weapons.items()},
        )

    def _in_words(self, weapon: VehicleWeapon) -> str:
        words = [f"{number(weapon.damage)} damage", f"{number(weapon.accuracy)} accuracy", f"{weapon.range} range"]
        if weapon.energy:
            words.append(f"{number(weapon.energy)} energy")
        if weapon.upgrades:
            words.append(counted(weapon.upgrades, "upgrade"))
        damage, accuracy = to_scale(weapon.damage, weapon.accuracy, self.size, at_vehicle=False)
        return f"{', '.join(words)}. On foot: {number(damage)} damage, {number(accuracy)} accuracy."


def _as_attack(weapon: VehicleWeapon) -> EnemyAttack:
    """Even close range, for a vehicle, spans a battle on foot."""
    effect = f"It takes {number(weapon.energy)} energy." if weapon.energy else ""
    own = weapon.model_dump(include={"order", "damage", "accuracy"})
    return EnemyAttack(name=weapon.name or "Weapon", range="long", effect=effect, **own)
