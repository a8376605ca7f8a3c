"""Users' Markdown, as safe HTML or as plain text. Text that would cost too much to format is shown as it was typed."""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from hashlib import blake2b
from secrets import token_hex
from sys import getsizeof
from typing import Any

import nh3
from django.utils.html import escape, linebreaks
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from questhall.http.memory_cache import MemoryCache, Result
from questhall.http.wikilinks import WIKILINK, WikiLink

STEPS_PER_PAGE = 150_000
"""A step is a token, a line or a mark that the parser stops at. 50,000 characters of prose take about 10,000."""
STEPS_PER_CHARACTER = 6
SPARE_STEPS = 500
STEPS_PER_LINK = 10
CHARACTERS_PER_STEP = 25
"""Even text without marks takes some time to read."""
LINK_CHARACTERS_PER_CHARACTER = 10
"""A reference link repeats its address wherever it is used."""
LONGEST_ADDRESS = 4000
MAX_NESTING = 20
BYTES_PER_ENTRY = 500

# Between operands, as in 2d6*10 and STR*DEX, but not before a plural's "s", as in *Potion*s.
TIMES_SIGN = re.compile(r"(?<=[A-Za-z0-9)%])\*(?=[A-Za-z0-9(]|\.\d)(?!s\b)|(?<=\d)\*\*(?=\d)")
EMPHASIS_WITHIN_A_WORD = re.compile(r"(?<![\w*])[A-Za-z]*+\*[A-Za-z]{2,}+\*[A-Za-z]*+(?![\w*])")
LONGEST_WORD = 40
WIKILINK_HERE = re.compile(WIKILINK)
MARKS = re.compile(r"[\\`*_\[\]<>#|~&]")
ENDINGS = {"paragraph_close": "\n", "heading_close": "\n", "tr_close": "\n", "th_close": " · ", "td_close": " · "}


class TooCostly(Exception):
    pass


@dataclass
class Budget:
    steps: int
    refusals: int = 0


_budget: ContextVar[Budget] = ContextVar("markdown_budget")
_PLAIN_TEXTS = MemoryCache[tuple[str, int]](1, lambda kept: BYTES_PER_ENTRY + getsizeof(kept[0]))


@contextmanager
def _using(budget: Budget) -> Iterator[Budget]:
    token = _budget.set(budget)
    try:
        yield budget
    finally:
        _budget.reset(token)


def page_budget() -> AbstractContextManager[Budget]:
    """Make the texts formatted inside share one budget, so that a page of many notes is bounded too."""
    return _using(_budget.get(Budget(STEPS_PER_PAGE)))


def markdown(text: str) -> Markup:
    tokens = parsed(text)
    return as_typed(text) if tokens is None else as_html(tokens)


def as_typed(text: str) -> Markup:
    return Markup(linebreaks(text, autoescape=True))


def trusted(html: Markup) -> Token:
    """Make a token for HTML of the site's own, which isn't cleaned as a user's is."""
    return Token("trusted", "", 0, content=str(html))


def as_html(tokens: list[Token]) -> Markup:
    # While the rest is cleaned, a mark that nobody can guess stands for each trusted piece.
    env: dict[str, Any] = {"mark": token_hex(), "trusted": []}
    html = nh3.clean(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env), link_rel="nofollow noopener noreferrer")
    first, *rest = html.split(env["mark"])
    pieces = (piece.partition(";") for piece in rest)
    return Markup(first + "".join(env["trusted"][int(place)] + after for place, _, after in pieces))


def afford(steps: int) -> bool:
    """Take steps from the page's budget for other work, if that leaves plenty for its texts."""
    page = _budget.get(Budget(STEPS_PER_PAGE))
    if affordable := page.steps - steps > STEPS_PER_PAGE // 3:
        page.steps -= steps
    else:
        page.refusals += 1
    return affordable


def remembered(cache: MemoryCache[tuple[Result, int]], key: Hashable, make: Callable[[], Result]) -> Result:
    """Keep what is made from Markdown. It costs the page's budget as much each time, so keeping it changes no page."""
    with page_budget() as page:
        kept = cache.get(key)
        # With this much left, making it again would be refused nothing.
        if kept and page.steps - 2 * kept[1] > STEPS_PER_PAGE // 3:
            page.steps -= kept[1]
            return kept[0]
        steps, refusals = page.steps, page.refusals
        result = make()
        if page.refusals == refusals:
            cache.set(key, (result, steps - page.steps))
        return result


def plain_text(text: str) -> str:
    """Strip the markup, and put the words on one line for a banner or an excerpt. A template still escapes it."""

    def words() -> str:
        tokens = parsed(text)
        return " ".join((text if tokens is None else " ".join(map(_words, tokens))).split())

    return remembered(_PLAIN_TEXTS, digest(text), words)


def digest(text: str) -> bytes:
    """Stand for a text in a cache's key, which a long one would swell."""
    return blake2b(text.encode(errors="surrogatepass")).digest()


