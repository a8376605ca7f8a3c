"""What rises and falls in play: HP, SP, TP, limited uses and Overdrive."""

from rules.sheet import Sheet
from rules.systopia.catalog.modifiers import OwnNumber
from rules.systopia.catalog.types import SystopiaCatalog
from rules.systopia.character import SystopiaCharacter
from rules.systopia.sheet.abilities import held_abilities


# Ruling: resting.
# Ruling: tp-at-the-start.
# Ruling: overdrive-in-play.
def evaluate_pools(sheet: Sheet, character: SystopiaCharacter, catalog: SystopiaCatalog) -> None:
    play = character.play
    sheet.pool("hp", sheet.stats["hp"], play.hp, "rest")
    sheet.pool("sp", sheet.stats["sp"], play.sp, "rest")
    sheet.pool("tp", sheet.stats["tp_max"], play.tp, "battle", label="TP", start=sheet["tp_regen"])
    for ability, _, _ in held_abilities(character, catalog):
        for each in ability.modifiers:
            if isinstance(each, OwnNumber) and each.refills and each.stat in sheet.stats:
                maximum, left = sheet.stats[each.stat], play.uses.get(each.stat)
                sheet.pool(f"uses.{each.stat}", maximum, left, each.refills, label=ability.name)
    for key, attack in sheet.attacks.items():
        title, stats = character.build.attacks[key].title, attack.stats
        if "uses" in stats:
            sheet.pool(f"attack_uses.{key}", stats["uses"], play.attack_uses.get(key), "mission", label=title)
        if "overdrive_damage" in stats:
            dealt, label = play.overdrive.get(key), f"{title}: damage dealt"
            sheet.pool(f"overdrive.{key}", stats["overdrive_damage"], dealt, "mission", label=label, start=0)
            gauge = play.gauges.get(key)
            sheet.pool(f"gauges.{key}", stats["overdrive_gauge"], gauge, "mission", label=f"{title}: gauge")
