"""A Systopia enemy, by its final numbers."""

from typing import Annotated, Self

from pydantic import Field

from rules.controls import picked_from
from rules.documents import Document
from rules.fields import MAX_NUMBER, Amount, Key, Keyed, Name, Number, Ordered, in_order
from rules.stat_blocks import Profile, StatBlock, given, labelled, within_limits
from rules.systopia.catalog.modifiers import AttackTypeKey
from rules.systopia.character import SystopiaCharacter
from rules.systopia.house_rules import EnemyRules, SystopiaRules
from rules.systopia.sheet.evaluation import evaluate
from rules.systopia.sheet.levels import MAX_ENEMY_LEVEL, exp_for, level_at
from rules.systopia.sheet.stats import mod
from rules.validation import parse
from rules.wording import number, signed

VITALS = {"hp": "HP", "sp": "SP", "evasion": "Evasion", "defense": "Defense", "initiative": "Initiative"}
STATS = ("strength", "endurance", "agility", "mental")

# Far past a god's 50, and low enough for a bonus to cancel what it gives.
Score = Annotated[int, Field(ge=0, le=1000)]


class EnemyAttack(Ordered):
    name: Name = ""
    type: AttackTypeKey = "normal"
    damage: Amount = 20
    accuracy: Number = Field(5, description="A magical attack's DC is 10 more.")
    tp: Annotated[int, Field(ge=1, le=8)] = 2
    at_range: bool = Field(True, description="For a magical attack.")
    element: Key | None = picked_from("elements")
    effect: Name = Field("", description="Anything else that it does, for the GM to apply.")

    def in_words(self, ruleset: SystopiaRules) -> str:
        kind = ruleset.catalog.attack_types[self.type]
        cost = ruleset.catalog.grades["alpha"].sp * (2 if kind.spell else 1)
        sp = f", {cost} SP" if kind.family == "special" else ""
        reach = " at range" if self.type == "ranged" or (kind.spell and self.at_range) else ""
        aim = f"DC {number(10 + self.accuracy)}" if self.type == "magical" else f"{signed(self.accuracy)} to hit"
        damage = " ".join(filter(None, (number(self.damage), self.element, "damage")))
        return f"{damage}{reach}, {aim}, {self.tp} TP{sp}. {self.effect}".strip()


class Resistance(Ordered):
    element: Key | None = picked_from("elements")
    percent: Number = 50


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

    def profile(self, ruleset: SystopiaRules) -> Profile:
        stats = (f"{key.title()} {number(getattr(self, key))}" for key in STATS)
        resistances = (f"{key} {number(percent)}%" for key, percent in self._resistances.items())
        return Profile(
            f"Level {self.level}",
            [given(label, getattr(self, key)) for key, label in VITALS.items()],
            [(attack.name or "Attack", attack.in_words(ruleset)) for _, attack in in_order(self.attacks)]
            + labelled([("Resists", resistances), ("Stats", stats)]),
        )

    def character(self, ruleset: SystopiaRules) -> Document:
        """Make a plain character, with a super bonus and weapons that make up the difference."""
        build: Document = {
            "exp": exp_for(self.level),
            "stats": {key: getattr(self, key) for key in STATS},
            "resistances": self._resistances,
            "attacks": {key: self._designed(key, attack, ruleset) for key, attack in self.attacks.items()},
        }
        plain = evaluate(parse(SystopiaCharacter, {"build": build}), self.own_rules(ruleset))
        extra = {key: within_limits(getattr(self, key) - plain[key]) for key in VITALS}
        gear = {}
        for key, attack in self.attacks.items():
            stats = plain.attacks[key].stats
            accuracy = stats["dc"].value - 10 if "dc" in stats else stats["accuracy"].value
            bonuses = {"damage": attack.damage - stats["damage"].value, "accuracy": attack.accuracy - accuracy}
            bonuses = {name: within_limits(bonus) for name, bonus in bonuses.items()}
            # Not equipped, so that an aura treats it as a touch. A hit reports its description.
            gear[key] = {"name": "Stat block", "kind": "weapon", "bonuses": bonuses, "description": attack.effect}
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

    @property
    def _resistances(self) -> dict[str, int]:
        return {each.element: each.percent for _, each in in_order(self.resistances) if each.element}

    def _designed(self, key: str, attack: EnemyAttack, ruleset: SystopiaRules) -> Document:
        faster = ruleset.catalog.attack_types[attack.type].tp - attack.tp
        benefits = {"fast-attack": faster, "ranged": int(attack.type == "magical" and attack.at_range)}
        own = attack.model_dump(include={"name", "type", "element", "order"}, exclude_none=True)
        return own | {
            "description": attack.effect,
            "weapon": key,
            "benefits": {key: count for key, count in benefits.items() if count},
        }
