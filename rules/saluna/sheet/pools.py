"""What rises and falls in play: Health, and the charges and counters that start at none."""

from collections.abc import Sequence

from rules.saluna.character import SalunaCharacter
from rules.saluna.combat.attack import MOST_CHARGES
from rules.saluna.sheet.abilities import Repertoire
from rules.saluna.sheet.origins import traits_of
from rules.saluna.sheet.statuses import State
from rules.sheet import Period, Sheet, Stat

HEALTH = "health"
BREATH, EVASION = "uses.elemental-breath", "uses.elfin-evasion"
SURE_SHOT, BLOODLETTING = "uses.sure-shot", "uses.bloodletting"


def evaluate_pools(sheet: Sheet, character: SalunaCharacter, repertoire: Repertoire, states: Sequence[State]) -> None:
    play, catalog = character.play, repertoire.catalog
    felled = any(state.status.fells for state in states)
    sheet.pool(HEALTH, sheet.stats["health"], 0 if felled else play.health, "rest")

    def gathers(pool: str, most: Stat, lost_after: Period = "battle") -> None:
        sheet.pool(pool, most, play.uses.get(pool.removeprefix("uses.")), lost_after, start=0)

    traits = traits_of(character.build, catalog)
    if "elemental-breath" in traits:
        gathers(BREATH, Stat("Breath charges").add("At most", len(catalog.traits["elemental-breath"].charge_dice)))
    if "elfin-evasion" in traits:
        gathers(EVASION, Stat("Elfin Evasion readied").add("At most", 1))
    if "sure-shot" in repertoire.working:
        gathers(SURE_SHOT, Stat("Sure Shot charges").add("At most", MOST_CHARGES))
    if "bloodletting" in repertoire.working:
        gathers(BLOODLETTING, Stat("Bloodletting counters").add("Full Health", sheet["health"], "default"), "rest")
