"""Spells: what they cost to know and to cast, and their numbers for one caster. Book: Spells."""

from collections.abc import Callable, Sequence

from rules.crystallix.catalog.formulas import Terms
from rules.crystallix.catalog.types import CrystallixCatalog, Spell
from rules.crystallix.character import CrystallixBuild
from rules.crystallix.sheet.attacks import MULTIPLES, amplified_key, multiplied
from rules.gear import Belongings
from rules.sheet import AttackSheet, Budget, Sheet, Stat

SPELLBOOK_AGI = 1
DAMAGES = ("damage", "sure_damage", "spread_damage", "splash_damage", "evil_damage")
AMPLIFIED = (*DAMAGES, "healing", "ongoing_damage", "damage_per_pip", "damage_added")


def spell_key(key: str) -> str:
    """Give a spell's place among the sheet's attacks. No attack's id has a colon."""
    return f"spell:{key}"


def is_granted_by_gm(spell: Spell, catalog: CrystallixCatalog) -> bool:
    return catalog.schools[spell.school].granted_by_gm


# Ruling: spellbooks.
def evaluate_spells(
    sheet: Sheet, build: CrystallixBuild, gear: Belongings, terms: Terms, catalog: CrystallixCatalog
) -> None:
    room = sheet.budgets["spellbook"] = Budget("Spellbook room")
    for belonging in gear.values():
        if belonging.kind == "spellbook" and belonging.entry.quantity:
            room.grant(belonging.name, max(belonging.bonuses.get("spells", 0), 0))
    for key, known in build.spells.items():
        path = f"spells.{key}"
        spell = sheet.look_up(catalog.spells, key, path, "spell")
        if spell is None:
            continue
        if known.stored:
            room.spend(spell.name, 1)
        else:
            sheet.budgets["allocation"].spend(spell.name, spell.allocation)
        if build.stats.magic <= 0:
            sheet.problem("prerequisite", path, f"{spell.name} needs at least 1 EXP in Magic.")
        if is_granted_by_gm(spell, catalog):
            sheet.note("ask_gm", path, f"Only a GM can grant {spell.name}.")
        numbers = with_casting_costs(spell, known.stored, sheet.stats["agi"], spell.work_out(terms))
        sheet.attacks[spell_key(key)] = AttackSheet(numbers)
    if room.left < 0:
        message = f"Your spellbooks have room for {room.total}, not {room.spent}. Take a spell out, or add a spellbook."
        sheet.problem("prerequisite", "spells", message, size=-room.left)


# Ruling: amplified-spells.
def with_casting_costs(
    spell: Spell,
    stored: bool,
    turn: Stat,
    numbers: dict[str, Stat],
    multiples: Sequence[int] = MULTIPLES,
    modified: Callable[[Stat], Stat] = lambda agi: agi,
) -> dict[str, Stat]:
    """Add a spell's AGI to its numbers, and what amplifying costs and gives. `turn` is the caster's AGI."""
    strengths = {key: numbers[key] for key in AMPLIFIED if key in numbers}
    numbers["agi"] = modified(_casting_agi(spell, stored, turn))
    if strengths and isinstance(spell.agi, int) and not spell.takes_extra_agi:
        for key, strength in strengths.items():
            numbers |= multiplied(key, strength, multiples)
        for multiple in multiples:
            agi = numbers[amplified_key("agi", multiple)] = modified(_casting_agi(spell, stored, turn, multiple))
            if agi.value == turn.value:
                for key, strength in strengths.items():
                    numbers[amplified_key(key, multiple)].add("Takes exactly your whole turn", strength.value)
    return numbers


# Ruling: half-turn-spells.
def _casting_agi(spell: Spell, stored: bool, turn: Stat, multiple: int = 1) -> Stat:
    agi = Stat("AGI")
    if spell.agi == "full-turn":
        agi.add("Your full turn", turn.value, turn.standing())
    elif spell.agi == "half-turn":
        agi.add("Half your turn", max(turn.value // 2, 1), turn.standing())
    else:
        agi.add("Casting time", spell.agi).become(f"Amplified × {multiple}", spell.agi * multiple)
    return agi.add("From a spellbook", SPELLBOOK_AGI) if stored else agi
