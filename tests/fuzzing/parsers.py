"""The parsers that we wrote, each with what must hold of any text that it is given."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import count, cycle
from typing import NamedTuple

from django.core.exceptions import ValidationError
from markdown_it import MarkdownIt
from markupsafe import Markup

from campaigns.links.formatting import decorate, gather_links
from campaigns.links.syntax import addresses_in, key_of, links_in
from campaigns.maps.uploads import _board_of, _vtt_file
from campaigns.posts.commands import roll_lines, without_rolls
from campaigns.search.excerpts import excerpt, marks
from campaigns.search.words import terms_of, without_markup
from campaigns.vaults.front_matter import read_note, written_note
from campaigns.world.merging import merged
from campaigns.world.secrets import passage_spans, revealed, split, unwrapped, with_secrets
from campaigns.world.tags import inline_tags
from questhall.http import discord
from questhall.http.bbcode import as_bbcode
from questhall.http.errors import BadInput, TooLarge
from questhall.http.json_files import read_fields
from questhall.http.markdown import as_html, escaped, parsed, plain_lines, plain_text
from questhall.http.typed_values import read_number
from rules.documents import with_value
from rules.play.notation import DiceSum, read_roll, roll_freely
from rules.play.rolling import Dice
from rules.registry import games
from rules.space.board import Board
from rules.text.sheets import game_of, read_text, write_text
from rules.validation import Malformed
from tests.campaigns.maps.maps import vtt

STOCK_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Parser(NamedTuple):
    modules: tuple[str, ...]
    """Their coverage guides the search."""
    read: Callable
    check: Callable
    """It takes the text, and what was read."""
    refusals: tuple[type[Exception], ...]
    samples: list[str]
    marks: list[str]


def check_roll(text, action):
    # Neither of these may be refused, now that the text has been read.
    try:
        again = read_roll(action.name) if isinstance(action, DiceSum) else None
        lowest, highest = (roll_freely(text, Dice(roll)).total for roll in (lambda sides: 1, lambda sides: sides))
    except Malformed as refusal:
        raise AssertionError from refusal
    if again:
        assert again.terms == action.terms
        assert action.low <= lowest <= action.high
        assert lowest + highest == action.low + action.high
    if again and re.fullmatch(r"[-+()1-9d ]+", text):
        # Python's own arithmetic, with every die at its highest.
        sum_of_dice = re.sub(r"(\d*)d(\d+)", lambda die: f"({die[1] or 1}*{die[2]})", text.replace(" ", ""))
        assert highest == eval(sum_of_dice)


def check_post(text, rolls):
    assert len(without_rolls(text, rolls)) <= len(text)
    assert roll_lines(without_rolls(text, rolls)) == []


def check_number(text, number):
    assert read_number(f"{number:,}") == read_number(str(number)) == number
    with suppress(ValueError):
        assert int(text) == number


def read_sheet(text):
    game = game_of(text) or games()["systopia"]
    return game, read_text(game, text, game.ruleset())


def check_sheet(text, read):
    game, first = read
    written = write_text(game, first.character, game.ruleset(), first.money or 0)
    try:
        second = read_text(game, written, game.ruleset())
    except Malformed as refusal:
        raise AssertionError from refusal
    public = game.parse(with_value(first.character.document(), ("build", "story", "private_notes"), None))
    assert (second.character.document(), second.money) == (public.document(), first.money or 0)


def read_links(text):
    return list(links_in(text)), [key_of(address) for address in addresses_in(text)], inline_tags(text)


def check_links(text, read):
    """A link that is drawn is also found, or it would be missing from backlinks and break at a renaming."""
    found = {link.address for _, link in read[0]}
    drawn = [child for token in parsed(text) or () for child in token.children or () if child.type == "wikilink"]
    assert all(text[start] in "![" and text[end - 1] in "])" for (start, end), _ in read[0])
    if "`" not in text and "\\" not in text and not re.search("[\0\r]", text):
        assert {child.meta["link"].address for child in drawn} <= found


def read_page(text):
    """Each Z becomes a word of its own, so that it can be followed. A page is stored without carriage returns."""
    numbers = count()
    text = re.sub("Z", lambda _: f"Z{next(numbers)}z", text.replace("\r", "\n"))
    shown = split(text)
    return text, shown, with_secrets(f"{shown.players_text}\n\nMore.", text), unwrapped(shown.secret_text)


def words_in(text):
    return set(re.findall(r"Z\d+z", text))


def secret_words(text) -> Iterator[str]:
    """Ask a stock parser what is in a secret callout, and what is between a pair of %% in plain words."""
    tokens, level = STOCK_MARKDOWN.parse(text), None
    for place, token in enumerate(tokens):
        if token.type == "blockquote_open" and level is None and tokens[place + 1].type == "paragraph_open":
            # One that starts after a comment's mark may be commented out, which that parser doesn't know.
            is_secret = tokens[place + 2].content.lower().startswith("[!secret]")
            level = token.level if is_secret and "%%" not in "".join(text.split("\n")[: token.map[0]]) else None
        elif token.type == "blockquote_close" and token.level == level:
            level = None
        elif level is not None:
            yield from words_in(token.content)
    if text.count("%") == 4 and "\\" not in text and "&" not in text:
        plain = [child.content for token in tokens for child in token.children or () if child.type == "text"]
        if " ".join(plain).count("%%") == 2:
            yield from words_in(text.split("%%")[1])


def check_page(_, read):
    text, shown, edited, _ = read
    assert not words_in(shown.players_text) & set(secret_words(text))
    assert words_in(text) == words_in(shown.players_text) | words_in(shown.secret_text)
    assert with_secrets(shown.players_text, text) == text
    if not split(typed := f"{shown.players_text}\n\nMore.").passages:
        assert split(edited).players_text == typed
        assert words_in(split(edited).secret_text) == words_in(shown.secret_text)
    for start, end in passage_spans(text):
        assert words_in(revealed(text[start:end])) <= words_in(text[start:end])


def read_merge(text):
    base, mine, theirs = [*text.split("|", 2), "", ""][:3]
    return base, mine, theirs, merged(base, mine, theirs)


def check_merge(_, read):
    """No line that either added is lost, and none is made up."""
    if read[-1] is not None:
        base, mine, theirs, result = (set(each.split("\n")) - {""} for each in read)
        assert (mine | theirs) - base <= result <= mine | theirs | base


def check_note(text, note):
    """An import drops NULs and carriage returns before it reads a note."""
    if not re.search("[\0\r]", text):
        again = read_note(written_note(note))
        assert (again.text, again.title, again.kind) == (note.text, note.title, note.kind)
        assert (again.tags, again.aliases) == (note.tags, note.aliases)
        assert replace(read_note(written_note(again)), trouble="") == replace(again, trouble="")


def read_map(text):
    return _board_of(_vtt_file(text.encode()))


def check_map(_, board):
    assert Board.model_validate_json(board.model_dump_json()) == board
    ends = [end for wall in (*board.walls, *(door.ends for door in board.doors.values())) for end in wall]
    assert all(0 <= x <= board.width and 0 <= y <= board.height for x, y in ends)


def read_search(text):
    query, _, page = text.partition("\n")
    terms, plain = terms_of(query), without_markup(page)
    found = excerpt([plain], terms) if terms else ""
    return terms, found, marks(found, terms) if terms else []


def check_search(_, read):
    terms, found, spans = read
    # The database's query is made by putting these in quotes.
    words = [word for term in terms for word in (term.word, *term.stems)]
    assert all(word and all(letter.isalnum() or not letter.isascii() for letter in word) for word in words)
    assert len(found) <= 182
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(set(edges))
    assert all(0 <= edge <= len(found) for edge in edges)


def read_markdown(text):
    if tokens := parsed(text):
        gather_links(tokens)
        decorate(tokens, lambda link: Markup("<a>{}</a>").format(link.words), "c", anchors=True)
    return as_html(tokens or []), as_bbcode(text), plain_lines(text)


def check_markdown(text, read):
    html, bbcode, _ = read
    assert not re.search(r'<(script|img|iframe)|<[^>]* href="javascript:', html)
    opened = []
    for closing, tag in re.findall(r"\[(/?)(\w+)[]=]", bbcode):
        assert tag in ("b", "i", "s", "quote", "list", "url", "code")
        assert opened.pop() == tag if closing else not opened.append(tag)
    assert not opened
    if "\0" not in text:
        assert plain_text(escaped(f"a {text}")) == " ".join(f"a {text}".split())


def check_discord(text, safe):
    """Discord drops a backslash before a mark, and draws nothing for a zero-width space."""
    assert re.sub(r"\\(\W|_)", r"\1", safe).replace("\u200b", "") == text.replace("\u200b", "")
    assert not re.search(r"[*_~`|<>\[\]]|@(?!\u200b)|://|^\s*[#+-]", re.sub(r"\\.", "x", safe), re.MULTILINE)
    for limit in (0, 1, 2, len(text) // 2, len(text)):
        short = discord.cut(safe, limit)
        assert discord.length(short) <= limit
        assert "\\" not in re.sub(r"\\[^…]", "", short)


def read_json_file(text):
    fields = read_fields(BytesIO(text.encode()))
    return {name: field.value if isinstance(field, tuple) else [each.value for each in field] for name, field in fields}


def check_json_file(text, document):
    assert json.dumps(document) == json.dumps(json.loads(text.removeprefix("\ufeff")))


def sample_sheets():
    for game in games().values():
        lines = write_text(game, next(iter(game.samples.values())), game.ruleset(), 120).splitlines()
        # A short sheet is read many times faster than a whole one.
        for start, size in zip(range(2, len(lines), 6), cycle((8, 12))):
            yield "\n".join([*lines[:2], *lines[start : start + size]])
    yield "== Wick ==\n[b]STR[/b] 24 (+7)   END 20   lvl 30\nHP: 410/535\n* Lucky 2, ~~Hyper~~\nBackstory:\nShe _ran_."


ODD = [*"\n \t\r\u00a0\u2028\ufeff\u0301éİß²٣龍🐉\\a1"]
DICE = [*"d+-()[]%,`−0", "2d6", "d20", "1,000", "/roll ", "99", *ODD]
SHEET = [*':,;()[]|"*_~#=-+/.×<>&', "\n- ", "\n    ", "\n| ", ": ", " x2", " -> ", "1,000", *ODD]
SHEET += ["**", "~~", "[b]", "[/b]", "<br>", "[s]", "&amp;", "[#a]", "Name", "Level", "EXP", "HP", "Notes", "Money"]
SHEET += ["Attacks", "Gear", "Equipped", "Skills", "Description", "Damage"]
MARKDOWN = [*"[]()!#|*_<>`%-=^&~", "[[", "]]", "](", "\n\n", "\n> ", "> ", "- ", "1. ", "```", "~~~", "\n```\n", *ODD]
MARKDOWN += ["    ", "[!note]", "==", "2d6", " | ", "\n|-|-|\n", "http://a", "%20", ".md", "**", "&#91;", "[a]: b"]
MARKDOWN += ["\n# ", "\n---\n"]
SECRETS = [*MARKDOWN, *["Z", "%%", "%%Z%%", "[!secret]", "\n> [!secret] Z\n", "\n> Z", "\nZ"] * 4]
YAML = [*":-[]{},#&*!|>?'\"%", ": ", "\n- ", "\n  ", "---\n", "...", *ODD]
YAML += ["tags", "aliases", "kind", "questhall-", "title"]
JSON = [*'{}[],:"-.0', "null", "true", "1e9", "1e-9", "0.5", "99", '{"x":21,"y":31},', "\\u0000", "\\ud800", *ODD]
PAGE = "# Inn\n\n> [!tip]- Ask\n> **Roll** 2d6 at [[Coast/Inn#Bar|the inn]] ![a](b.png) #sea\n\n- `x`\n\na|b\n-|-\nc|d"

PARSERS = {
    "dice": Parser(
        ("rules.play.notation",),
        read_roll,
        check_roll,
        (Malformed,),
        ["3d6+2", "/roll d% - (2d4 - [1])", "4d6", "4df"],
        DICE,
    ),
    "posts": Parser(
        ("campaigns.posts.commands",),
        roll_lines,
        check_post,
        (Malformed,),
        ["Hi\n/roll d6 # Luck\n```\n/r x\n```"],
        [*DICE, *"#>", "```"],
    ),
    "numbers": Parser(
        ("questhall.http.typed_values",),
        read_number,
        check_number,
        (ValidationError,),
        ["-43,500", "1.000"],
        [*"+-−,.'0_", "000", *ODD],
    ),
    "sheets": Parser(
        tuple(f"rules.text.{name}" for name in ("facts", "lines", "markup", "naming", "read", "records", "writer")),
        read_sheet,
        check_sheet,
        (Malformed,),
        list(sample_sheets()),
        SHEET,
    ),
    "links": Parser(
        ("campaigns.links.syntax", "campaigns.links.scanning", "questhall.http.wikilinks"),
        read_links,
        check_links,
        (),
        [PAGE, "[[a]]"],
        MARKDOWN,
    ),
    "secrets": Parser(
        ("campaigns.world.secrets", "campaigns.links.scanning", "markdown_it.rules_block"),
        read_page,
        check_page,
        (),
        ["Z %%Z%% Z", "Z\n\n> [!secret] Z\n> Z\nZ\n\nZ", "- `Z`\n  > [!secret]\n  > Z"],
        SECRETS,
    ),
    "merging": Parser(
        ("campaigns.world.merging",),
        read_merge,
        check_merge,
        (),
        ["a\n\nb\n\nc|x\n\nb\n\nc|a\n\nb\n\ny"],
        [*"abc|\n", "\n\n", "a\n"],
    ),
    "front-matter": Parser(
        ("campaigns.vaults.front_matter",),
        read_note,
        check_note,
        (),
        ["---\ntags: [a, b]\naliases:\n- C\nkind: place\nhp: 3 # x\n---\nText"],
        YAML,
    ),
    "maps": Parser(("rules.space",), read_map, check_map, (BadInput, TooLarge), [vtt(image="").decode()], JSON),
    "search": Parser(
        ("campaigns.search",),
        read_search,
        check_search,
        (),
        [f"the inn's wolves 龍王\n{PAGE} wolf 龍王山"],
        [*MARKDOWN, "'", "½"],
    ),
    "markdown": Parser(
        ("campaigns.links.formatting", "questhall.http.markdown", "questhall.http.bbcode"),
        read_markdown,
        check_markdown,
        (),
        [PAGE, "[a](http://b) *c*"],
        MARKDOWN,
    ),
    "discord": Parser(
        ("questhall.http.discord",),
        discord.escaped,
        check_discord,
        (),
        ["# @all *a*\n1. http://b"],
        [*MARKDOWN, *"@+.", "://"],
    ),
    "json-files": Parser(
        ("questhall.http.json_files",),
        read_json_file,
        check_json_file,
        (BadInput, TooLarge),
        ['{"a": 1.5, "b": [{"c": "d"}, []], "e": {}}'],
        JSON,
    ),
}
