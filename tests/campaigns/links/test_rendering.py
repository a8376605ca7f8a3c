import re
from uuid import UUID

import pytest
from django.utils.html import strip_tags

from campaigns.access import enter
from campaigns.links.rendering import render
from campaigns.models import Picture
from questhall.http.markdown import markdown, plain_text
from tests.campaigns.arena import OGRE
from tests.campaigns.calls import done
from tests.campaigns.world_pages.calls import Wiki


@pytest.fixture
def html(hall, gm):
    return lambda text, by=gm, source=None: str(render(enter(by.user, hall.id), text, source))


def text_of(client, page):
    body = client.get(f"/pages/{page.id}/").content.decode()
    return body[body.index('id="text"') : body.index("</article>")]


def test_outside_a_campaign_a_link_reads_as_its_words():
    assert markdown("[[Town/Inn#Bar|the <inn>]] [[A#B]]") == "<p>the &lt;inn&gt; A › B</p>\n"
    assert plain_text("See ![[Inn]].") == "See Inn."


def test_a_link_leads_to_its_target_and_a_link_to_nothing_offers_the_page(hall, html, player):
    inn = Wiki.create(hall, "Inn")
    assert f'<a href="/pages/{inn.id}/#h:the-bar" data-card=' in html("[[Inn#The Bar]]")
    offer = f'<p><a class="missing" href="{hall.page}world/?new=Inn" title="Make this page">Inn</a></p>\n'
    assert html("[[Inn]]", player) == offer


def test_a_link_reaches_the_rules_and_its_card_has_the_entry(html, gm):
    link = html("[[Rules/Human Shield]]")
    assert '#entry-human-shield" data-card=' in link
    assert "Human Shield" in gm.get(re.search('data-card="(.*?)"', link)[1]).content.decode()


def test_an_embedded_npc_is_its_live_card_for_those_who_may_see_it(hall, html, gm, player):
    npc = hall.add("npcs", name="Ogre", block=OGRE | {"hp": 77})["id"]
    assert ("77" in strip_tags(html("![[Ogre]]")), "77" in strip_tags(html("![[Ogre]]", player))) == (True, False)
    assert b"nothing here" in player.get(f"{hall.page}card/?type=npc&id={npc}").content
    done(gm, "patch", f"npcs/{npc}/", revealed=True, block={"hp": 66})
    assert "66" in strip_tags(html("![[Ogre]]", player))


def test_every_kind_of_thing_has_a_card(hall, html, player, hero):
    hall.mission(hero, capacity=4)
    hall.add("clans", player, name="Lanterns", leader=hero.id)
    drawn = html("![[Kestrel]] ![[Salt Road]] ![[Lanterns]] ![[Human Shield]]", player)
    assert drawn.count('class="link-card"') == 4
    assert all(words in drawn for words in ("Played by player", "1 of 4 signed up", "Player clan"))


def test_an_embedded_page_keeps_its_secrets_and_embeds_no_further(hall, gm, player):
    Wiki.create(hall, "Inn", "# Bar\n\nAle. %%Poison.%% ![[Town]]\n\n# Yard\n\nMud.", shown_to="all")
    town = Wiki.create(hall, "Town", "![[Inn]]", shown_to="all")
    assert [word in text_of(player, town) for word in ("Ale", "Mud", "Poison")] == [True, True, False]
    assert ("Poison" in text_of(gm, town), text_of(gm, town).count('class="embed"')) == (True, 1)
    town.set(text="![[Inn#Bar]]")
    assert [word in text_of(player, town) for word in ("Ale", "Mud", "Poison")] == [True, False, False]


def test_many_embeds_become_links(hall, html):
    hall.add("npcs", name="Ogre")
    drawn = html("![[Ogre]] " * 200)
    assert drawn.count('class="embed"') <= 20
    assert drawn.count('class="embed"') + drawn.count("data-card") == 200


def test_a_gm_sees_which_words_are_secret_only_where_they_are(hall, gm, html):
    text = "Ale %%is off%%.\n\n> [!secret] Cellar\n> A **door**."
    drawn = text_of(gm, Wiki.create(hall, "Inn", text))
    assert 'Ale <mark class="gm-only" title="GM only">is off</mark>.' in drawn
    assert re.search(r"GM only</p><p>Cellar<br>\nA <strong>door</strong>.</p>\s*</div>", drawn)
    assert "GM only" not in html(text)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Take 2d6+3, or d20 - 1. Then (3d6).", ["2d6+3", "d20 - 1", "3d6"]),
        ("`2d6` [2d6](https://example.org/2d6) and6 3d62x 0d6 v1.2d6", []),
    ],
)
def test_dice_in_text_can_be_rolled(html, text, dice):
    assert re.findall(r'class="dice"[^>]*>(.*?)<', html(text)) == dice


