from collections import Counter

import pytest

from rules.glossary import Term, load_glossary
from rules.registry import games
from rules.validation import Malformed

GAMES = [pytest.param(game, id=key) for key, game in games().items() if game.glossary]


def test_a_spelling_in_lower_case_may_also_start_with_a_capital():
    term = Term(key="mod", name="Mod", written=["mod", "STR"], description="A bonus.")
    assert term.spellings() == ["mod", "mods", "Mod", "Mods", "STR", "STRs"]


def test_a_name_is_matched_only_as_it_is_written():
    assert Term(key="power", name="Power", description="Dice.").spellings() == ["Power", "Powers"]


def test_a_game_gets_the_common_terms_and_can_reword_one(tmp_path):
    file = tmp_path / "glossary.toml"
    file.write_text('[gm]\nname = "GM"\nstands_for = "grand mouse"\ndescription = "Runs the raid."')
    glossary = load_glossary(file)
    assert (glossary["gm"].title, glossary["npc"].title) == ("GM (grand mouse)", "NPC (non-player character)")


def test_a_term_with_no_meaning_is_refused_by_name(tmp_path):
    file = tmp_path / "glossary.toml"
    file.write_text('[cp]\nname = "CP"')
    with pytest.raises(Malformed) as refusal:
        load_glossary(file)
    assert list(refusal.value.errors) == ["glossary.cp.description"]


@pytest.mark.parametrize("game", GAMES)
def test_no_spelling_has_two_meanings(game):
    counts = Counter(spelling for term in game.glossary.values() for spelling in set(term.spellings()))
    assert [spelling for spelling, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_abbreviation_is_spelt_out(game):
    assert [term.name for term in game.glossary.values() if term.name.isupper() and not term.stands_for] == []


@pytest.mark.parametrize("game", GAMES)
def test_each_main_budget_is_explained(game):
    sheet = game.evaluate(game.parse({}), game.ruleset())
    spellings = {spelling for term in game.glossary.values() for spelling in term.spellings()}
    assert {sheet.budgets[key].label for key in game.main_budgets} - spellings == set()
