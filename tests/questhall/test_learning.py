"""The glossary, the primer and the practice fight, as pages."""

import re
from html.parser import HTMLParser

import pytest

from questhall import practice
from questhall.http.jinja import terms
from rules.compendium import chapters
from rules.registry import games
from tests.helpers import Remote

BUILT_IN = ["crystallix", "saluna", "soluna", "systopia"]
# File formats, and the licence in the footer.
NOT_JARGON = {"API", "CSV", "GIF", "JPEG", "JSON", "MB", "PNG", "PDF", "CC", "BY"}
FIGHT = "/games/systopia/practice/?as=kestrel&foe=scrap-drone&seed=1"


class Words(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.pieces = []
        self.feed(html)
        self.text = " ".join(" ".join(self.pieces).split())

    def handle_data(self, data):
        self.pieces.append(data)


@pytest.mark.rendering
@pytest.mark.parametrize("system", BUILT_IN)
def test_the_glossary_has_every_abbreviation_on_a_games_pages(owner, system):
    game = games()[system]
    paths = [f"/games/{system}/{page}/" for page in ("primer", *chapters(game))] + [f"/games/{system}/practice/?seed=1"]
    for sample in game.samples.values():
        sheet = Remote.create(owner, system=system, **sample.document()).page
        tabs = re.findall(r'id="tab:(\w+)"', owner.get(sheet).text)
        assert "play" in tabs
        paths += [f"{sheet}?tab={tab}" for tab in tabs]
    shown = {word for path in paths for word in re.findall(r"\b[A-Z]{2,}\b", Words(owner.get(path).text).text)}
    explained = {spelling for term in game.glossary.values() for spelling in term.spellings()}
    assert "EXP" in shown
    assert shown - explained - NOT_JARGON == set()


@pytest.mark.parametrize(
    ("query", "key"), [("TP", "tp"), ("what is a DC", "dc"), ("smash points", "sp"), ("MNT", "mental")]
)
def test_the_compendium_finds_a_term(visitor, query, key):
    results = visitor.get("/api/v1/compendium/", {"system": "systopia", "search": query}).json()["results"]
    assert ("glossary", key) in [(each["section"], each["key"]) for each in results[:3]]


def test_a_page_names_its_games_glossary(owner):
    sheet = Remote.create(owner, system="crystallix").page
    assert '<meta name="glossary" content="/games/crystallix/glossary.json">' in owner.get(sheet).text
    assert 'name="glossary"' not in owner.get("/compendium/").text
    assert "AGI (agility points)" in [term["title"] for term in owner.get("/games/crystallix/glossary.json").json()]


def test_the_filter_keeps_text_as_text():
    marked = terms("<b>4 TP", games()["systopia"])
    assert marked == '<span data-glossary="/games/systopia/glossary.json">&lt;b&gt;4 TP</span>'


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_games_page_leads_to_its_primer_and_that_to_a_fight_and_a_character(visitor, system):
    assert f'href="/games/{system}/primer/"' in visitor.get(f"/games/{system}/").text
    primer = visitor.get(f"/games/{system}/primer/").text
    assert "<h2>What a good character looks like</h2>" in primer
    assert f'href="/games/{system}/practice/"' in primer
    assert f'href="/characters/new/?game={system}"' in primer


def test_a_game_needs_no_glossary_primer_or_practice(visitor, monkeypatch):
    for name, nothing in {"glossary": {}, "primer": "", "practice": None}.items():
        monkeypatch.setitem(vars(games()["saluna"]), name, nothing)
    page = visitor.get("/games/saluna/rulings/").text
    assert 'name="glossary"' not in page
    assert [visitor.get(f"/games/saluna/{path}/").status_code for path in ("primer", "practice")] == [404, 404]


def test_a_new_fight_gets_a_seed_in_its_address(visitor):
    assert re.fullmatch(
        r".*/practice/\?as=kestrel&foe=scrap-drone&seed=\d+", visitor.get("/games/systopia/practice/").url
    )


def test_a_fight_stores_nothing_and_a_repeated_request_changes_nothing(visitor, django_assert_num_queries):
    with django_assert_num_queries(0):
        first, second = (visitor.get(FIGHT + "&done=move:7&do=do:attack.a1") for _ in range(2))
    assert first.text == second.text
    assert 'name="done" value="move:7 do:attack.a1"' in first.text
    assert "TP 3 → 0" in Words(first.text).text


def test_a_foes_hit_is_shown_as_bad_news_and_the_players_as_good(visitor):
    page = visitor.get(FIGHT + "&done=move:7+do:attack.a1+end+end+end").text
    results = set(re.findall(r'(?s)class="who"><b>(\w+).*?<strong class="(\w*)">(\w*)', page))
    assert {(name, look) for name, look, result in results if result == "Hit"} == {
        ("Kestrel", "legal"),
        ("Scrap", "over"),
    }


def test_a_refused_choice_shows_the_fight_up_to_it(visitor):
    page = visitor.get(FIGHT + "&done=move:6+<i>+end").text
    assert "That isn't one of the choices." in Words(page).text
    assert 'name="done" value="move:6"' in page
    assert "<i>" not in page


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("seed=x", 400),
        ("seed=-1", 400),
        ("seed=²", 400),
        ("seed=1000000", 400),
        ("as=ilse", 404),
        ("foe=glacier-wyrm", 404),
    ],
)
def test_a_bad_address_is_refused(visitor, query, status):
    assert visitor.get(f"/games/systopia/practice/?{query}").status_code == status


def test_a_fight_that_takes_too_long_is_given_up(visitor, monkeypatch):
    monkeypatch.setattr(practice, "MOST_SECONDS", -1)
    reply = visitor.get(FIGHT)
    assert (reply.status_code, "too long to replay" in reply.text) == (409, True)
