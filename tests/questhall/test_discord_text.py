import pytest
from hypothesis import given
from hypothesis import strategies as st

from questhall.http import discord
from tests.stand_ins.discord import faults


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("2d6+1: a well-aimed hit, #2.", "2d6+1: a well-aimed hit, #2."),
        ("*a* _b_ ~~c~~ ||d|| `e` \\", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("# a\n-# b\n  - c\n> d\n12. e\n1.5", "\\# a\n\\-# b\n  \\- c\n\\> d\n12\\. e\n1.5"),
        ("[a](https://b.invalid)", "\\[a\\](https:\u200b//b.invalid)"),
        ("discord.gg/a Discord.com/invite/b", "discord.\u200bgg/a Discord.\u200bcom/invite/b"),
        ("@here <@&1> <t:1:R>", "@\u200bhere \\<@\u200b&1\\> \\<t:1:R\\>"),
    ],
)
def test_escaped_text_cannot_format_link_or_mention(typed, sent):
    assert discord.escaped(typed) == sent


def test_a_cut_splits_neither_an_escape_nor_an_emoji():
    cuts = [discord.cut(text, 4) for text in ("abcd", "abcde", r"ab\*c", r"a\\bc", "ab😀c")]
    assert cuts == ["abcd", "abc…", "ab…", "a\\\\…", "ab…"]


LONG = st.builds(lambda text, times: text * times, st.text("a😀\\ \n", max_size=4), st.sampled_from([1, 100, 3000]))


@given(LONG, LONG, LONG, LONG, st.lists(st.tuples(LONG, LONG), max_size=30))
def test_any_embed_is_within_discords_limits(title, description, author, footer, fields):
    embed = discord.embed(f"A{title}", description, author=author, footer=footer, fields=fields)
    assert faults(discord.message(description, [embed])) == []


def test_embeds_in_one_message_get_different_links():
    embeds = [discord.embed("A", url="https://a.invalid/b#c")] * 2
    links = [each["url"] for each in discord.message(embeds=embeds)["embeds"]]
    assert links == ["https://a.invalid/b#c", "https://a.invalid/b?n=1#c"]


@pytest.mark.parametrize(
    "change", [{"embeds": []}, {"colour": 1}, {"allowed_mentions": {}}, {"embeds": [{"description": "a" * 3001}] * 2}]
)
def test_the_stand_in_refuses_what_discord_would(change):
    assert faults(discord.message(embeds=[{"title": "A"}]) | change)
