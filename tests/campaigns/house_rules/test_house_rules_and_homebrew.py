import pytest

from rules.registry import games
from tests.campaigns.calls import Hall, call, done, problem_paths, results


def test_a_preview_names_what_would_change_or_break_and_stores_nothing(hall, player, fellow):
    # 36 costs 10 + 20 + 18 of 50 points.
    tight = hall.hero(player, "Tight", build={"stats": {"strength": 36}})
    hall.hero(fellow, "Loose")
    impacts = hall.add("house-rules/preview", extra_power_points=-5)["results"]
    assert [(each["name"], each["changes"], len(each["breaks"])) for each in impacts] == [
        ("Loose", ["Power points 50 → 45"], 0),
        ("Tight", ["Power points 50 → 45"], 1),
    ]
    assert problem_paths(tight) == []
    hall.rule(extra_power_points=-5)
    assert (problem_paths(tight), tight.read()["status"]) == (["stats"], "ready")
    assert hall.rule(extra_power_points=None)["chosen"] == {}


def test_a_form_sets_part_of_a_formula_and_leaves_blanks_at_their_defaults(gm):
    hall = Hall(gm, system="crystallix")
    typed = "dodge.cap=60&dodge.rate=&hp.base=&hp.rate=&starting_money=1%2C500&craft_stat="
    reply = gm.patch(f"/api/v1/{hall.route}house-rules/", typed, content_type="application/x-www-form-urlencoded")
    assert reply.json()["chosen"] == {"dodge": {"cap": 60}, "starting_money": 1500}


@pytest.mark.parametrize("rules", [{"gravity": 2}, {"resale_percent": 101}, {"status_rounds": "three"}])
def test_a_bad_house_rule_is_named(hall, rules):
    assert call(hall.gm, "patch", f"{hall.route}house-rules/", **rules).json()["field"] == next(iter(rules))


def test_homebrew_is_bought_and_built_with_like_the_books(hall, hero):
    lid = hall.add("homebrew/gear", name="Pot Lid", kind="shield", price=30, bonuses={"evasion": 3})["key"]
    hardy = hall.add("homebrew/ability", name="Hardy", adds_to="hp", tier_1={"bonus": 25})["key"]
    hall.award(hero, money=30)
    hero.post("purchases/", item=lid)
    sheet = hero.patch(gear={lid: {"equipped": True}}, build={"abilities": {hardy: 1}}).json()["sheet"]
    assert (sheet["stats"]["evasion"]["value"], sheet["stats"]["hp"]["value"]) == (10 + 3, 100 + 29 * 10 + 25)
    assert sheet["budgets"]["ability_points"]["spent"] == 1


def test_retired_homebrew_stays_on_its_sheets_marked_and_reaches_no_others(hall, hero, fellow):
    key = hall.add("homebrew/ability", name="Hardy", adds_to="hp", tier_1={"bonus": 25})["key"]
    wand = hall.add("homebrew/item", name="Wand", price=0)["key"]
    hero.patch(build={"abilities": {key: 1}})
    assert "Kestrel" in call(hall.gm, "delete", f"{hall.route}homebrew/ability/{key}/").json()["message"]
    for route in (f"ability/{key}", f"item/{wand}"):
        done(hall.gm, "patch", f"{hall.route}homebrew/{route}/", retired=True)
    sheet = hero.read()["sheet"]
    assert (sheet["legal"], sheet["stats"]["hp"]["parts"][-1]["label"]) == (True, "Hardy (retired) 1")
    assert all("Hardy (retired)" in hero.client.get(hero.page + page).text for page in ("", "print/"))
    other = hall.hero(fellow)
    assert key not in [option["key"] for option in other.get("options/?path=abilities").json()["results"]]
    assert [
        other.patch(build={"abilities": {key: 1}}).status_code,
        other.post("purchases/", item=wand).status_code,
    ] == [422, 400]


def test_a_ready_character_can_leave_and_keeps_its_homebrew(hall, hero):
    key = hall.add("homebrew/ability", name="Hardy")["key"]
    hero.patch(build={"abilities": {key: 1}})
    assert (hero.patch(campaign=None).status_code, problem_paths(hero)) == (200, [])


def test_homebrew_never_takes_a_key_that_is_in_use(hall):
    keys = [
        hall.add(f"homebrew/{kind}", name=name)["key"]
        for kind, name in (("item", "Lucky"), ("skill", "Lucky"), ("item", "剣"))
    ]
    assert keys == ["hb-lucky", "hb-lucky-2", "hb-item"]


@pytest.mark.parametrize("system", games())
def test_every_kind_of_homebrew_has_a_form_and_shows_on_every_tab(gm, player, system):
    hall = Hall(gm, player, system=system)
    hero = hall.hero(player)
    for kind in results(gm, f"{hall.route}homebrew-kinds/"):
        key = hall.add(f"homebrew/{kind['kind']}", name=f"<b>{kind['name']}")["key"]
        page = gm.get(f"{hall.page}homebrew/?open={key}").text
        assert (f"&lt;b&gt;{kind['name']}" in page, f"<b>{kind['name']}" in page) == (True, False)
    for tab in ("", "abilities", "magic", "spells", "checks", "workshop", "gear&part=shop", "play"):
        assert player.get(f"{hero.page}?tab={tab}").status_code == 200
