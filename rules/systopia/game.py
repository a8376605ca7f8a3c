"""What Systopia gives the rest of Questhall."""

from typing import Any

from rules.arithmetic import percent_of, round_half_up
from rules.catalog import Chart
from rules.documents import Document, Path
from rules.game import Game
from rules.sheet import Sheet
from rules.systopia.actions.playbook import SystopiaPlaybook
from rules.systopia.builder.charts import charts
from rules.systopia.builder.guide import SystopiaGuide
from rules.systopia.builder.suggester import SystopiaSuggester
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import SystopiaCharacter
from rules.systopia.combat.calculators import ATTACK
from rules.systopia.encounter.battle_rules import SystopiaBattleRules
from rules.systopia.gm.homebrew import RECIPES
from rules.systopia.gm.stat_blocks import SystopiaBlock
from rules.systopia.house_rules import SystopiaHouseRules, SystopiaRules
from rules.systopia.sheet.evaluation import evaluate
from rules.systopia.sheet.gear import GEAR_BONUSES
from rules.systopia.sheet.skills import past_mental_record
from rules.systopia.sheet.spending import spent
from rules.systopia.text import SystopiaText


class Systopia(Game[SystopiaCharacter, SystopiaCatalog, SystopiaHouseRules]):
    key = "systopia"
    name = "Systopia"
    description = (
        "Start at level 30, buy four stats, and design all eleven of your attacks from benefits and drawbacks."
    )
    credit = "Super Smash Quest"
    accent = "tide"

    character_model = SystopiaCharacter
    catalog_model = SystopiaCatalog
    house_rules_model = SystopiaHouseRules

    highlights = ("hp", "sp", "tp_regen", "evasion", "defense", "initiative")
    main_budgets = ("power_points", "ability_points", "skill_points", "move_points")
    gear_kinds = {"weapon": "Weapon", "armor": "Armor", "shield": "Shield", "item": "Item"}
    gear_bonuses = GEAR_BONUSES
    calculators = (ATTACK,)
    playbook = SystopiaPlaybook
    battle_rules = SystopiaBattleRules
    text_form = SystopiaText
    suggester = SystopiaSuggester
    recipes = RECIPES
    bookkeeping = ("play.turn", "play.lowered_mental", "play.mimicry")
    stat_blocks = {"stat-block": SystopiaBlock}

    def evaluate(self, character: SystopiaCharacter, ruleset: SystopiaRules) -> Sheet:
        return evaluate(character, ruleset)

    def guide(self, character: SystopiaCharacter, ruleset: SystopiaRules, sheet: Sheet) -> SystopiaGuide:
        return SystopiaGuide(self, character, ruleset, sheet)

    def charts(self) -> list[Chart]:
        return charts()

    def progress(self, character: SystopiaCharacter, ruleset: SystopiaRules) -> dict[Path, Any]:
        """Count only EXP, as past Mental goes with Mental, and resistances and super bonuses are typed in."""
        return {("build", "exp"): character.build.exp}

    def records(self, before: SystopiaCharacter, after: SystopiaCharacter) -> Document:
        return past_mental_record(before, after)

    def spent(self, character: SystopiaCharacter, ruleset: SystopiaRules, *, in_session: bool) -> Document:
        return spent(character.build, ruleset.catalog)

    # Ruling: quick-learner-awards.
    def exp_bonus(self, sheet: Sheet, exp: int) -> int:
        return round_half_up(percent_of(sheet["exp_bonus"], exp)) if "exp_bonus" in sheet.stats else 0
