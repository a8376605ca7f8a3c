"""Crystallix enemies and vehicles, by their final numbers."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.controls import picked_from
from rules.crystallix.catalog.elements import ELEMENTS, Element
from rules.crystallix.character import Nature
from rules.crystallix.combat.vehicles import HULLS, VEHICLE_SCALE, Size, to_scale
from rules.crystallix.house_rules import CrystallixRules, Scale
from rules.crystallix.sheet.attack_rules import MOST_IN_FULL
from rules.crystallix.sheet.attacks import LONG_RANGE_PENALTY
from rules.crystallix.sheet.stats import LABELS, MOST_RAW, PARRY_POINTS
from rules.documents import Document
from rules.fields import MAX_COUNT, MAX_NUMBER, Amount, Key, Keyed, Model, Name, Ordered, in_order, unused_key
from rules.sheet import Stat
from rules.stat_blocks import Profile, StatBlock, given, kept_up, labelled, within_limits
from rules.wording import counted, number, spaced, times

FIGURES = ("hp", "agi", "actions", "dodge", "block_points", "parry_points", "magic")

Few = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Upgrades = Annotated[int, Field(ge=0, le=3)]


class AttackModule(Ordered):
    module: Key = picked_from("modules", "status-stun")
    copies: Annotated[int, Field(ge=1, le=MAX_COUNT)] = 1


class EnemyAttack(Ordered):
    name: Name = ""
    damage: Amount = 40
    accuracy: Amount = 40
    range: Literal["close", "long"] = "close"
    element: Element | None = None
    modules: Keyed[AttackModule] | None = Field(
        None, description="They make it a special, at 1 AGI each and 1 for long range."
    )
    effect: Name = Field("", description="Anything else that it does. The GM is asked about it on a hit.")

    def in_words(self, ruleset: CrystallixRules) -> str:
        known = ruleset.catalog.modules
        words = [
            f"{number(self.damage)} {f'{self.element} ' if self.element else ''}damage",
            f"{number(self.accuracy)} accuracy",
        ]
        words += [
            f"{self.range} range",
            *(times(known[key].name, copies) for key, copies in self.copies(ruleset).items()),
        ]
        return f"{', '.join(words)}. {self.effect}".strip()

    def copies(self, ruleset: CrystallixRules) -> dict[str, int]:
        known, copies = ruleset.catalog.modules, {}  # type: ignore[var-annotated]
        for _, each in in_order(self.modules or {}):
            if each.module in known:
                copies[each.module] = min(copies.get(each.module, 0) + each.copies, known[each.module].most)
        return copies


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
    nature: Nature | None = None
    attacks: Annotated[dict[Key, EnemyAttack], Field(max_length=MOST_IN_FULL)] = {}

    def profile(self, ruleset: CrystallixRules) -> Profile:
        attacks = [(attack.name or "Attack", attack.in_words(ruleset)) for _, attack in in_order(self.attacks)]
        figures = [given(LABELS[key], getattr(self, key)) for key in FIGURES]
        return Profile(f"{number(self.exp)} EXP", figures, attacks + _nature_lines(self.nature))

    def character(self, ruleset: CrystallixRules) -> Document:
        """Each attack puts all of Magic into damage, and has a weapon that makes up the rest of its numbers."""
        attacks, gear = {}, {}
        for key, attack in self.attacks.items():
            modules = attack.copies(ruleset)
            penalty = LONG_RANGE_PENALTY if attack.range == "long" and not modules else 0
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
            own = attack.model_dump(include={"range", "order", "element"}, exclude_none=True)
            if modules:
                own |= {"type": "special", "modules": modules | ({"range": 1} if attack.range == "long" else {})}
                # Techno, Disruption and Still go by whether an attack is technology.
                families = {ruleset.catalog.modules[each].family for each in modules}
                if "tech" in families:
                    own["source"] = "magitek" if "magic" in families else "tech"
            attacks[key] = own | {
                "name": gear[key]["name"],
                "description": attack.effect,
                "damage_share": 100,
                "weapons": [key],
            }
        react = next(raw for raw in range(25 * MAX_COUNT + 1) if PARRY_POINTS.at(raw) == self.parry_points)
        stats = {"agility": self.initiative, "react": react}
        nature = {"nature": self.nature.document()} if self.nature else {}
        return {"build": {"exp": self.exp, "stats": stats, "attacks": attacks, **nature}, "gear": gear}

    def own_rules(self, ruleset: CrystallixRules) -> CrystallixRules:
        """Its numbers take the place of the table's formulas and caps."""
        fixed = {key: Scale(base=getattr(self, key), rate="0") for key in FIGURES if key != "parry_points"}
        # Its Magic stands in for Tech and Magitek, which an attack with a tech module goes by.
        tech = fixed["magic"] if any(attack.modules for attack in self.attacks.values()) else Scale()
        unused = {"stagger": None, "uncanny_dodge": None}
        house = {**fixed, **unused, "tech": tech, "magitek": tech}
        return replace(ruleset, house=ruleset.house.model_copy(update=house))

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
    energy: Amount = Field(0, title="Energy a shot", description="It counts if the vehicle has any Energy.")
    element: Element | None = None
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
    nature: Nature | None = Field(None, description="It is a military machine, unless this says otherwise.")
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
            + labelled([("Shields", layers), ("Upgrades", upgraded)])
            + _nature_lines(self.nature),
        )

    def character(self, ruleset: CrystallixRules) -> Document:
        document = self._on_foot.character(ruleset)
        hull = {"name": f"{self.size.title()} vehicle", "kind": HULLS[self.size]}
        gear = document["gear"] | {unused_key("hull", self.weapons): hull | {"energy": self.energy.value or None}}
        for key, weapon in self.weapons.items():
            gear[key] |= {"energy": weapon.energy or None}
        return document | {"gear": gear}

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
            nature=self.nature,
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
    own = weapon.model_dump(include={"order", "damage", "accuracy", "element"})
    return EnemyAttack(name=weapon.name or "Weapon", range="long", **own)


def _nature_lines(nature: Nature | None) -> list[tuple[str, str]]:
    if nature is None:
        return []
    kinds = (nature.size, nature.alignment, nature.machine and f"{nature.machine} machine", nature.boss and "boss")
    affinities = (f"{spaced(how)} to {element}" for element in ELEMENTS if (how := nature.affinity(element)))
    return labelled([("Nature", (each for each in kinds if each)), ("Elements", affinities)])
