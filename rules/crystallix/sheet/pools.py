"""What rises and falls in play."""

from collections.abc import Iterable

from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.crystallix.sheet.statuses import CharacterModifiers, Statuses
from rules.sheet import Sheet, Stat


# Ruling: recovery.
def evaluate_pools(
    sheet: Sheet,
    character: CrystallixCharacter,
    attacks: Iterable[BuiltAttack],
    statuses: Statuses,
    modifiers: CharacterModifiers,
    catalog: CrystallixCatalog,
) -> None:
    play, stats, known = character.play, sheet.stats, character.build.spells
    sheet.pool("hp", stats["hp"], play.hp, "rest")
    # Speed and Parallax go past the usual turn.
    sheet.pool("agi", stats["agi"], play.agi, "round", capped=False)
    sheet.pool("actions", stats["actions"], play.actions, "round", capped=False)
    sheet.pool("block_points", stats["block_points"], play.block_points, "battle", label="Blocks")
    sheet.pool("parry_points", stats["parry_points"], play.parry_points, "battle", label="Parries")
    sheet.pool("flux", stats["flux"], play.flux, None)
    if "stagger" in stats:
        # Determination's points are kept with its status.
        lent = statuses.number("determination", "stagger_bonus")
        own = Stat("Stagger points").add("Stagger", max(sheet["stagger"] - lent, 0))
        sheet.pool("stagger", own, play.stagger, "battle")
    # Book: Vehicles.
    if energy := sum(entry.energy or 0 for entry in character.gear.values() if entry.kind != "weapon"):
        sheet.pool("energy", Stat("Energy").add("The vehicle's store", energy), play.energy, "rest")
    if extra := modifiers.parts("extra_blocks"):
        sheet.pool("extra_blocks", Stat("Extra blocks").include(extra), play.extra_blocks, "battle")
    if statuses.get("summon"):
        sheet.pool("uses.summon", Stat("Avatar's attack").add("Summon", 1), play.uses.get("summon"), "round")
    for attack in attacks:
        _requirement_pools(sheet, character, attack, catalog)
    for key, spell in catalog.spells.items():
        if key in known and (school := catalog.schools[spell.school]).uses_per_session is not None:
            uses = Stat(spell.name).add(f"{school.name} magic", school.uses_per_session)
            sheet.pool(f"spell_uses.{key}", uses, play.spell_uses.get(key), "session")


# Book: Super Move Activation Requirements.
def _requirement_pools(
    sheet: Sheet, character: CrystallixCharacter, attack: BuiltAttack, catalog: CrystallixCatalog
) -> None:
    play, title, requirement = character.play, attack.title, attack.requirement(catalog)
    if requirement is None:
        return
    if requirement.bar:
        sheet.pool(
            "super_bar",
            Stat("Super bar").add(requirement.name, requirement.bar.full),
            play.super_bar,
            "battle",
            start=0,
        )
    if requirement.uses_per_battle is not None:
        uses = Stat(title).add(requirement.name, requirement.uses_per_battle)
        sheet.pool(f"attack_uses.{attack.id}", uses, play.attack_uses.get(attack.id), "battle")
    if requirement.refills_carried is not None:
        refills = Stat(f"{title}: refills").add(requirement.name, requirement.refills_carried)
        sheet.pool(f"refills.{attack.id}", refills, play.refills.get(attack.id), None, start=0)
