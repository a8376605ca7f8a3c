"""Search gives no secret away."""

import re

from tests.campaigns.calls import Hall, done
from tests.campaigns.search.asking import ask, found, page, titles
from tests.campaigns.two_worlds import NOISE, UUID_TEXT

SECRET = "quokka samphire vampire " * 3
QUERIES = ("quokka", "quok", "samphire", "vampire", "vamp", "quokka vampire", "marsh", "marsh samphire")


def play(gm, player, fellow, *, with_secrets):
    hall = Hall(gm, player, fellow)

    def secret(text):
        return text if with_secrets else ""

    def hide():
        if with_secrets:
            page(hall, "Quokka", SECRET, shown_to="gms", tags=["marsh"])
            page(hall, "Vampire", SECRET, shown_to=[str(fellow.user.pk)])
            done(gm, "delete", f"pages/{page(hall, 'Binned quokka', SECRET)['id']}/")
            hall.add("npcs", name="Vampire", description=SECRET)
            hall.add("npcs", name="Quokka", kind="build")
            hall.add("clans", name=f"Quokkas {len(hall.list('clans'))}", motto=SECRET, rival=True, revealed=False)
            hall.add("journal", title="Quokka", text=SECRET, shared=False)
            hall.add("posts", text=SECRET, to=[str(fellow.user.pk)])
            hall.add("posts", by=fellow, text=SECRET, to=[str(gm.user.pk)])
            draft = hall.add("missions", name="Quokka", level=1, briefing=SECRET, status="draft")
            done(gm, "post", f"missions/{draft['id']}/posts/", text=SECRET)

    first = page(hall, "Marsh", f"A quokka{secret(f' %%{SECRET}%%')} eats here.")
    page(hall, "Shore", secret(f"> [!secret]\n> # {SECRET}\n\n") + "Samphire, and a quokka.")
    hide()
    hall.add("npcs", name="Warden", description="Has a quokka.", gm_notes=secret(SECRET), revealed=True)
    hall.add("missions", name="Hunt", level=1, briefing="A quokka.", gm_notes=secret(SECRET))
    hall.hero(fellow, "Wren", build={"story": {"notes": "A quokka.", "private_notes": secret(SECRET)}})
    hall.add("posts", text="Quokka!")
    hall.add("posts", text="Psst, samphire.", to=[str(player.user.pk)])
    hide()
    if with_secrets:
        done(gm, "patch", f"pages/{first['id']}/", text=f"A quokka %%marsh {SECRET}%% eats here.")
    return hall


def all_that_is_found(hall, client, **extra):
    replies = [
        ask(hall, query, client, **filters, **extra).json()
        for query in QUERIES
        for filters in ({}, {"limit": 1}, {"limit": 2, "offset": 4}, {"type": "post", "limit": 1})
    ]
    return re.sub(UUID_TEXT, "id", str([(reply["results"], bool(reply["next"])) for reply in replies]))


def test_two_worlds_that_differ_only_in_secrets_give_a_player_the_same(gm, player, fellow):
    plain, secretive = (play(gm, player, fellow, with_secrets=each) for each in (False, True))
    assert titles(secretive, "quokka", player) == ["Wren", "Hunt", "Warden", "Shore", "Marsh", "Quokka!"]
    assert all_that_is_found(plain, player) == all_that_is_found(secretive, player)
    assert all_that_is_found(plain, gm) != all_that_is_found(secretive, gm)
    assert all_that_is_found(secretive, gm, see_as=player.user.pk) == all_that_is_found(plain, player)
    pages = (player.get(f"{each.page}search/?q=quokka").text for each in (plain, secretive))
    assert len({re.sub(UUID_TEXT, "id", NOISE.sub("", each)) for each in pages}) == 1


def test_a_gm_finds_a_secret_passage_and_its_excerpt(hall, player):
    page(hall, "Marsh", "A quokka.\n\n> [!secret]\n> It hoards samphire. %%Truly.%%")
    assert [hit["excerpt"] for hit in found(hall, "samphire")] == ["It hoards samphire. Truly."]
    assert (titles(hall, "quokka samphire"), titles(hall, "quokka samphire", player)) == (["Marsh"], [])


def test_a_gm_who_becomes_a_player_stops_finding_secrets(hall, gm, co_gm):
    page(hall, "Quokka", shown_to="gms")
    assert titles(hall, "quokka", co_gm) == ["Quokka"]
    done(gm, "patch", f"{hall.route}members/{co_gm.user.pk}/", role="player")
    assert titles(hall, "quokka", co_gm) == []


def test_a_whisper_is_found_by_its_author_its_hearers_and_gms(hall, gm, player, fellow):
    hall.add("posts", by=player, text="A quokka.", to=[str(gm.user.pk)])
    hall.add("posts", text="Samphire.", to=[str(fellow.user.pk)])
    assert [len(found(hall, "quokka", each)) for each in (gm, player, fellow)] == [1, 1, 0]
    assert [len(found(hall, "samphire", each)) for each in (gm, player, fellow)] == [1, 0, 1]


def test_a_characters_private_notes_are_found_by_nobody(hall, gm, player):
    hall.hero(player, build={"story": {"private_notes": "A quokka."}})
    assert found(hall, "quokka", gm) == found(hall, "quokka", player) == []


def test_another_campaign_is_not_searched_even_if_its_tokens_start_alike(hall, outsider, monkeypatch):
    for module in ("indexing", "matching"):
        monkeypatch.setattr(f"campaigns.search.{module}.scope_of", lambda campaign_id: "0000")
    page(hall, "Ours", "A quokka.")
    other = Hall(outsider)
    page(other, "Theirs", "A quokka.")
    other.add("posts", text="A quokka.")
    assert ask(hall, "quokka", limit=1).json()["next"] is None
    assert titles(hall, "quokka") == ["Ours"]
