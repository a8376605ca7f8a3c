"""What Soluna's players call things on their sheets."""

from collections.abc import Callable, Mapping

from rules.advancement import MASTERY, exp_for
from rules.documents import Document
from rules.sheet import Sheet
from rules.soluna.character import Origin
from rules.soluna.sheet.levels import MOST_SIDES, raises_perimeter
from rules.soluna.sheet.stats import dice_key
from rules.text.advances import share_raises, share_rolls
from rules.text.form import LEVELS, Hint, TextForm
from rules.text.kinds import Mastery

ROLLED = ("perimeters", "skills")


class SolunaText(TextForm):
    groups = "perimeters, parameters"
    totals = {
        "health": "hp, hit points, max hp",
        "strength_dice": "str",
        "toughness_dice": "tough, tgh, tou",
        "mind_dice": "mnd",
        "dexterity_dice": "dex",
    }
    hints = {
        **{f"build.origin.{key}": Hint(always=True) for key in Origin.model_fields},
        "build.alignment": Hint(also="class", names=("alignments",), bare=True),
        "build.health_die": Hint(also="hit die, hp die"),
        "build.advances": Hint(also="level ups, levels", names=(LEVELS,)),
        "build.advances.health": Hint(also="health, hp"),
        "build.advances.perimeter": Hint("Raised", "perimeter, +1", ("perimeters",), bare=True),
        "build.skills": Hint(also="skill", names=("skills",), bare=True, gives="{}_dice"),
        "build.modifiers.target": Hint(names=ROLLED),
        "build.abilities": Hint(also="ability", headings={"mastered, mastered abilities": {"exp": MASTERY}}),
        "build.abilities.exp": Hint(
            also="exp, xp, mastery", spellings={"mastered": MASTERY}, bare=True, kind=Mastery(MASTERY)
        ),
        "build.abilities.rolls": Hint(names=ROLLED),
        "build.size": Hint(names=("sizes",)),
        "gear.augments": Hint(names=("augments",)),
        "gear.inflicts": Hint(names=("statuses",)),
        "gear.size": Hint(names=("sizes",), bare=True),
        "play.health": Hint(also="current hp"),
        "play.projects.augments": Hint(names=("augments",)),
        "play.projects.tools": Hint(names=("tools",)),
    }

    def exp_for(self, level: int) -> int:
        return exp_for(level)

    def bonus_of(self, key: str) -> str | None:
        return key.removesuffix("dice") + "bonus" if key.endswith("_dice") else None

    def infer(self, build: Document, stated: Mapping[str, int], evaluate: Callable[[], Sheet]) -> list[str]:
        """Players write the dice that they roll, not the points, the origin and the advances behind them."""
        sheet, catalog, assumed = evaluate(), self.ruleset.catalog, []
        short = {key: stated[key] - sheet[key] for key in stated if key in sheet.stats}
        for key, skill in catalog.skills.items():
            if key not in build.get("skills", {}) and (points := short.get(dice_key(key), 0)) > 0:
                build.setdefault("skills", {})[key] = points
                assumed.append(f"Skills: {skill.name} {points}, from its {stated[dice_key(key)]}d6")
        if "advances" in build or "origin" in build:
            return assumed
        levels = range(2, sheet["level"] + 1)
        missing = {key: short.get(dice_key(key), 0) for key in catalog.perimeters}
        assumed += share_raises(build, dict.fromkeys(filter(raises_perimeter, levels), tuple(missing)), missing)
        rolls = share_rolls(build, levels, short.get("health", 0), build.get("health_die") or MOST_SIDES)
        missing["health"] = 0 if levels else short.get("health", 0)
        # The pages on races are lost, so whatever levels don't explain is the origin's.
        for key, extra in missing.items():
            if extra:
                start = build.setdefault("origin", {})[key] = getattr(Origin(), key) + extra
                assumed.append(f"Assumed from its total: {Origin.model_fields[key].title} {start}")
        return assumed + rolls
