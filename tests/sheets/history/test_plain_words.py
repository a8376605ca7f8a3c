"""No id, key or path reaches a player, and names are found and ordered as people write them."""

import re

import pytest

from rules.homebrew import as_sections
from rules.registry import games
from tests.helpers import Remote, evaluate, guide

AXE, SLASH = "9f3a77c1", "0b1c2d3e"
INTERNALS = re.compile(r"[0-9a-f]{8}|[a-z]_[a-z]|[a-z]\.[a-z]")


@pytest.mark.parametrize(("system", "link"), [("systopia", {"weapon": AXE}), ("crystallix", {"weapons": [AXE]})])
def test_dropping_a_weapon_that_an_attack_uses_names_the_attack(owner, system, link):
    gear, attacks = {AXE: {"name": "Axe", "kind": "weapon"}}, {SLASH: {"name": "Slash", **link}}
    character = Remote.create(owner, system=system, status="ready", gear=gear, build={"attacks": attacks})
    message = character.post("sales/", gear=AXE).json()["message"]
    assert "Slash uses a weapon that isn't in the inventory." in message
    assert not INTERNALS.search(message)
    character.patch(status="draft", gear={AXE: None})
    assert f">{AXE}<" not in owner.get(f"{character.page}?tab=attacks&open={SLASH}").text


@pytest.mark.parametrize(
    ("patch", "line"),
    [
        ({"build": {"attacks": {SLASH: {"weapon": AXE}}}}, "Slash · Weapon Axe → none"),
        ({"build": {"attacks": {SLASH: {"combo": {"1": SLASH}}}}}, "Slash · Combo 1 Slash → none"),
        ({"build": {"attacks": {SLASH: {"uses": "mental"}}}}, "Slash · Uses Mental → Strength"),
        ({"build": {"attacks": {SLASH: {"order": 3}}}}, "Moved Slash in its list"),
        ({"build": {"attacks": {"5e5e5e5e": {"slot": "up-smash"}}}}, "Removed Up smash"),
        ({"play": {"attack_uses": {SLASH: 2}}}, "Slash 2 → 0"),
        ({"gear": {"c": {"item": "cube", "quantity": 2}}}, "Removed Cube ×2"),
    ],
)
def test_an_undo_reads_as_words(owner, patch, line):
    gear, attacks = {AXE: {"name": "Axe", "kind": "weapon"}}, {SLASH: {"name": "Slash"}}
    character = Remote.create(owner, gear=gear, build={"attacks": attacks})
    character.patch(**patch)
    assert not INTERNALS.search(character.post("undo/").json()["report"]["result"])
    assert character.get("timeline/").json()["results"][0]["changes"] == [line]


@pytest.mark.parametrize("system", games())
def test_a_whole_sample_and_its_play_read_as_words(owner, system):
    character = Remote.create(owner, system=system)
    character.patch(**next(iter(games()[system].samples.values())).document())
    for offer in [each for each in character.get("actions/").json()["results"] if not each["unavailable"]][:12:3]:
        character.post("actions/", action=offer["key"])
        character.post("undo/", pass_over=True)
    bursts = character.get("timeline/").json()["results"]
    assert len(bursts) > 2
    assert [line for burst in bursts for line in (burst["title"], *burst["changes"]) if INTERNALS.search(line)] == []


@pytest.mark.parametrize(
    ("system", "kind", "recipe", "words"),
    [
        ("systopia", "item", {"restores_hp": 30, "description": "Red."}, "Restores HP: 30. Red."),
        ("systopia", "item", {"damage": 9, "dc": 4, "restores_hp": 30}, "Damage: 9. DC: 4."),
        ("crystallix", "item", {"healing": 30}, "Healing: 30."),
        ("crystallix", "spell", {"effect": "heal"}, "Healing: Magic."),
        ("saluna", "item", {"effect": {"healing_dice": 2}}, "Heals: 2d6 Health."),
        ("saluna", "spell", {"effect": {"damage_dice": 3}}, "Damage: 3d6."),
        ("saluna", "ability", {"grants": {"attack_bonus": 1}}, "Attack total: +1."),
    ],
)
def test_homebrew_says_what_it_does(system, kind, recipe, words):
    (section,) = as_sections(games()[system].recipes, {kind: {"hb-x": {"name": "X", **recipe}}}).values()
    assert section["hb-x"]["description"] == words


def test_homebrew_is_offered_in_natural_order():
    items = {f"hb-{name.lower()}": {"name": name} for name in ("Ward10", "ward2", "Elixir")}
    assert list(as_sections(games()["systopia"].recipes, {"item": items})["items"]) == [
        "hb-elixir",
        "hb-ward2",
        "hb-ward10",
    ]


def test_a_new_attack_has_no_name_to_type_into_and_goes_by_its_slot():
    option = next(each for each in guide("systopia").options("attacks") if each.key == "neutral-special")
    (attack,) = games()["systopia"].parse(option.patch).build.attacks.values()
    assert (attack.name, attack.title) == ("", "Neutral special")


def test_points_that_a_gm_adds_arent_called_a_default():
    part = evaluate("systopia", house_rules={"extra_power_points": 5}).budgets["power_points"].total_parts[-1]
    assert (part.label, part.value, part.standing) == ("House rule", 5, "book")


def test_anything_in_the_shop_can_be_bought_twice_at_once(draft, owner):
    assert 'id="buy:human-shield:quantity"' in owner.get(draft.page + "?tab=gear&part=shop").text
    draft.fund(20_000).submit("purchases/", {"item": "human-shield", "quantity": "2"})
    assert (draft.items(), draft.read()["money"]) == ({"human-shield": 2}, 0)


@pytest.mark.parametrize(("search", "name"), [("ogremoch", "Ogrémoch"), ("O'Brien", "O’Brien"), ("STRASSE", "Straße")])
def test_a_search_ignores_accents_quotes_and_case(owner, search, name):
    for each in (name, "Other"):
        Remote.create(owner, name=each)
    assert [each["name"] for each in owner.get("/api/v1/characters/", {"search": search}).json()["results"]] == [name]


def test_the_party_and_the_gift_list_are_in_natural_order(owner, table):
    names = ["bob", "Charlie", "Émile", "Guard 2", "Guard 10"]
    for name in reversed(names):
        Remote.create(owner, name=name, campaign=str(table.id))
    party = owner.get(f"/api/v1/campaigns/{table.id}/characters/").json()["results"]
    assert [each["name"] for each in party] == names
    giver = Remote.create(owner, campaign=str(table.id)).fund(1)
    page = owner.get(giver.page + "?tab=gear&part=money").text
    assert re.findall(r'<option value="[0-9a-f-]{36}">([^<]+)', page) == names


def test_a_skill_is_not_named_after_an_augment_that_shares_its_key(owner):
    hero = Remote.create(owner, system="soluna")
    hero.patch(build={"skills": {"stealth": 1}})
    assert hero.get("undo/").json()["next"]["words"] == "Stealth 0 → 1"
