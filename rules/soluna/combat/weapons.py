"""The ways to attack that someone's gear gives them. The armoury is lost, so the numbers are defaults."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.dice_pools import DicePool
from rules.gear import Belonging, Belongings, equipped
from rules.modifiers import NO_MODIFIERS, Modifiers
from rules.sheet import Sheet, Stat
from rules.soluna.catalog.types import BaseItem
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.gear import augment_source, augments_of, gear_sources, types_of, why_not_fitted
from rules.soluna.sheet.hardness import entry_of, usual_size
from rules.soluna.sheet.stats import FEET_A_SPACE, bonus_key, dice_key

Use = Literal["fists", "melee", "bash", "shot", "throw"]

# Ruling: attacks.
WEAPON_DICE = 1
USUAL_CRITICAL = 2
# Book: Throwing/Catching Items.
UNBALANCED = -4


@dataclass(frozen=True)
class Weapon:
    """One way to attack. A piece of gear may give several, as a rifle with a bayonet does."""

    key: str
    name: str
    use: Use
    dice: Stat
    bonus: Stat
    reach: int = 1
    extra_damage: int = 0
    piece: Belonging | None = None
    modifiers: Modifiers = NO_MODIFIERS
    """Those of the piece itself."""

    @property
    def roll(self) -> DicePool:
        return DicePool(self.dice.value, self.bonus.value)

    @property
    def is_melee(self) -> bool:
        return self.use not in ("shot", "throw")

    @property
    def critical(self) -> int:
        return self.modifiers.value("critical", USUAL_CRITICAL)

    @property
    def fires_bullets(self) -> bool:
        return self.use == "shot" and self.piece is not None and "ballistics" in types_of(self.piece)

    @property
    def shots(self) -> int:
        """Count the shots in a full load, or give 0 for what needs no loading."""
        item = self.piece.item if self.piece and self.use == "shot" else None
        return self.modifiers.value("shots", item.shots) if isinstance(item, BaseItem) else 0

    @property
    def shots_left(self) -> int:
        return max(self.shots - (entry_of(self.piece).shots_fired or 0), 0) if self.piece else 0


def size_of(piece: Belonging, rules: SolunaRules) -> str:
    """Something with no size, such as a salve, counts as the smallest."""
    size = entry_of(piece).size or usual_size(piece)
    return size if size in rules.catalog.sizes else next(iter(rules.catalog.sizes))


# Book: Throwing/Catching Items.
def throwing_spaces(piece: Belonging, sheet: Sheet, own_size: str, rules: SolunaRules) -> int:
    """Work out the base range: half for something of the thrower's size, and a quarter for anything larger."""
    order = list(rules.catalog.sizes)
    larger_by = order.index(size_of(piece, rules)) - order.index(own_size)
    share = 1 if larger_by < 0 else 2 if larger_by == 0 else 4
    return sheet["throwing_range"] // share // FEET_A_SPACE


def weapons_of(gear: Belongings, sheet: Sheet, worn: Modifiers, size: str, rules: SolunaRules) -> Iterator[Weapon]:
    yield Weapon("brawl", "Bare hands", "fists", *_roll(sheet), extra_damage=worn.value("brawler_damage"))
    for piece in equipped(gear, "weapon"):
        yield from _uses_of(piece, _modifiers_of(piece, gear, rules), sheet, size, rules)
    for piece in equipped(gear, "shield"):
        own = Modifiers(gear_sources(piece, rules.catalog))
        yield Weapon(
            f"bash.{piece.id}", f"Bash with {piece.name}", "bash", *_roll(sheet), 1, own.value("damage"), piece, own
        )


def _uses_of(piece: Belonging, own: Modifiers, sheet: Sheet, size: str, rules: SolunaRules) -> Iterator[Weapon]:
    def weapon(key: str, name: str, use: Use, reach: int, *, aimed: bool = True) -> Weapon:
        dice, bonus = _roll(sheet)
        dice.add(piece.name, WEAPON_DICE, "default")
        if aimed:
            own.apply(bonus, "attack")
        if use == "throw" and not own.forbidden_by("throwing_penalty"):
            bonus.add("Not balanced for throwing", UNBALANCED)
        return Weapon(f"{key}.{piece.id}", name, use, dice, bonus, max(reach, 1), own.value("damage"), piece, own)

    feet = entry_of(piece).range
    if "ranged" in types_of(piece):
        usual = piece.item.range if isinstance(piece.item, BaseItem) else 0
        yield weapon("attack", piece.name, "shot", own.value("range", usual if feet is None else feet) // FEET_A_SPACE)
        if own.value("bayonet"):
            yield weapon("bayonet", f"Stab with {piece.name}", "melee", 1, aimed=False)
    else:
        yield weapon("attack", piece.name, "melee", (feet or 0) // FEET_A_SPACE)
    yield weapon("throw", f"Throw {piece.name}", "throw", throwing_spaces(piece, sheet, size, rules), aimed=False)


def _roll(sheet: Sheet) -> tuple[Stat, Stat]:
    dice, bonus = sheet.stats[dice_key("strength")], sheet.stats[bonus_key("strength")]
    return Stat("Dice", unit=dice.unit).include(dice.parts), Stat("Bonus", signed=True).include(bonus.parts)


# Ruling: ranged-weapons-and-accessories.
def _modifiers_of(piece: Belonging, gear: Belongings, rules: SolunaRules) -> Modifiers:
    """Gather a weapon's own, and those that an accessory lends it. No augment counts twice."""
    catalog = rules.catalog
    own = {augment.key for augment, _ in augments_of(piece, catalog)}
    lent = {
        augment.key: augment_source(augment, copies)
        for accessory in equipped(gear, "accessory")
        for augment, copies in augments_of(accessory, catalog)
        if augment.fits and augment.key not in own and not why_not_fitted(augment, types_of(piece), ())
    }
    return Modifiers([*gear_sources(piece, catalog), *lent.values()])
