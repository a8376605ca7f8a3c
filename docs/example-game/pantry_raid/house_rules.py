"""What a GM can change for a campaign."""

from rules.fields import Count
from rules.ruleset import HouseRules, Ruleset, extra_points

from .catalog.types import PantryCatalog


class PantryHouseRules(HouseRules):
    extra_points: Count = extra_points("points")


PantryRules = Ruleset[PantryCatalog, PantryHouseRules]
