import pytest

from rules.documents import leaves
from tests.rules.saluna.outfits import player


def test_extra_traits_work_once_each_and_are_earned():
    elf = player(race="vaara", traits=["aether-kind", "elfin-evasion", "elfin-evasion"])
    assert (elf.sheet["magic_bonus"], elf.pools["uses.elfin-evasion"]) == (1, 0)
    assert "traits" in [note.path for note in elf.sheet.notes]
    assert ("build", "traits") in elf.game.earned(elf.character, elf.ruleset)
    assert [problem.path for problem in player(traits=["wings", "gills"]).sheet.problems] == ["traits"]


def test_only_choices_that_count_are_spent():
    advances = {
        "2": {"health": 3},
        "3": {"perimeter": "casting_range"},
        "4": {"perimeter": "mind"},
        "5": {"perimeter": "mind"},
    }
    abilities = {"craft": {"exp": 1, "craft": "Smith"}}
    hero = player(race="human", human_bonus="mind", breath="fire", exp=300, advances=advances, abilities=abilities)
    spent = hero.game.spent(hero.character, hero.ruleset, in_session=False)
    assert {".".join(path) for path, value in leaves(spent) if value} == {
        "race",
        "human_bonus",
        "advances.3.perimeter",
        "abilities.craft.craft",
    }


@pytest.mark.parametrize(("extra", "slots"), [(2, 4), (-1, 1), (-5, 0)])
def test_the_house_changes_the_slots_down_to_none(extra, slots):
    sheet = player(race="human", house={"extra_equipment_slots": extra}).sheet
    assert (sheet["equipment_slots"], sheet.budgets["equipment_slots"].left, sheet.problems) == (slots, slots, [])