def test_callouts_nest_and_fold(html):
    drawn = "".join(html("> [!Warning] Mind *it*\n> Deep.\n> > [!odd]-\n> > More").split("\n"))
    assert drawn == (
        '<div class="callout caution"><p class="callout-title">Mind <em>it</em></p><p>Deep.</p>'
        '<details class="callout note"><summary class="callout-title">Odd</summary><p>More</p></details></div>'
    )


def test_users_text_stays_text_in_links_cards_and_headings(hall, gm):
    evil = '"><img src=x onerror=y>'
    Wiki.create(hall, evil, evil)
    text = (
        f"# {evil}\n[[{evil}]] ![[{evil}]] [[a|{evil}]] [[#{evil}]] ![[{evil}.png]] [x](/a '%%{evil}%%')\n> [!a] {evil}"
    )
    assert "<img" not in re.sub(r'title="[^"]*"', "", text_of(gm, Wiki.create(hall, "Page", text)))


def test_a_player_gets_a_picture_only_through_a_text_that_a_gm_showed_them(hall, player):
    picture = Picture.objects.create(campaign_id=hall.id, path="art/map.png", image=b"", width=400, height=200)
    guess = Wiki.create(hall, "Guess", "![[map.png]]", by=player)
    guess.by(hall.gm).set(text="![[map.png]] No.")
    assert "No picture: map.png" in text_of(player, guess)
    shown = Wiki.create(hall, "Atlas", "![A map|100](art/map.png)", shown_to="all")
    assert f'<img src="/api/v1/pictures/{picture.pk}/" alt="A map" width="100" height="50"' in text_of(player, shown)


def test_posts_missions_and_stories_follow_a_renamed_page(hall, player, hero):
    inn = Wiki.create(hall, "Inn", shown_to="all")
    hall.add("posts", player, text="[[Inn]]")
    mission = hall.mission(briefing="[[Inn]]")
    hero.patch(build={"story": {"notes": "[[Inn]]"}})
    inn.set(title="Tavern")
    for address in (f"{hall.page}threads/{hall.id}/", f"/{mission}", f"/characters/{hero.id}/?tab=story"):
        assert f'href="/pages/{inn.id}/"' in player.get(address).content.decode(), address


def test_nobody_can_type_the_mark_that_says_gm_only(hall, html, gm, player):
    text = "\ue000a\ue001 &#xe000;b \ufdd0c\ufdd1 &#xfdd0;d"
    assert "<mark" not in html(text, player)
    assert text_of(gm, Wiki.create(hall, "Inn", f"{text} %%x%%")).count("<mark") == 1


def test_a_gm_can_tell_a_secret_in_a_links_words(hall, gm):
    assert "the inn %%x%%</a>" in text_of(gm, Wiki.create(hall, "Town", "See [[Inn|the inn %%x%%]]."))


def test_the_links_of_many_passages_are_looked_up_together(hall, gm, django_assert_max_num_queries):
    text = "".join(f"[[a{n}]]\n\n> [!secret] [[b{n}]]\n\n" for n in range(30))
    page, access = Wiki.create(hall, "Inn", text), enter(gm.user, hall.id)
    with django_assert_max_num_queries(5):
        assert render(access, text, UUID(page.id)).count("GM only") == 30


def test_dice_past_the_pages_budget_stay_as_text(html):
    drawn = html("d6 " * 6000)
    assert (strip_tags(drawn).count("d6"), 1000 < drawn.count("<button") < 6000) == (6000, True)


def test_a_gm_alone_sees_which_links_lead_to_secrets(hall, html, player):
    Wiki.create(hall, "Inn", shown_to="all")
    Wiki.create(hall, "Cellar")
    Wiki.create(hall, "Letter", shown_to=[str(player.user.pk)])
    hall.add("npcs", name="Ogre")
    hall.add("npcs", name="Imp", revealed=True)
    hall.mission(name="Heist", status="draft")
    text = "[[Inn]] [[Cellar]] [[Letter]] [[Ogre]] [[Imp]] [[Heist]]"
    assert re.findall(r'(\w+)</a><span class="secret-link"', html(text)) == ["Cellar", "Letter", "Ogre", "Heist"]
    assert ["Not every player" in html(each) for each in ("![[Inn]]", "![[Cellar]]")] == [False, True]
    assert "Not every player" not in html(f"{text} ![[Letter]]", player)


def test_a_link_reaches_homebrew_as_it_is_now(hall, html, gm, player):
    key = hall.add("homebrew/item", name="Quokka whistle", description="Shrill.")["key"]
    for address in ("quokka whistle", "Homebrew/Quokka whistle", "Rules/Quokka whistle"):
        assert f'href="{hall.page}homebrew/#brew:{key}"' in html(f"[[{address}]]", player)
    assert "Shrill." in player.get(f"{hall.page}card/?rule=Quokka whistle").text
    done(gm, "patch", f"{hall.route}homebrew/item/{key}/", description="Silent.")
    assert "Silent." in html("![[Quokka whistle]]", player)
    done(gm, "delete", f"{hall.route}homebrew/item/{key}/")
    assert 'class="missing"' in html("[[Quokka whistle]]")
