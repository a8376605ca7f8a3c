"""The statuses that the rules act on. The others are reminders that count their rounds."""

from rules.play.statuses import active_statuses
from rules.sheet import Part, Sheet
from rules.soluna.catalog.types import SolunaCatalog
from rules.soluna.character import SolunaPlay
from rules.soluna.sheet.stats import Additions, dice_key

DYING = "dying"
IN_CARE = "in-care"
PERIMETER_DAMAGE = "perimeter-damage"


def add_perimeter_damage(sheet: Sheet, play: SolunaPlay, additions: Additions, catalog: SolunaCatalog) -> None:
    for active, status in active_statuses(sheet, play, catalog.statuses):
        if status.key == PERIMETER_DAMAGE and active.choice and active.choice in catalog.perimeters:
            additions[dice_key(active.choice)].append(Part(status.name, -active.levels, "default"))
