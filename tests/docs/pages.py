"""Reads the README and the manual."""

import re
from functools import cache

from markdown_it import MarkdownIt

from tests.server import ROOT

PAGES = ["README.md", *sorted(file.relative_to(ROOT).as_posix() for file in ROOT.glob("docs/**/*.md"))]
PAGES = [page for page in PAGES if not page.startswith("docs/example-game/")]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse((ROOT / page).read_text())


def inline_tokens(page):
    return [child for token in tokens(page) for child in token.children or ()]


def blocks(page):
    """Gives each block of code's language and text."""
    return [(token.info, token.content) for token in tokens(page) if token.type in ("fence", "code_block")]


def block(page, opening):
    """Gives the one block that starts with these words."""
    [text] = (text for _, text in blocks(page) if text.startswith(opening))
    return text


def code_spans(page):
    return [token.content for token in inline_tokens(page) if token.type == "code_inline"]


def links(page):
    for token in tokens(page) + inline_tokens(page):
        if token.type in ("link_open", "image"):
            yield token.attrs.get("href") or token.attrs["src"]
        elif token.type in ("html_block", "html_inline"):
            yield from re.findall(r'(?:href|src)="([^"]+)"', token.content)


def anchors(page):
    """Gives each heading's anchor, as GitHub makes it."""
    found = []
    for opening, heading in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(child.content for child in heading.children)
            found.append(re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-"))
    return {name + (f"-{n}" if (n := found[:place].count(name)) else "") for place, name in enumerate(found)}
