"""What a campaign adds to parsed Markdown: links, callouts, dice, and the marks on secret passages."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from django.utils.text import slugify
from markdown_it.token import Token
from markupsafe import Markup

from questhall.http.markdown import afford, trusted
from questhall.http.wikilinks import WikiLink
from rules.play.notation import read_roll
from rules.validation import Malformed

SECRET_STARTS, SECRET_ENDS = "\ufdd0", "\ufdd1"
"""No font draws these, and no entity can spell them."""
DICE = r"(?<![\w.#/-])\d{0,3}d\d{1,3}(?: ?[+-] ?(?:\d{0,3}d)?\d{1,4}){0,5}(?![\w/]|\.\d)"
STEPS_PER_ROLL = 20
HIGHLIGHT = rf"(?<![\w=])==(?! )[^={SECRET_STARTS}{SECRET_ENDS}]{{1,1000}}+(?<! )==(?![\w=])"
IN_TEXT = re.compile(rf"({HIGHLIGHT}|{DICE}|[{SECRET_STARTS}{SECRET_ENDS}])")
CALLOUT = re.compile(r"\[!(?P<kind>[\w-]{1,40})(?:\|[^\]]{0,100})?\](?P<fold>[+-]?) ?")
BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
BLOCK_MARK = re.compile(r"(?:^| )\^([A-Za-z0-9-]{1,40})$")
TONES = dict.fromkeys(("warning", "caution", "attention", "question", "help"), "caution")
TONES |= dict.fromkeys(("danger", "error", "failure", "fail", "bug", "missing"), "danger")
TONES |= dict.fromkeys(("tip", "hint", "success", "check", "done"), "good")


def anchor(heading: str) -> str:
    return f"h:{slugify(heading, allow_unicode=True)}"


def gather_links(tokens: list[Token]) -> None:
    """Turn each ordinary link that names a note or a picture into a wiki link."""
    for inline in tokens:
        if inline.children:
            inline.children = _with_wikilinks(inline.children)


def decorate(tokens: list[Token], show: Callable[[WikiLink], Markup], campaign: object, *, anchors: bool) -> None:
    """Change the tokens in place. With a `campaign`, dice can be rolled at its table."""
    _mark_callouts(tokens)
    for place, token in enumerate(tokens):
        if token.type != "inline":
            continue
        if place > 1 and tokens[place - 2].type == "list_item_open" and token.children:
            _draw_box(token.children[0])
        token.children = list(_decorated(token.children or [], show, campaign))
        opening, closing = tokens[place - 1], tokens[place + 1]
        if any(child.type == "trusted" and child.content.startswith("<div") for child in token.children):
            # A paragraph can't hold a card.
            opening.tag = closing.tag = "div" if opening.tag == "p" else opening.tag
        if anchors and opening.type == "heading_open":
            # The campaign's name and the page's title come first.
            level = min(max(int(opening.tag[1]) + 1, 3), 6)
            tokens[place - 1] = trusted(Markup('<h{} id="{}">').format(level, anchor(token.content)))
            tokens[place + 1] = trusted(Markup("</h{}>").format(level))


def _draw_box(first: Token) -> None:
    if first.type == "text" and (box := BOXES.get(first.content[:4])):
        first.content = box + first.content[4:]


def _with_wikilinks(children: list[Token]) -> list[Token]:
    kept: list[Token] = []
    rest = iter(children)
    for child in rest:
        link = WikiLink.of_href(str(child.attrs["href"])) if child.type == "link_open" else None
        if link is None:
            kept.append(child)
            continue
        label = ""
        while (inner := next(rest)).type != "link_close":
            label += inner.content
        is_embed = bool(kept and kept[-1].type == "text" and kept[-1].content.endswith("!"))
        if is_embed:
            kept[-1].content = kept[-1].content[:-1]
        kept.append(Token("wikilink", "", 0, meta={"link": link._replace(label=label, embed=is_embed)}))
    return kept


def _decorated(children: list[Token], show: Callable[[WikiLink], Markup], campaign: object) -> Iterator[Token]:
    in_link = False
    for child in children:
        in_link = (in_link or child.type == "link_open") and child.type != "link_close"
        if child.type == "wikilink":
            yield _text(child.meta["link"].words) if in_link else trusted(show(child.meta["link"]))
        elif child.type == "text":
            words = BLOCK_MARK.sub("", child.content) if child is children[-1] else child.content
            for place, piece in enumerate(IN_TEXT.split(words)):
                yield _marked(piece, None if in_link else campaign) if place % 2 else _text(piece)
        else:
            yield child


def _marked(piece: str, campaign: object) -> Token:
    if piece == SECRET_STARTS:
        return trusted(Markup('<mark class="gm-only" title="GM only">'))
    if piece == SECRET_ENDS:
        return trusted(Markup("</mark>"))
    if piece.startswith("=="):
        return trusted(Markup("<mark>{}</mark>").format(piece[2:-2]))
    with suppress(Malformed):
        if campaign and afford(STEPS_PER_ROLL) and read_roll(piece):
            button = (
                '<button type="button" class="dice" data-roll="/api/v1/campaigns/{}/rolls/" title="Roll">{}</button>'
            )
            return trusted(Markup(button).format(campaign, piece))
    return _text(piece)


def _mark_callouts(tokens: list[Token]) -> None:
    endings: list[str] = []
    for place, token in enumerate(tokens):
        if token.type == "blockquote_open":
            endings.append(_open_callout(tokens, place))
        elif token.type == "blockquote_close" and (ending := endings.pop()):
            tokens[place] = trusted(Markup(ending))


def _open_callout(tokens: list[Token], place: int) -> str:
    """Make a callout of the quote that starts here, if it is one, and return the tag that ends it."""
    inline = tokens[place + 2] if tokens[place + 1].type == "paragraph_open" else None
    children = inline.children if inline else None
    found = CALLOUT.match(children[0].content) if children and children[0].type == "text" else None
    # Where nothing hides it, a secret callout mustn't look as if something did.
    if not (inline and children and found) or found["kind"].lower() == "secret":
        return ""
    kind, fold = found["kind"].lower(), found["fold"]
    end = next((at for at, child in enumerate(children) if child.type in ("softbreak", "hardbreak")), len(children))
    children[0].content = children[0].content[found.end() :] or (kind.capitalize() if end == 1 else "")
    box, title = ("details", "summary") if fold else ("div", "p")
    tone, is_open = TONES.get(kind, "note"), " open" if fold == "+" else ""
    tokens[place] = trusted(Markup(f'<{box} class="callout {tone}"{is_open}><{title} class="callout-title">'))
    tokens[place + 1].hidden = tokens[place + 3].hidden = True
    body = [trusted(Markup("<p>")), *children[end + 1 :], trusted(Markup("</p>"))] if children[end + 1 :] else []
    inline.children = [*children[:end], trusted(Markup(f"</{title}>")), *body]
    return f"</{box}>"


def _text(words: str) -> Token:
    return Token("text", "", 0, content=words)
