from html import escape

import pytest

from rules.registry import games


def found(client, query):
    return [
        (article["section"], article["key"]) for article in client.get(f"/api/v1/compendium/?{query}").json()["results"]
    ]


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_catalog_entry_is_on_a_public_page(visitor, game):
    for section, entries in game.ruleset().catalog.sections().items():
        page = visitor.get(f"/games/{game.key}/{section}/").text
        assert [key for key in entries if f'id="entry-{key}"' not in page] == []


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_a_games_page_gives_each_ruling_and_default_with_its_reason(visitor, game):
    page = visitor.get(f"/games/{game.key}/").text.replace("&#39;", "'").replace("&#34;", '"')
    reasons = [
        rule.description for rule in (*game.ruleset().catalog.rulings.values(), *game.house_rules_model.listed())
    ]
    assert [reason for reason in reasons if escape(reason, quote=False) not in page] == []


def test_a_chart_shows_the_books_figures(visitor):
    assert "<dt>Level 100</dt><dd>495,000</dd>" in visitor.get("/games/systopia/charts/").text


def test_search_puts_the_name_first_and_ignores_case_accents_and_hyphens(visitor):
    assert found(visitor, "search=GRÁB&system=systopia")[0] == ("benefits", "grab")
    assert found(visitor, "search=truth+seer") == [("abilities", "truth-seer")]
    assert ("abilities", "lucky") in found(visitor, "search=rerolls")
    assert found(visitor, "search=") == []


def test_the_search_page_shows_the_query_as_text(visitor):
    page = visitor.get('/compendium/?search="><i>%00').text
    assert "Nothing has all of those words" in page
    assert "<i>" not in page


@pytest.mark.parametrize("path", ["/games/chess/", "/games/systopia/pawns/", "/games/systopia/calculators/mate/"])
def test_an_unknown_page_is_404(visitor, path):
    assert visitor.get(path).status_code == 404


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("potions&system=saluna", ("medicines", "potion")),
        ("Potion?&system=saluna", ("medicines", "potion")),
        ("short+swords&system=saluna", ("weapons", "short-sword")),
        ("soldiers+drinks", ("conditions", "soldiers-drink")),
        ("starting+money", ("house_rules", "starting_money")),
        ("what+is+the+starting+money", ("house_rules", "starting_money")),
        ("money,+starting", ("house_rules", "starting_money")),
    ],
)
def test_search_takes_plurals_and_questions_and_finds_house_rules(visitor, query, first):
    assert found(visitor, f"search={query}")[0] == first


def test_a_singular_and_its_plural_find_the_same(visitor):
    assert set(found(visitor, "search=berry")) == set(found(visitor, "search=berries")) != set()


def test_a_house_rule_that_is_found_links_to_its_default(visitor):
    link = "/games/saluna/house_rules/"
    assert f'href="{link}#entry-resale_percent"' in visitor.get("/compendium/?search=resale+values").text
    assert "<dt>Default</dt><dd>50</dd>" in visitor.get(link).text
