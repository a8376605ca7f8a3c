"""Saluna: pools of d6, and abilities mastered by use."""

from typing import Any

from rules.catalog import Chart
from rules.documents import Document, Path
from rules.game import Game
from rules.gear import belongings
from rules.saluna.actions.playbook import SalunaPlaybook
from rules.saluna.builder.charts import charts
from rules.saluna.builder.guide import SalunaGuide
from rules.saluna.builder.suggester import SalunaSuggester
from rules.saluna.catalog.types import SalunaCatalog
from rules.saluna.character import SalunaCharacter
from rules.saluna.combat.calculators import ATTACK, EXP, SPELL
from rules.saluna.encounter.battle_rules import SalunaBattleRules
from rules.saluna.gm.homebrew import RECIPES
from rules.saluna.gm.stat_blocks import SalunaBlock
from rules.saluna.house_rules import SalunaHouseRules, SalunaRules
from rules.saluna.sheet.abilities import abilities_of, price_of
from rules.saluna.sheet.evaluation import GEAR_BONUSES, evaluate
from rules.saluna.sheet.gear import KINDS
from rules.saluna.sheet.spending import spent
from rules.saluna.text import SalunaText
from rules.sheet import Sheet


class Saluna(Game[SalunaCharacter, SalunaCatalog, SalunaHouseRules]):
    key = "saluna"
    name = "Saluna"
    description = "Pick a race and a job, roll handfuls of d6, and master a tree of abilities by using them."
    credit = "the Paper Computer Games wiki"
    accent = "moss"

    character_model = SalunaCharacter
    catalog_model = SalunaCatalog
    house_rules_model = SalunaHouseRules

    highlights = ("health", "power", "toughness", "mind", "speed", "casting_range")
    main_budgets = ("equipment_slots",)
    gear_kinds = KINDS
    gear_bonuses = GEAR_BONUSES
    calculators = (ATTACK, SPELL, EXP)
    playbook = SalunaPlaybook
    battle_rules = SalunaBattleRules
    text_form = SalunaText
    suggester = SalunaSuggester
    recipes = RECIPES
    bookkeeping = ("play.fresh", "play.sighted", "play.trained")
    stat_blocks = {"stat-block": SalunaBlock}

    def evaluate(self, character: SalunaCharacter, ruleset: SalunaRules) -> Sheet:
        return evaluate(character, ruleset)

    def guide(self, character: SalunaCharacter, ruleset: SalunaRules, sheet: Sheet) -> SalunaGuide:
        return SalunaGuide(self, character, ruleset, sheet)

    def charts(self) -> list[Chart]:
        return charts(self.ruleset())

    def talents(self, character: SalunaCharacter, ruleset: SalunaRules) -> dict[str, list[str]]:
        known = abilities_of(character, belongings(character.gear, ruleset.items), ruleset)
        return {
            "Abilities (* mastered)": [
                f"{each.name}*" if known.is_mastered(key) else each.name for key, each in known.working.items()
            ]
        }

    def earned(self, character: SalunaCharacter, ruleset: SalunaRules) -> dict[Path, Any]:
        """An ability that is awarded or paid for is earned by being there at all."""
        held = {
            ("build", "abilities", key): True
            for key, ability in ruleset.catalog.abilities.items()
            if key in character.build.abilities and (ability.awarded or price_of(ability, ruleset))
        }
        return super().earned(character, ruleset) | held

    def progress(self, character: SalunaCharacter, ruleset: SalunaRules) -> dict[Path, Any]:
        """Traits and Steel Arts' element need a GM's leave, but the player chooses them."""
        earned = self.earned(character, ruleset)
        return {path: value for path, value in earned.items() if path[-1] not in ("traits", "element")}

    def spent(self, character: SalunaCharacter, ruleset: SalunaRules, *, in_session: bool) -> Document:
        return spent(character, ruleset)
