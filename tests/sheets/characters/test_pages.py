import re
from functools import partial

from sheets.models import Character
from tests.helpers import Remote, queries


def test_the_builder_the_list_the_print_the_api_and_a_duplicate_show_one_total(owner):
    character = Remote.create(owner, build={"stats": {"endurance": 20}})
    copy = Remote(owner, character.post("duplicate/").json()["id"])
    for each in (character, copy):
        hp = each.read()["sheet"]["stats"]["hp"]
        assert (hp["value"], [part["value"] for part in hp["parts"]]) == (535, [100, 435])
        assert 'aria-label="HP 535"' in owner.get(each.page).text
    assert 'aria-label="HP 535"' in owner.get(character.page + "print/").text
    assert re.findall(r"<dt>HP</dt><dd><svg.*?</svg>(\d+)", owner.get("/characters/").text) == ["535", "535"]


def test_queries_do_not_grow_with_gear_revisions_or_characters(owner, draft):
    views = ("?tab=gear", "?tab=gear&part=shop", "?tab=gear&part=money", "?tab=play", "?tab=history", "print/")
    draft.fund(1)

    def counts(name):
        requests = (
            lambda: owner.get(draft.page),
            lambda: draft.type({"name": name}),
            lambda: owner.get("/characters/"),
            *(partial(owner.get, draft.page + view) for view in views),
        )
        return [queries(request) for request in requests]

    new = counts("New")
    draft.patch(gear={f"g{n}": {"item": "cube"} for n in range(100)})
    for strength in range(11, 31):
        draft.set_stats(strength=strength)
        draft.fund(1).post("rolls/", roll="d6")
        Remote.create(owner)
    assert counts("Veteran") == new


def test_a_form_sent_twice_makes_one_character(owner):
    form = {"start": "systopia/kestrel", "name": "", "idempotency_key": "k"}
    first, second = (owner.post("/characters/new/", form) for _ in range(2))
    assert first.url == second.url
    assert Character.objects.get().name == "Kestrel Vane"


def test_a_refused_new_character_keeps_its_name(owner):
    reply = owner.post("/characters/new/", {"name": "Zoë"})
    assert 'value="Zoë"' in reply.text
    assert "Choose how to start." in reply.text


def test_search_duplicate_bin_and_restore_from_the_list(owner, draft):
    owner.post(draft.page + "duplicate/")
    assert owner.get("/characters/?search=COPY").text.count('class="cover"') == 1
    owner.post(draft.page + "bin/")
    assert owner.get(draft.page).status_code == 404
    assert "Bring back Kestrel" in owner.get("/characters/bin/").text
    owner.post(draft.page + "unbin/")
    assert owner.get(draft.page).status_code == 200


def test_a_sheet_page_is_its_owners_alone(draft, outsider, visitor):
    assert [outsider.get(draft.page).status_code, outsider.post(draft.page + "bin/").status_code] == [404, 404]
    assert visitor.get(draft.page).url.startswith("/accounts/sign-in/")


def test_fields_are_locked_for_those_who_may_not_change_them(approved, owner, gm, fellow):
    def locked(client):
        page = client.get(approved.page).text
        return [f'id="{name}" disabled' in page for name in ("build.exp", "build.stats.strength")]

    assert [locked(client) for client in (gm, owner, fellow)] == [[False, False], [True, False], [True, True]]


def test_a_story_is_markdown_and_never_markup(owner, draft):
    draft.patch(
        build={"story": {"notes": "**Bold** <script>alert(1)</script> [x](javascript:alert(1)) ![i](http://a/b)"}}
    )
    page = owner.get(draft.page + "?tab=story").text
    assert "<strong>Bold</strong> &lt;script&gt;" in page
    assert not re.search(r'href="javascript|src="http', page)


def test_an_unknown_view_shows_the_first_tab(owner, draft):
    assert 'id="panel:build"' in owner.get(draft.page + "?tab=../../base&open=%00&pick=nothing").text


def test_a_list_with_no_time_to_evaluate_its_sheets_still_opens_them(owner, draft, monkeypatch):
    assert "Level 30" in owner.get("/characters/").text
    monkeypatch.setattr("sheets.characters.pages.LIST_SECONDS", -1)
    page = owner.get("/characters/").text
    assert ("Level 30" in page, f'href="{draft.page}"' in page) == (False, True)


def test_a_read_that_would_take_too_long_is_refused_with_the_reason(hall, hero, monkeypatch):
    monkeypatch.setattr("questhall.http.time_limits.MOST_SECONDS", -1)
    refusal = hall.gm.get(f"/api/v1/{hall.route}characters/")
    assert (refusal.status_code, "too large" in refusal.json()["message"]) == (409, True)
    assert hall.gm.get(f"/api/v1/{hall.route}archive/").status_code == 200
