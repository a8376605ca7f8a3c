"""What rises and falls in play: Health, and the charges and counters that start at none."""

from collections.abc import Sequence

from rules.saluna.character import SalunaCharacter
from rules.saluna.sheet.abilities import KnownAbilities
from rules.saluna.sheet.origins import traits_of
from rules.saluna.sheet.statuses import StatusInForce
from rules.sheet import Period, Sheet, Stat

HEALTH = "health"
BREATH, EVASION = "uses.elemental-breath", "uses.elfin-evasion"
SURE_SHOT, BLOODLETTING = "uses.sure-shot", "uses.bloodletting"
AVATAR = "uses.astral-pact"


# Book: Sure Shot.
MOST_CHARGES = 3


# Book: Health.
# Ruling: bloodletting.
def evaluate_pools(
    sheet: Sheet, character: SalunaCharacter, abilities: KnownAbilities, statuses: Sequence[StatusInForce]
) -> None:
    play, catalog = character.play, abilities.catalog
    felled = any(each.status.fells for each in statuses)
    sheet.pool(HEALTH, sheet.stats["health"], 0 if felled else play.health, "rest")

    def starts_empty(pool: str, most: Stat, lost_after: Period = "battle") -> None:
        sheet.pool(pool, most, play.uses.get(pool.removeprefix("uses.")), lost_after, start=0)

    traits = traits_of(character.build, catalog)
    if "elemental-breath" in traits:
        starts_empty(BREATH, Stat("Breath charges").add("At most", len(catalog.traits["elemental-breath"].charge_dice)))
    if "elfin-evasion" in traits:
        starts_empty(EVASION, Stat("Elfin Evasion readied").add("At most", 1))
    if "sure-shot" in abilities.usable:
        starts_empty(SURE_SHOT, Stat("Sure Shot charges").add("At most", MOST_CHARGES))
    if "bloodletting" in abilities.working:
        starts_empty(BLOODLETTING, Stat("Bloodletting counters").add("Full Health", sheet["health"], "default"), "rest")
    # Ruling: astral-pact.
    if "astral-pact" in abilities.working:
        sheet.pool(AVATAR, Stat("Summons").add("Each battle", 1, "ruling"), play.uses.get("astral-pact"), "battle")