def plain_lines(text: str) -> str:
    """Strip the markup, but keep the paragraphs, the lines, and each item of a list or row of a table."""
    tokens, pieces = parsed(text), []
    if tokens is None:
        return "\n".join(text.strip().splitlines())
    for token in tokens:
        if token.type == "list_item_open":
            pieces.append(f"{token.info}. " if token.info else "• ")
        pieces.append(_words(token, "\n") + ENDINGS.get(token.type, ""))
        if token.level == 0 and token.nesting < 1:
            pieces.append("\n\n")
    lines = (line.removesuffix(" · ").rstrip() for line in "".join(pieces).splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def escaped(text: str) -> str:
    """Make one line of plain text read the same as Markdown."""
    return MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def _words(token: Token, line_break: str = " ") -> str:
    if token.children is None:
        return line_break if token.type in ("softbreak", "hardbreak") else token.content
    return "".join(_words(child, line_break) for child in token.children)


def parsed(text: str) -> list[Token] | None:
    """Parse Markdown, or return None if the work would be out of proportion or the page's budget is spent."""
    page = _budget.get(Budget(STEPS_PER_PAGE))
    # No one text may take more than half, so a costly note leaves something for those below it.
    allowed = min(STEPS_PER_CHARACTER * len(text) + SPARE_STEPS, page.steps // 2)
    with _using(Budget(allowed)) as budget:
        try:
            _spend(len(text) // CHARACTERS_PER_STEP + sum(map(text.count, "\n*_~")))
            tokens = _MARKDOWN.parse(text)
        except TooCostly:
            page.refusals += 1
            return None
        finally:
            page.steps -= allowed - budget.steps
    inline = [child for token in tokens for child in token.children or ()]
    link_characters = sum(len(str(value)) for token in inline for value in token.attrs.values())
    # The parser leaves out whatever is nested deeper than its limit.
    too_deep = any(token.level >= MAX_NESTING - 1 for token in (*tokens, *inline))
    return None if too_deep or link_characters > LINK_CHARACTERS_PER_CHARACTER * len(text) else tokens


def _spend(steps: int) -> None:
    budget = _budget.get()
    if steps > budget.steps:
        raise TooCostly
    budget.steps -= steps


def _count_block_step(state: StateBlock, *_: object) -> bool:
    """Runs before each block and each row of a table, whose short rows are filled with empty cells."""
    _spend(1 + len(state.tokens) - state.env.get("tokens_counted", 0))
    state.env["tokens_counted"] = len(state.tokens)
    return False


def _count_inline_step(state: StateInline, silent: bool) -> bool:
    _spend(1)
    return False


def _times_sign(state: StateInline, silent: bool) -> bool:
    """Keeps a multiplication's asterisk from starting or ending emphasis."""
    sign = TIMES_SIGN.match(state.src, state.pos, state.posMax)
    if not sign:
        return False
    nearby = EMPHASIS_WITHIN_A_WORD.finditer(state.src, max(state.pos - LONGEST_WORD, 0), state.pos + LONGEST_WORD)
    if any(word.start() <= state.pos < word.end() for word in nearby):
        return False
    if not silent:
        state.pending += sign[0]
    state.pos = sign.end()
    return True


def _wikilink(state: StateInline, silent: bool) -> bool:
    """Outside a campaign it reads as its words alone."""
    found = WIKILINK_HERE.match(state.src, state.pos, state.posMax)
    # `[[1]](https://…)` is an ordinary link with brackets in its words.
    if not found or not found["inside"].strip("#| \t") or state.src.startswith("(", found.end()):
        return False
    if not silent:
        _spend(STEPS_PER_LINK)
        link, token = WikiLink.read(found["inside"], embed=bool(found["embed"])), state.push("wikilink", "", 0)
        token.content, token.meta = link.words, {"link": link}
    state.pos = found.end()
    return True


def _stand_in(renderer: object, tokens: list[Token], place: int, options: object, env: dict[str, Any]) -> str:
    env["trusted"].append(tokens[place].content)
    return f"{env['mark']}{len(env['trusted']) - 1};"


class _InlineParser(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        """Each open bracket looks ahead for its end. The parser remembers the way, so no rule would count it."""
        _spend(1)
        super().skipToken(state)


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        if len(url) > LONGEST_ADDRESS:
            raise TooCostly
        _spend(STEPS_PER_LINK + len(url.encode(errors="replace")) // 2)
        return super().normalizeLink(url)


def _parser() -> MarkdownIt:
    parser = _Parser()
    parser.inline = _InlineParser()
    parser.configure("commonmark", {"html": False, "breaks": True, "maxNesting": MAX_NESTING})
    # No images: a sheet would tell whoever hosts them who is reading it.
    parser.enable(["table", "strikethrough"]).disable("image")
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "count_step", _count_block_step, {"alt": interrupts})
    parser.inline.ruler.before("text", "count_step", _count_inline_step)
    parser.inline.ruler.before("emphasis", "times_sign", _times_sign)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    parser.add_render_rule("wikilink", lambda renderer, tokens, place, *_: escape(tokens[place].content))
    parser.add_render_rule("trusted", _stand_in)
    return parser


_MARKDOWN = _parser()
