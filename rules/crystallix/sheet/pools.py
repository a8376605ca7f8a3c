"""What rises and falls in play."""

from collections.abc import Iterable

from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.conditions import Conditions
from rules.crystallix.move import Move
from rules.sheet import Sheet, Stat


def evaluate_pools(
    sheet: Sheet,
    character: CrystallixCharacter,
    moves: Iterable[Move],
    conditions: Conditions,
    catalog: CrystallixCatalog,
) -> None:
    play, stats = character.play, sheet.stats
    sheet.pool("hp", stats["hp"], play.hp, "rest")
    # Speed and Parallax go past the usual turn.
    sheet.pool("agi", stats["agi"], play.agi, "round", capped=False)
    sheet.pool("actions", stats["actions"], play.actions, "round", capped=False)
    sheet.pool("block_points", stats["block_points"], play.block_points, "battle", label="Blocks")
    sheet.pool("parry_points", stats["parry_points"], play.parry_points, "battle", label="Parries")
    sheet.pool("flux", stats["flux"], play.flux, None)
    if extra := conditions.parts("block_points_bonus"):
        sheet.pool("extra_blocks", Stat("Extra blocks").include(extra), play.extra_blocks, "battle")
    if conditions.get("summon"):
        sheet.pool("uses.summon", Stat("Avatar's attack").add("Summon", 1), play.uses.get("summon"), "round")
    for move in moves:
        _requirement_pools(sheet, character, move, catalog)
    for key, spell in catalog.spells.items():
        school = catalog.schools[spell.school]
        if school.uses_per_session is not None and key in character.build.spells:
            uses = Stat(spell.name).add(f"{school.name} magic", school.uses_per_session)
            sheet.pool(f"spell_uses.{key}", uses, play.spell_uses.get(key), "session")


def _requirement_pools(sheet: Sheet, character: CrystallixCharacter, move: Move, catalog: CrystallixCatalog) -> None:
    play, title, needs = character.play, move.attack.title, move.requirement(catalog)
    if needs is None:
        return
    if needs.bar:
        sheet.pool("super_bar", Stat("Super bar").add(needs.name, needs.bar.full), play.super_bar, "battle", start=0)
    if needs.uses_per_battle is not None:
        uses = Stat(title).add(needs.name, needs.uses_per_battle)
        sheet.pool(f"attack_uses.{move.id}", uses, play.attack_uses.get(move.id), "battle")
    if needs.refills_carried is not None:
        refills = Stat(f"{title}: refills").add(needs.name, needs.refills_carried)
        sheet.pool(f"refills.{move.id}", refills, play.refills.get(move.id), None, start=0)
