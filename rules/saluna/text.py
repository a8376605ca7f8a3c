"""What Saluna's players call things on their sheets."""

from collections.abc import Callable, Mapping

from rules.advancement import MASTERY, exp_for
from rules.documents import Document
from rules.saluna.catalog.modifiers import PERIMETERS
from rules.saluna.sheet.levels import HEALTH_DIE, perimeter_choices, rolls_health
from rules.sheet import Sheet
from rules.text.advances import share_raises, share_rolls
from rules.text.form import LEVELS, Hint, TextForm
from rules.text.kinds import Mastery


class SalunaText(TextForm):
    money = "Credits"
    groups = "perimeters, parameters"
    totals = {
        "health": "hp, hit points, max hp",
        "casting_range": "cast range",
        "equipment_slots": "slots, equipment slot, equip slots",
        "power": "pow, pwr",
        "toughness": "tough, tgh, tou",
        "mind": "mnd",
        "speed": "spd",
    }
    hints = {
        "build.race": Hint(names=("races",), bare=True),
        "build.job": Hint(also="class, job class", names=("jobs",), bare=True),
        "build.human_bonus": Hint("Human bonus"),
        "build.breath": Hint(also="elemental breath"),
        "build.traits": Hint("Extra traits", "traits", ("traits",)),
        "build.advances": Hint(also="level ups, levels", names=(LEVELS,)),
        "build.advances.health": Hint(also="health, hp"),
        "build.advances.perimeter": Hint("Raised", "perimeter, +1", bare=True),
        "build.abilities": Hint(
            also="ability, skills, equipped abilities",
            names=("abilities",),
            bare=True,
            headings={"mastered, mastered abilities": {"exp": MASTERY}},
        ),
        "build.abilities.exp": Hint(spellings={"mastered": MASTERY}, bare=True, kind=Mastery(MASTERY)),
        "build.abilities.equipped": Hint(spellings={"set aside": False}),
        "build.abilities.element": Hint(names=("elements",), bare=True),
        "gear.two_handed": Hint(also="two handed"),
        "gear.family": Hint(names=("weapon_families",)),
        "play.health": Hint(also="current hp"),
    }

    def exp_for(self, level: int) -> int:
        return exp_for(level)

    def infer(self, build: Document, stated: Mapping[str, int], evaluate: Callable[[], Sheet]) -> list[str]:
        """The book's sheet has the perimeters, but not the level at which each rose."""
        if "advances" in build:
            return []
        sheet = evaluate()
        levels = range(2, sheet["level"] + 1)
        missing: dict[str, int] = {key: stated[key] - sheet[key] for key in PERIMETERS if key in stated}
        assumed = share_raises(build, {level: perimeter_choices(level) for level in levels}, missing)
        race = self.ruleset.catalog.races.get(build.get("race", ""))
        spare = [key for key, short in missing.items() if short == 1 and (key != "health" or sheet["level"] == 1)]
        if race and race.choice == "human_bonus" and "human_bonus" not in build and spare:
            build["human_bonus"] = spare[0]
            assumed.append(f"Assumed from the perimeters: the {race.name}'s +1 is in {sheet.stats[spare[0]].label}")
        return assumed + share_rolls(build, list(filter(rolls_health, levels)), missing.get("health", 0), HEALTH_DIE)
