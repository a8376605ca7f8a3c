import re
from html import unescape

import pytest

from questhall.http.heavy_work import Busy
from rules.registry import games
from sheets.comparing import typical
from tests.campaigns.calls import Hall, done
from tests.helpers import Remote


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """Only Saluna keeps its roles, so that the tests of tables don't wait for a suggestion."""
    for key in ("systopia", "soluna"):
        monkeypatch.setitem(vars(games()[key]), "roles", {})
    typical._typical.cache_clear()


def compare(character, query=""):
    reply = character.client.get(f"{character.page}?tab=compare{query}")
    assert reply.status_code == 200
    return reply.text


def rows(page, element_id="versus"):
    table = page.split(f'id="{element_id}"')[1].split("</table>")[0]
    table = re.sub('<(b|span)[^>]* aria-hidden="true">.</(b|span)>', "", table).replace("<small>", "; ")
    cells = (re.findall("<t[hd][ >].*?</t[hd]>", row, re.DOTALL) for row in table.split("<tr"))
    return [tuple(unescape(re.sub("<.*?>", "", cell)).strip() for cell in row) for row in cells]


def test_two_characters_stand_side_by_side_with_their_differences_marked(owner):
    def made(name, strength, hyper, attack_id, **fields):
        build = {"stats": {"strength": strength, "agility": 14}, "abilities": {"hyper": hyper}}
        build["attacks"] = {attack_id: {"name": "Jab", "slot": "up-attack", "benefits": {"accurate": hyper}}}
        return Remote.create(owner, name=name, build=build, **fields)

    ash = made("Ash", 20, 1, "a", gear={"g": {"name": "<b>Rope", "quantity": 2}})
    page = compare(ash, f"&other={made('Birch', 24, 2, 'b').id}")
    found = rows(page)
    assert {
        ("Strength (differs)", "20", "24 (+4)"),
        ("Strength mod (differs)", "+5", "+7 (+2)"),
        ("Agility", "14", "14"),
        ("Hyper (differs)", "1", "2 (+1)"),
        ("<b>Rope (differs)", "×2", "none"),
    } <= set(found)
    ((_, left, right),) = [row for row in found if row and row[0].startswith("Jab")]
    assert left.startswith("Damage 20, Accuracy +7")
    assert right.endswith("Accurate 2")
    assert any(row[:1] == ("Power points (differs)",) for row in found)
    assert "<b>Rope" not in page


def test_two_versions_and_only_their_differences(draft):
    draft.set_stats(strength=20, agility=14)
    draft.set_stats(strength=22)
    history = draft.client.get(f"{draft.page}?tab=history&old=2").text
    link = unescape(re.search('id="comparison:side-by-side" href="[?]tab=compare([^"#]*)', history)[1])
    page = compare(draft, link + "&differences=true")
    assert ("Strength (differs)", "20", "22 (+2)") in rows(page)
    assert ("Agility", "14", "14") not in rows(page)
    assert "Strength 20 → 22" in page
    assert "They are the same." in compare(draft, "&other=versions&old=3")
    assert "The versions run from 1 to 3." in compare(draft, "&other=versions&old=9")


def test_entries_of_one_name_each_get_a_row(draft):
    draft.patch(gear={"a": {"name": "Rope"}, "b": {"name": "Rope", "quantity": 3, "order": 1}})
    found = rows(compare(draft, "&other=versions"))
    assert found[-2:] == [("Rope (differs)", "none", "×1"), ("Rope (differs)", "none", "×3")]


def test_a_key_that_two_sections_share_is_named_from_its_own(owner):
    character = Remote.create(owner, system="soluna")
    character.patch(build={"exp": 300, "advances": {"4": {"perimeter": "mind"}}})
    assert ("Level 4 (differs)", "none", "Perimeter raised Mind") in rows(compare(character, "&other=versions"))


def test_only_characters_that_the_user_may_see_can_be_compared(hall, hero, player, fellow, gm, outsider):
    secret = {"story": {"private_notes": "MARKER"}}
    mate = hall.hero(fellow, "Mate", build=secret)
    binned = Remote.create(player, name="Secret binned")
    done(player, "delete", f"characters/{binned.id}/")
    npc = hall.add("npcs", name="Secret villain", kind="build")["character"]
    hidden = [
        Remote.create(fellow, name="Secret elsewhere").id,
        Remote.create(outsider, name="Secret stranger").id,
        Remote.create(player, name="Secret of Soluna", system="soluna").id,
        binned.id,
        npc,
        "nonsense",
    ]
    for other in hidden:
        page = compare(hero, f"&other={other}")
        assert "There is no such character" in page
        assert "Secret" not in page
        assert 'id="versus"' not in page
    page = compare(hero, f"&other={mate.id}")
    assert rows(page)[1][2].startswith("Mate")
    assert "MARKER" not in page
    assert "MARKER" not in compare(mate.by(gm), "&other=versions")
    assert rows(compare(hero.by(gm), f"&other={npc}"))[1][2].startswith("Secret villain")


def test_a_game_with_no_roles_has_the_chart_alone(draft):
    draft.set_stats(strength=20)
    page = compare(draft)
    assert ("Strength", "20") in rows(page, "stats-table")
    assert "typical" not in page.lower()


def test_the_typical_character_is_legal_and_of_the_same_level(owner):
    character = Remote.create(owner, system="saluna", build={"exp": 200})
    page = compare(character, "&other=typical")
    usual = typical.typical(games()["saluna"], None, 200)
    assert usual.sheet.legal
    assert usual.character.build.job
    assert ("Level", "3", "3") in rows(page)
    assert ("Health", str(character.read()["sheet"]["stats"]["health"]["value"]), str(usual.sheet["health"])) in rows(
        page, "stats-table"
    )
    assert "Damage a turn" in [row[0] for row in rows(page, "strengths-table") if row]


def test_it_is_worked_out_once_for_each_exp_and_rules_and_only_on_this_view(gm, player):
    hall = Hall(gm, player, system="saluna")
    hero, searches = Remote.create(player, system="saluna", campaign=hall.id), []
    for step in (
        lambda: player.get(hero.page),
        lambda: compare(hero),
        lambda: compare(hero.by(gm)),
        lambda: hall.rule(starting_money=77) and compare(hero),
        lambda: hero.patch(build={"exp": 100}) and compare(hero),
    ):
        step()
        searches.append(typical._typical.cache_info().misses)
    assert searches == [0, 1, 1, 2, 3]


def test_a_busy_server_says_so_and_tries_again_next_time(owner, monkeypatch):
    def busy():
        raise Busy("Busy")

    character = Remote.create(owner, system="saluna")
    with monkeypatch.context() as patched:
        patched.setattr(typical, "heavy_work", busy)
        page = compare(character, "&other=typical")
    assert "too busy to work out a typical character" in page
    assert rows(page, "stats-table")[1] == ("Stats", "Kestrel")
    assert rows(compare(character), "stats-table")[1] == ("Stats", "Kestrel", "Typical")
