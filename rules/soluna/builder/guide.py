"""What the Soluna builder asks beyond the sheet: the level-ups still to make, and the two helpers."""

from dataclasses import replace
from functools import cached_property

from rules.documents import Document, patch_at, split
from rules.fields import next_order
from rules.game import Guide
from rules.gear import Belonging
from rules.options import Choice, Option, new_id
from rules.soluna.actions.crafting import StartPricedProject, StartProject, Work, works_of
from rules.soluna.actions.prompts import Reader
from rules.soluna.actions.tasks import CheckHelper, first_tasks
from rules.soluna.builder.crafting import Workshop
from rules.soluna.catalog.types import HealthDie, SolunaRules, Task
from rules.soluna.character import Advance, SolunaCharacter
from rules.soluna.combat.checks import Roll, roll_of
from rules.soluna.sheet import abilities, levels, skills
from rules.soluna.sheet.feats import FEATS
from rules.soluna.sheet.hardness import Hardness, hardness_of, usual_size
from rules.soluna.sheet.stats import bonus_key, dice_key
from rules.wording import listed


class SolunaGuide(Guide[SolunaCharacter, SolunaRules]):
    feats = tuple(FEATS)
    mastery, exp_a_use = abilities.MASTERY, abilities.EXP_A_USE
    bonus_key = staticmethod(bonus_key)
    dice_key = staticmethod(dice_key)
    raises_perimeter = staticmethod(levels.raises_perimeter)
    uses_to_master = staticmethod(abilities.uses_to_master)

    def options(self, path: str) -> list[Option] | None:
        match split(path):
            case ("advances", level, "perimeter") if level in map(str, filter(self.raises_perimeter, self.advances)):
                return self.perimeter_options(int(level))
            case ("gear",):
                gear = super().options(path) or []
                return [replace(option, cost=f"{option.cost} by default") if option.cost else option for option in gear]
        return super().options(path)

    def check_helper(self, prompt: Reader) -> CheckHelper:
        return CheckHelper(prompt, self.sheet, self.ruleset)

    def workshop(self, prompt: Reader) -> Workshop:
        return Workshop(prompt, self.sheet, self.ruleset)

    def start_action(self, workshop: Workshop) -> StartProject:
        start = StartProject if workshop.typed_price is None else StartPricedProject
        return start(self.character, self.sheet, self.ruleset)

    @cached_property
    def works(self) -> list[Work]:
        return works_of(self.character, self.sheet, self.ruleset)

    def hardness(self, thing: Belonging) -> Hardness | None:
        return hardness_of(thing, self.ruleset.catalog)

    def usual_size(self, thing: Belonging) -> str:
        size = self.ruleset.catalog.sizes.get(usual_size(thing))
        return f"Usual: {size.name}" if size else "None"

    @cached_property
    def first_tasks(self) -> dict[str, Task]:
        return first_tasks(self.ruleset)

    def roll(self, key: str) -> Roll:
        return roll_of(self.sheet, key)

    @cached_property
    def advances(self) -> dict[int, Advance]:
        return levels.advances_to(self.sheet["level"], self.character.build)

    @cached_property
    def perimeter_levels(self) -> list[int]:
        """Those that raise a perimeter, and any other that wrongly has one, so that it can be cleared."""
        chosen = {int(level) for level, advance in self.character.build.advances.items() if advance.perimeter}
        return [level for level in range(1, self.sheet["level"] + 1) if self.raises_perimeter(level) or level in chosen]

    @property
    def unrolled(self) -> list[int]:
        return levels.unrolled_levels(self.sheet["level"], self.character.build)

    @property
    def next_level_up(self) -> int | None:
        """The lowest level with a roll or a choice still to make."""
        for level, advance in self.advances.items():
            if advance.health is None or (self.raises_perimeter(level) and advance.perimeter is None):
                return level
        return None

    @property
    def next_level_brings(self) -> str:
        level = self.sheet["level"] + 1
        gains = {
            "a health roll": True,
            "a skill point": level % skills.POINT_EVERY == 0,
            "a die in one perimeter": self.raises_perimeter(level),
        }
        return listed([gain for gain, applies in gains.items() if applies])

    @cached_property
    def known_die(self) -> HealthDie | None:
        return levels.racial_die(self.character.build, self.ruleset.catalog)

    @property
    def health_die(self) -> int | None:
        return levels.die_to_roll(self.character.build, self.ruleset.catalog)

    @cached_property
    def aligned_skills(self) -> list[str]:
        alignment = self.ruleset.catalog.alignments.get(self.character.build.alignment or "")
        return [skill.key for skill in skills.aligned_skills(alignment, self.ruleset.catalog)] if alignment else []

    @cached_property
    def targets(self) -> list[Choice]:
        return [Choice(key, entry.name) for key, entry in self.ruleset.catalog.rollable.items()]

    def level_patch(self, level: int) -> Document | None:
        """Progress toward the next level is kept."""
        exp = levels.exp_for(level) + max(self.character.build.exp, 0) % levels.EXP_A_LEVEL
        return {"build": {"exp": exp}} if 1 <= level <= levels.MAX_LEVEL else None

    def perimeter_options(self, level: int) -> list[Option]:
        options = []
        for key, perimeter in self.ruleset.catalog.perimeters.items():
            patch = patch_at(("build", "advances", str(level), "perimeter"), key)
            without = self.sheet[dice_key(key)] - (self.advances[level].perimeter == key)
            options.append(Option(key, perimeter.name, patch, effects=[f"{without}d6 → {without + 1}d6"]))
        return options

    def new_entry(self, field: str) -> Document:
        """A blank modifier or ability."""
        return patch_at(("build", field, new_id(), "order"), next_order(getattr(self.character.build, field)))
