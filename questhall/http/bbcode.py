"""Markdown as BBCode, for a forum."""

from collections.abc import Iterable

from markdown_it.token import Token

from questhall.http.markdown import parsed

TAGS = {
    "strong": ("[b]", "[/b]"),
    "em": ("[i]", "[/i]"),
    "s": ("[s]", "[/s]"),
    "heading": ("[b]", "[/b]\n\n"),
    "blockquote": ("[quote]", "[/quote]\n\n"),
    "bullet_list": ("[list]\n", "[/list]\n\n"),
    "ordered_list": ("[list=1]\n", "[/list]\n\n"),
    "list_item": ("[*]", ""),
    "paragraph": ("", "\n\n"),
    "link": ("", "[/url]"),
    "tr": ("", "\n"),
    "th": ("[b]", "[/b] | "),
    "td": ("", " | "),
    "table": ("", "\n"),
}
BREAKS = {"softbreak": "\n", "hardbreak": "\n", "hr": "---\n\n"}


def as_bbcode(markdown: str) -> str:
    tokens = parsed(markdown)
    return _as_text(markdown) if tokens is None else _joined(tokens).replace("\n\n[/quote]", "[/quote]").strip()


def _joined(tokens: Iterable[Token]) -> str:
    return "".join(map(_converted, tokens))


def _converted(token: Token) -> str:
    if token.children is not None:
        return _joined(token.children)
    if token.type == "link_open":
        # The parser has percent-encoded any bracket or quotation mark in it.
        return f"[url={token.attrs['href']}]"
    if token.hidden:
        return "\n" * (token.nesting < 0)
    if token.nesting:
        return TAGS.get(token.type.rpartition("_")[0], ("", ""))[token.nesting < 0]
    if token.type in ("code_inline", "code_block", "fence"):
        return f"[code]{_as_text(token.content)}[/code]" + "\n\n" * token.block
    return BREAKS.get(token.type) or _as_text(token.content)


def _as_text(text: str) -> str:
    """BBCode has no escape that forums agree on, so an invisible space keeps a bracket from opening a tag."""
    return text.replace("[", "[\N{ZERO WIDTH SPACE}")
