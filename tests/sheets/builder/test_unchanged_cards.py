import re


def edit(hero, typed, has=()):
    headers = {"Accept": "text/html", "Questhall-Has": " ".join(has)}
    return hero.client.patch(hero.url, typed, content_type="application/x-www-form-urlencoded", headers=headers).text


def digests(html):
    return re.findall(r'data-digest="(\w+)"', html)


def left_out(html):
    return set(re.findall(r'id="([^"]+)" data-unchanged', html))


def test_only_cards_that_would_come_out_the_same_are_left_out(draft):
    first = edit(draft, "name=One")
    assert left_out(first) == set()
    second = edit(draft, "build.stats.strength=12", digests(first))
    assert {"level", "build.skills", "build.super_bonuses", "tiles-main"} <= left_out(second)
    assert "build.stats" not in left_out(second)
    assert {"level", "tiles-main"} & left_out(edit(draft, "build.exp=1000000", digests(first))) == set()


def test_a_card_comes_back_with_a_new_id_once_its_entry_is_added(draft):
    first = edit(draft, "build.exp=1000000")
    second = edit(draft, "build.super_bonuses.0123abcd.name=Wings", digests(first))
    assert ("build.super_bonuses" in left_out(second), "Wings" in second) == (False, True)


def test_a_card_whose_add_button_is_locked_is_left_out_too(approved, gm):
    approved.by(gm).patch(build={"exp": 1_000_000})
    assert "build.super_bonuses" in left_out(edit(approved, "name=Two", digests(edit(approved, "name=One"))))
