"""What is found, and in which order. Both databases must give these same answers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.campaigns.calls import Hall, done
from tests.campaigns.search.asking import ask, found, marked, page, titles


def test_every_kind_of_thing_is_found_and_its_link_opens(hall, player):
    hero = hall.hero(player, "Wren", build={"story": {"background": "Raised by a quokka."}})
    made = {
        "character": hero.id,
        "page": page(hall, "Marsh", "A quokka lives here.")["id"],
        "npc": hall.add("npcs", name="Warden", description="Keeps a quokka.", revealed=True)["id"],
        "clan": hall.add("clans", name="Lanterns", motto="For the quokka!", revealed=True)["id"],
        "mission": hall.add("missions", name="Salt Road", level=1, briefing="Find the quokka.")["id"],
        "proposal": hall.add("proposals", by=player, name="A hunt", briefing="After the quokka.")["id"],
        "journal_entry": hall.add("journal", title="Day one", text="Saw a quokka.", shared=True)["id"],
        "post": hall.add("posts", text="Is that a quokka?")["id"],
        "rule": "homebrew/" + hall.add("homebrew/item", name="Whistle", description="Calls a quokka.")["key"],
    }
    hits = found(hall, "quokka", player)
    assert {hit["type"]: hit["id"] for hit in hits} == made
    for hit in hits:
        assert marked(hit) == ["quokka"]
        assert player.get(hit["link"].partition("#")[0]).status_code == 200
        assert found(hall, "quokka", player, type=hit["type"]) == [hit]


def test_the_query_can_have_the_name_that_other_lists_give_it(hall):
    page(hall, "Quagmire")
    assert titles(hall, "", search="quagmire") == ["Quagmire"]


def test_the_best_come_first(hall):
    hall.add("homebrew/item", name="Whistle", description="Calls a quokka.")
    page(hall, "The Quokka")
    page(hall, "Quokkas")
    page(hall, "Old quokka den")
    hall.add("homebrew/item", name="Quokka charm")
    page(hall, "Quokkaville")
    page(hall, "North Quokkaland")
    page(hall, "Said often", "Quokka, quokka and more quokkas.")
    page(hall, "In a heading", "## Of quokkas\nNone.")
    page(hall, "Tagged", tags=["quokka"])
    page(hall, "Said once, earlier", "A quokka.")
    page(hall, "Said once, later", "A quokka.")
    page(hall, "Starts a word", "Quokkalike.")
    for text in ("First quokka.", "Second quokka.", "Quokkaish."):
        hall.add("posts", text=text)
    expected = [
        *("The Quokka", "Quokkas", "Old quokka den", "Quokka charm", "Quokkaville", "North Quokkaland"),
        *("Tagged", "In a heading", "Said often", "Said once, later", "Said once, earlier", "Starts a word"),
        *("Second quokka.", "First quokka.", "Quokkaish.", "Whistle"),
    ]
    assert titles(hall, "quokka") == expected
    # Each page of results is asked for afresh, and must agree with the whole.
    assert [title for start in range(0, 16, 2) for title in titles(hall, "quokka", offset=start, limit=2)] == expected


def test_every_word_is_needed_and_one_in_the_title_counts_for_more(hall):
    page(hall, "Quokka", "It eats samphire.")
    page(hall, "Marsh", "Samphire, and a quokka.")
    page(hall, "Shore", "Only samphire.")
    assert titles(hall, "the samphire of a quokka") == ["Quokka", "Marsh"]


@pytest.mark.parametrize(
    ("written", "query", "match"),
    [
        ("Café Noir", "cafe", "Café"),
        ("Cafe Noir", "CAFÉ", "Cafe"),
        ("Cafe\u0301s", "café", "Cafe\u0301s"),
        ("Ærøskøbing", "aerosk", "Ærøskøbing"),
        ("Straße", "strasse", "Straße"),
        ("two cities", "city", "cities"),
        ("one city", "cities", "city"),
        ("a wolf", "wolves", "wolf"),
        ("the Elves", "elf", "Elves"),
        ("guardsmen", "guardsman", "guardsmen"),
        ("he smuggled it", "smuggling", "smuggled"),
        ("running", "runni", "running"),
        ("Kestrel’s oath", "kestrel", "Kestrel’s"),
        ("l'auberge", "auberge", "auberge"),
        ("half-orc", "orc", "orc"),
        ("Дракон спит", "драк", "Дракон"),
        ("東京の古い城です", "古い城", "古い城"),
        ("東京の古い城", "城", "城"),
        ("Sir東京", "東京", "東京"),
        ("हिन्दी भाषा", "हिन्दी", "हिन्दी"),
        ("🙂 a 🐉 sleeps", "🐉", "🐉"),
        ("deals 2d6*10", "2d6", "2d6"),
        ("salt", "salt OR pepper", None),
        ("the cartographer", "graph", None),
        ("a quokka", "q", None),
        ("[a map](https://example.org/quokka)", "quokka", None),
    ],
)
def test_what_a_query_forgives(hall, written, query, match):
    page(hall, "Notes", written)
    assert [marked(hit) for hit in found(hall, query, type="page")] == ([[match]] if match else [])


def test_an_alias_and_a_tag_are_found_and_shown(hall):
    page(hall, "Saltmarsh", "A town.", aliases=["The Brine"], tags=["coast/north"])
    for query in ("brine", "#coast"):
        assert [hit["excerpt"] for hit in found(hall, query, type="page")] == ["The Brine, #coast/north"]
    assert [hit["excerpt"] for hit in found(hall, "saltmarsh")] == ["A town."]


def test_an_excerpt_is_plain_text_around_the_most_words(hall):
    middle = (
        "> [!note] **The** _quokka_ of [[Places/Marsh|the fen]] eats [samphire](https://example.org) ![[a.png]] <b>"
    )
    page(hall, "Notes", f"# Top\nA quokka. {'Before it. ' * 40}\n\n{middle}\n\n{'After it. ' * 40}")
    [hit] = found(hall, "samphire quokka")
    assert "Before it. The quokka of the fen eats samphire <b> After it." in hit["excerpt"]
    assert set(hit["excerpt"][1:-1].split()[:3] + hit["excerpt"][1:-1].split()[-3:]) <= {"Before", "After", "it."}
    assert hit["excerpt"][0] == hit["excerpt"][-1] == "…"
    assert len(hit["excerpt"]) <= 182
    shown = hall.gm.get(f"{hall.page}search/?q=samphire+quokka").text
    assert "The <mark>quokka</mark> of the fen eats <mark>samphire</mark> &lt;b&gt; After" in shown


def test_the_games_rules_are_found(gm, player):
    hall = Hall(gm, player, system="saluna")
    first = found(hall, "dagger", player)[0]
    assert (first["type"], first["title"]) == ("rule", "Dagger")
    address, _, anchor = first["link"].partition("#")
    assert f'id="{anchor}"' in player.get(address).text


def test_next_leads_through_all_the_results_once(hall):
    made = [page(hall, f"Note {number}", "A quokka.")["id"] for number in range(7)]
    reply, ids = ask(hall, "quokka", limit=3).json(), []
    while reply["next"]:
        ids += [hit["id"] for hit in reply["results"]]
        reply = hall.gm.get(reply["next"]).json()
    assert ids + [hit["id"] for hit in reply["results"]] == made[::-1]


@pytest.mark.parametrize(
    "query",
    [
        '"quokka',
        "quokka'",
        "'quokka':*",
        "quokka\0",
        "(quokka) & !",
        "\\quokka\\",
        "{quokka}%",
        "^quokka*",
        "quokka " * 9000,
    ],
    ids=range(9),
)
def test_operators_are_only_punctuation(hall, query):
    page(hall, "Notes", "A quokka.")
    assert titles(hall, query) == ["Notes"]
    assert "<mark>quokka</mark>" in hall.gm.get(f"{hall.page}search/", {"q": query}).text


@pytest.mark.parametrize("query", ["", " ", "\0", "***", "'", "\u0301", "x" * 50_000, "龘" * 300], ids=range(8))
def test_a_query_with_nothing_to_find_gives_an_empty_list(hall, query):
    assert ask(hall, query).json() == {"results": [], "next": None}


def test_any_text_can_be_stored_and_searched_for(hall):
    route = f"pages/{page(hall, 'Notes')['id']}/"

    @given(st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="%*_~=`[]"), max_size=12))
    def check(text):
        done(hall.gm, "patch", route, text=f"quokka {text}")
        assert titles(hall, f"quokka {text}", type="page") == ["Notes"]

    check()


def test_a_page_with_more_tokens_than_postgresql_holds_is_still_stored(hall):
    def distinct(first):
        return "".join(chr(0x20000 + first + step * turn % 997) for turn in range(1, 100) for step in range(997))

    page(hall, "Notes", f"quokka {distinct(0)} %%samphire {distinct(1000)}%%")
    assert titles(hall, "quokka samphire") == ["Notes"]


def test_a_faulty_filter_is_named(hall):
    for name, value in (("type", "spaceship"), ("limit", 0), ("offset", 1000)):
        reply = ask(hall, "quokka", **{name: value})
        assert (reply.status_code, name in reply.text) == (400, True)


def test_the_box_searches_the_campaign_from_its_pages_and_sheets_and_else_the_compendium(hall, hero, player, draft):
    for address in (hall.page, hero.page):
        assert f'action="{hall.page}search/"' in player.get(address).text
    for address in ("/", "/characters/", "/campaigns/", draft.page, "/no-such-page/", hall.page):
        assert 'action="/compendium/"' in draft.client.get(address).text
