import re
from pathlib import Path
from types import SimpleNamespace
from uuid import UUID

import pytest
from django.core.exceptions import ImproperlyConfigured

from questhall.http.emblems import avatar, initials, npc_avatar
from questhall.http.game_icons import entry_icon, game_icon, icons_of, item_icon, role_icon, stat_icon, status_icon
from rules.compendium import chapters
from rules.registry import games
from tests.campaigns.world import picture
from tests.vendor_icons import VENDORED, named

SALUNA = games()["saluna"]


def shown(html):
    return re.findall(r"game-icons/([\w-]+)\.svg", html)


class GameIn:
    def __init__(self, folder: Path, icons=None):
        self.folder = folder
        if icons:
            (folder / "icons.toml").write_text(icons)


def test_the_vendored_icons_are_just_those_that_are_named():
    assert {file.stem for file in VENDORED.glob("*.svg")} == named()


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_a_games_icons_are_for_things_that_it_has(game):
    own, shared, ruleset = icons_of(game), icons_of(None), game.ruleset()
    assert set(own.items) <= set(ruleset.items)
    assert set(own.kinds) - set(shared.kinds) <= set(game.gear_kinds)
    assert set(own.statuses) - set(shared.statuses) <= set(game.playbook(ruleset).statuses)
    assert set(own.chapters) - set(shared.chapters) <= set(chapters(game))


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_each_of_a_games_main_stats_and_roles_has_an_icon_of_its_own(game):
    assert set(game.highlights) <= set(icons_of(game).stats)
    assert {role.icon for role in game.roles.values()} <= set(icons_of(None).roles)


def test_gear_has_its_own_icon_or_its_kinds_or_a_bag():
    gear = [("crossbow", "weapon"), ("homebrew-flail", "weapon"), (None, "armor"), (None, "pet")]
    icons = "".join(item_icon(SALUNA, key, kind) for key, kind in gear)
    assert shown(icons) == ["crossbow", "broadsword", "breastplate", "swap-bag"]


def test_an_entry_of_the_compendium_has_its_own_icon_or_its_chapters():
    entries = [("weapons", "crossbow"), ("statuses", "frog"), ("perimeters", "mind"), ("jobs", "adept")]
    assert shown("".join(entry_icon(SALUNA, *entry) for entry in entries)) == ["crossbow", "frog", "brain", "barbute"]


def test_a_game_with_no_icons_of_its_own_gets_the_shared_ones(tmp_path):
    game = GameIn(tmp_path)
    icons = game_icon(game) + stat_icon(game, "hp") + stat_icon(game, "whiskers") + status_icon(game, "sugar-rush")
    assert shown(icons) == ["rolling-dices", "hearts", "round-star", "sparkles"]
    assert role_icon("juggler") == role_icon("hero")


def test_an_icon_that_is_not_there_is_an_error_that_names_it(tmp_path):
    with pytest.raises(ImproperlyConfigured, match=r"icons\.toml names .*: cheese-wedge\."):
        game_icon(GameIn(tmp_path, '[items]\ncheddar = "cheese-wedge"'))


def test_ids_that_differ_by_one_mostly_get_different_emblems():
    # 50 draws from over 4,000 emblems repeat one about 0.3 times.
    assert len({avatar(SALUNA, UUID(int=number)) for number in range(50)}) >= 47


def test_an_npc_looks_like_the_last_creature_in_its_name_and_like_its_copies():
    assert shown(npc_avatar(SALUNA, "Wolf Spider 2")) == ["long-legged-spider"]
    assert npc_avatar(SALUNA, "Rionas 12") == npc_avatar(SALUNA, "Rionas")


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Wren", "Gutter Rat 1", "Giant Spider 1", "Ogre 12"], ["Wr", "GR1", "GS1", "O12"]),
        (["Wren", "Wraith"], ["Wr1", "Wr2"]),
        (["Gutter Rat 1", "Gutter Rat 2", "Giant Rat 1"], ["GR3", "GR2", "GR4"]),
        (["7", " "], ["7", "?"]),
    ],
)
def test_no_two_tokens_have_the_same_label(names, labels):
    assert list(initials(SimpleNamespace(id=name, name=name) for name in names).values()) == labels


@pytest.mark.rendering
def test_a_character_has_one_emblem_on_every_page_until_it_has_a_portrait(hall, hero):
    mission = hall.mission(hero, status="open")
    fight = hall.add("encounters", name="Ambush")["id"]
    clan = hall.add("clans", name="Lanterns", leader=hero.id)["id"]
    sheet = f"/characters/{hero.id}/"
    own = ["/characters/", sheet, f"{sheet}print/"]
    at_the_table = [hall.page, f"{hall.page}roster/", f"/{mission}", f"/clans/{clan}/", f"/encounters/{fight}/"]
    pages = [*((hero.client, path) for path in own), *((hall.gm, path) for path in at_the_table)]

    def without(html):
        return [path for client, path in pages if html not in client.get(path).text]

    emblem = avatar(games()["systopia"], hero.id)
    assert without(emblem) == []
    hero.client.put(f"{hero.url}portrait/", picture(), content_type="image/png")
    assert (without(f"{hero.id}/portrait/?v="), len(without(emblem))) == ([], len(pages))
