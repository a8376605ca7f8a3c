"""The options that the builder offers."""

from rules.game import Guide
from rules.options import Option, shortfall
from rules.wording import counted

from .character import Mouse
from .house_rules import PantryRules
from .sheet import HIGHEST_STAT


class PantryGuide(Guide[Mouse, PantryRules]):
    highest_stat = HIGHEST_STAT

    def options(self, path: str) -> list[Option] | None:
        if path != "knacks":
            return super().options(path)
        return [
            Option(
                key,
                knack.name,
                {"build": {"knacks": {key: 1}}},
                knack.description,
                cost=counted(knack.cost, "point"),
                effects=[str(modifier) for modifier in knack.modifiers],
                caution=shortfall(knack.cost, self.sheet.budgets["points"].left),
            )
            for key, knack in self.ruleset.catalog.knacks.items()
            if key not in self.character.build.knacks
        ]
