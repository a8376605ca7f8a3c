"""The one object through which Questhall knows the game."""

from rules.documents import Document
from rules.game import Game
from rules.sheet import Sheet

from .actions import PantryPlaybook
from .builder import PantryGuide
from .catalog.types import PantryCatalog
from .character import Mouse
from .encounter import PantryBattleRules
from .gm import Beast, KnackRecipe, SnackRecipe
from .house_rules import PantryHouseRules, PantryRules
from .sheet import GEAR_BONUSES, evaluate
from .text import PantryText


class PantryRaid(Game[Mouse, PantryCatalog, PantryHouseRules]):
    key = "pantry"
    name = "Pantry Raid"
    description = "The house is asleep and the cheese is on the top shelf. You are a mouse."
    credit = "Questhall's examples"
    accent = "gold"

    character_model = Mouse
    catalog_model = PantryCatalog
    house_rules_model = PantryHouseRules

    highlights = ("hp", "dodge", "accuracy", "damage")
    main_budgets = ("points",)
    gear_kinds = {"weapon": "Weapon", "armor": "Armor", "item": "Snack"}
    gear_bonuses = GEAR_BONUSES
    playbook = PantryPlaybook
    battle_rules = PantryBattleRules
    text_form = PantryText
    recipes = {"knack": KnackRecipe, "snack": SnackRecipe}
    stat_blocks = {"stat-block": Beast}

    def evaluate(self, character: Mouse, ruleset: PantryRules) -> Sheet:
        return evaluate(character, ruleset)

    def guide(self, character: Mouse, ruleset: PantryRules, sheet: Sheet) -> PantryGuide:
        return PantryGuide(self, character, ruleset, sheet)

    def spent(self, character: Mouse, ruleset: PantryRules, *, in_session: bool) -> Document:
        return character.build.model_dump(include={"stats", "knacks"})
