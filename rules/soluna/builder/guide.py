"""What the Soluna builder asks beyond the sheet: the level-ups still to make, and the Checks and Craft tabs."""

from dataclasses import replace
from functools import cached_property

from rules.advancement import MASTERY, level_patch
from rules.dice_pools import DicePool
from rules.documents import Document, patch_at, split
from rules.fields import MAX_COUNT, next_order
from rules.game import Guide
from rules.gear import Belonging
from rules.options import Choice, Option, new_id
from rules.soluna.actions.crafting import StartPricedProject, StartProject
from rules.soluna.actions.prompts import Reader
from rules.soluna.actions.tasks import TaskForm
from rules.soluna.builder.crafting import Workshop
from rules.soluna.catalog.types import Augment, HealthDie, Task
from rules.soluna.character import Advance, SolunaCharacter
from rules.soluna.combat.checks import roll_of
from rules.soluna.combat.crafting import ProjectUnderWay, projects_of
from rules.soluna.combat.fighter import Fighter
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.abilities import EXP_A_USE, uses_to_master
from rules.soluna.sheet.gear import listed_augments, types_of, why_not_fitted
from rules.soluna.sheet.hardness import Hardness, hardness_of, usual_size
from rules.soluna.sheet.levels import advances_to, die_to_roll, racial_die, raises_perimeter, unrolled_levels
from rules.soluna.sheet.skills import POINT_EVERY, aligned_skills
from rules.soluna.sheet.stats import DERIVED_STATS, bonus_key, dice_key, healing_of
from rules.wording import listed


class SolunaGuide(Guide[SolunaCharacter, SolunaRules]):
    derived_stats = (*DERIVED_STATS, "move", "defense")
    nanobot_choices = (Choice("true", "Has them"), Choice("false", "Has none"))
    mastery, exp_a_use = MASTERY, EXP_A_USE
    bonus_key = staticmethod(bonus_key)
    dice_key = staticmethod(dice_key)
    raises_perimeter = staticmethod(raises_perimeter)
    uses_to_master = staticmethod(uses_to_master)

    def options(self, path: str) -> list[Option] | None:
        match split(path):
            case ("advances", level, "perimeter") if level in map(str, filter(self.raises_perimeter, self.advances)):
                return self.perimeter_options(int(level))
            case ("gear",):
                gear = super().options(path) or []
                return [replace(option, cost=f"{option.cost} by default") if option.cost else option for option in gear]
        return super().options(path)

    def task_form(self, read: Reader) -> TaskForm:
        return TaskForm(read, Fighter.made(self.character, self.sheet, self.ruleset))

    def workshop(self, read: Reader) -> Workshop:
        return Workshop(read, self.sheet, self.ruleset)

    def start_action(self, workshop: Workshop) -> StartProject:
        start = StartProject if workshop.typed_price is None else StartPricedProject
        return start(self.character, self.sheet, self.ruleset)

    @cached_property
    def projects(self) -> list[ProjectUnderWay]:
        return projects_of(self.character, self.sheet, self.ruleset)

    def hardness(self, belonging: Belonging) -> Hardness | None:
        return hardness_of(belonging, self.ruleset.catalog)

    def augments_for(self, belonging: Belonging) -> list[Augment]:
        """List the augments that fit a piece, and any other that it has, so that it can be taken off."""
        catalog = self.ruleset.catalog
        has, types = listed_augments(belonging, catalog), types_of(belonging)
        return [each for key, each in catalog.augments.items() if key in has or not why_not_fitted(each, types, ())]

    def augment_patch(self, belonging: Belonging, key: str, by: int) -> Document:
        """Make the patch that adds or takes off a copy. It stores the others too, as a description may hold them."""
        copies = listed_augments(belonging, self.ruleset.catalog)
        return patch_at(("gear", belonging.id, "augments"), copies | {key: min(copies.get(key, 0) + by, MAX_COUNT)})

    def heals(self, belonging: Belonging) -> bool:
        return healing_of(belonging, self.ruleset) is not None

    def copies_of(self, belonging: Belonging, key: str) -> int:
        return listed_augments(belonging, self.ruleset.catalog).get(key, 0)

    @cached_property
    def inflictable(self) -> list[Choice]:
        return [Choice(key, each.name) for key, each in self.ruleset.catalog.statuses.items() if not each.by_the_rules]

    def usual_size(self, belonging: Belonging) -> str:
        size = self.ruleset.catalog.sizes.get(usual_size(belonging))
        return f"Usual: {size.name}" if size else "None"

    @cached_property
    def first_tasks(self) -> dict[str, Task]:
        """Find the task that each skill opens at. Craft has none, as it has the workshop."""
        return {task.skill: task for task in reversed(list(self.ruleset.catalog.tasks.values()))}

    def roll(self, key: str) -> DicePool:
        return roll_of(self.sheet, key)

    @cached_property
    def advances(self) -> dict[int, Advance]:
        return advances_to(self.sheet["level"], self.character.build)

    @cached_property
    def perimeter_levels(self) -> list[int]:
        """List the levels that raise a perimeter, and any other that wrongly has one, so that it can be cleared."""
        chosen = {int(level) for level, advance in self.character.build.advances.items() if advance.perimeter}
        return [level for level in range(1, self.sheet["level"] + 1) if self.raises_perimeter(level) or level in chosen]

    @property
    def unrolled(self) -> list[int]:
        return unrolled_levels(self.sheet["level"], self.character.build)

    @property
    def next_level_up(self) -> int | None:
        """Find the lowest level with a roll or a choice still to make."""
        for level, advance in self.advances.items():
            if advance.health is None or (self.raises_perimeter(level) and advance.perimeter is None):
                return level
        return None

    @property
    def next_level_brings(self) -> str:
        level = self.sheet["level"] + 1
        gains = {
            "a health roll": True,
            "a skill point": level % POINT_EVERY == 0,
            "a die in one perimeter": self.raises_perimeter(level),
        }
        return listed([gain for gain, applies in gains.items() if applies])

    @cached_property
    def known_die(self) -> HealthDie | None:
        return racial_die(self.character.build, self.ruleset.catalog)

    @property
    def health_die(self) -> int | None:
        return die_to_roll(self.character.build, self.ruleset.catalog)

    @cached_property
    def aligned_skills(self) -> list[str]:
        alignment = self.ruleset.catalog.alignments.get(self.character.build.alignment or "")
        return [skill.key for skill in aligned_skills(alignment, self.ruleset.catalog)] if alignment else []

    @cached_property
    def targets(self) -> list[Choice]:
        return [Choice(key, entry.name) for key, entry in self.ruleset.catalog.rollable.items()]

    def level_patch(self, level: int) -> Document | None:
        return level_patch(self.character.build.exp, level)

    def perimeter_options(self, level: int) -> list[Option]:
        options = []
        for key, perimeter in self.ruleset.catalog.perimeters.items():
            patch = patch_at(("build", "advances", str(level), "perimeter"), key)
            without = self.sheet[dice_key(key)] - (1 if self.advances[level].perimeter == key else 0)
            options.append(Option(key, perimeter.name, patch, effects=[f"{without}d6 → {without + 1}d6"]))
        return options

    def new_entry(self, field: str) -> Document:
        """Make the patch that adds a blank modifier or ability."""
        return patch_at(("build", field, new_id(), "order"), next_order(getattr(self.character.build, field)))
