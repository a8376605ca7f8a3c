"""What a character can do without a roll."""

from typing import NamedTuple

from rules.sheet import Sheet, Stat
from rules.soluna.sheet.stats import dice_key


class Feat(NamedTuple):
    label: str
    base: str
    """The perimeter or skill whose base it is counted from."""
    each: int
    unit: str
    remark: str


FEATS = {
    "throwing_range": Feat("Throwing range", "strength", 5, " ft", "For something smaller than you."),
    "rest_healing": Feat("Rest heals", "toughness", 1, " health", "For 8 unbroken hours. Care doubles it."),
    "breath": Feat("Breath", "toughness", 20, " s", "Each main action uses up 10 seconds more."),
    "stamina": Feat("Stamina", "athletics", 10, " min", "Of running or swimming. After that you are fatigued."),
}


def evaluate_feats(sheet: Sheet) -> None:
    for key, feat in FEATS.items():
        base = sheet.stats[dice_key(feat.base)]
        sheet.stats[key] = Stat(feat.label, unit=feat.unit, remark=feat.remark).add(
            f"{base.label} base {base.value} × {feat.each}",
            base.value * feat.each,
            "default" if base.rests_on_default else "ruling",
        )
