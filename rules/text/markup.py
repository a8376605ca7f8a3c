"""Takes Markdown, BBCode, HTML, wiki and chat markup off a line."""

import html
import re
import unicodedata

from rules.text.words import QUOTED, masked

BBCODE = (
    r"[biu]|h[1-6r]?|heading|code|quote|spoiler|hide|cent(?:er|re)|left|right|justify|align|indent|list|[uo]l|size"
    r"|colou?r|font|highlight|sub|sup|pre|tt|table|tr|url|box|div|p"
)
HTML = (
    r"[biup]|h[1-6r]|strong|em|span|div|font|center|small|big|sub|sup|code|pre|blockquote|details|summary|[uo]l"
    r"|table|thead|tbody|tr|a"
)
# Each alternative stops at the next mark like its own, so no part of a line is searched twice.
MARKUP = re.compile(
    "|".join(
        [
            rf"(?P<kept>{QUOTED.pattern}|(?<=\d)\*\*(?=\d))",
            r"\\(?P<escaped>[-*_#+.()\[\]|~>`!])",
            r"(?<!~)~~(?![\s~])(?P<struck>(?:[^~]|~(?!~))++)(?<!\s)~~(?!~)",
            r"[\[<](?P<tag>s|strike|del)[\]>](?P<struck_tag>(?:(?![\[<]/?(?:s|strike|del)[\]>]).)*+)[\[<]/(?P=tag)[\]>]",
            r"(?P<struck_letters>(?:.\u0336)++)",
            r"\[(?P<label>[^\[\]]*+)\]\((?P<address>https?://[^\s()\[]*+)\)",
            r"\[img[^\[\]]*+\](?P<picture>[^\[]*+)\[/img\]|!\[[^\[\]]*+\]\((?P<image>[^\s()\[]*+)\)",
            r"\[\[(?:[^\[\]|]*+\|)?(?P<wiki>[^\[\]|]++)\]\]",
            r"\[(?:spoiler|hide)=\"?(?P<title>[^\[\]\"]{1,40})\"?\]",
            r"(?P<gap>\[/t[dh]\]|</t[dh]>)",
            r"(?P<entity>&#?\w{2,8};)|(?P<full_width>[：＋，（）／＝；])",
            r"\|\|(?P<spoiler>[^|\s][^|]*+)\|\|",
            r"(?<!\*)\*{3}(?P<bold_italic>[^\s*][^*]*+)\*{3}",
            r"(?<![\w*])\*(?P<starred>[^\s*](?:[^*]|\*\*(?!\*))*+)(?<!\s)\*(?:(?<=:\*)|(?!\w))",
            r"(?<!\w)(?P<rule>_{1,3})(?P<underlined>[^\s_](?:[^_]|(?<=[^\W_])_(?=[^\W_]))*+)(?P=rule)(?:(?<![^\W_]_)|(?!\w))",
            r"^\s*+```\w*+\s*+$|\*\*|`|'''|<a?:\w++:\d++>|(?<!\S):[a-z_]{3,30}:(?!\S)",
            rf"\[/?(?:{BBCODE}|t[dh]|\*|li)(?:[= ](?<![biup] )[^\[\]]{{0,200}})?\]",
            rf"</?(?:{HTML}|t[dh]|li)(?: [a-z-]++=[^<>]{{0,200}})? ?/?>",
        ]
    ),
    re.I,
)
LINE_BREAK = re.compile(r"\[br\]|<br ?/?>|\[(?:\*|li|tr)\]|<(?:li|tr|p)>", re.I)
MAX_INDENT = 40
STRUCK = "\0"
"""This marks where struck-out text stood. No line has a NUL of its own."""


def split_at_breaks(line: str) -> list[str]:
    """Split a line at its markup's line breaks, as a list or a table is often pasted as one line."""
    pieces, start = [], 0
    for mark in LINE_BREAK.finditer(masked(line)):
        pieces.append(line[start : mark.start()])
        start = mark.end()
    # What follows a break is as deep as the line that it is on.
    indent = line[: len(line) - len(line.lstrip())][:MAX_INDENT]
    return [indent + piece.strip() for piece in (*pieces, line[start:]) if piece.strip()] if pieces else [line]


def without_markup(line: str, left_out: list[str]) -> str:
    """Strip a line of markup, and add struck-out text and the addresses of links and pictures to `left_out`."""

    def replacement(found: re.Match[str]) -> str:
        kind = found.lastgroup or ""
        text = found[kind] if kind else ""
        if kind in ("kept", "escaped", "wiki"):
            return text
        if kind.startswith("struck"):
            left_out.append(text.replace("\u0336", ""))
            return STRUCK
        if kind in ("address", "picture", "image"):
            left_out.append(text)
            text = found["label"] or ""
        if kind in ("entity", "full_width"):
            return unicodedata.normalize("NFKC", html.unescape(text))
        fixed = {"title": f"{text}: ", "gap": "\t"}
        return fixed[kind] if kind in fixed else MARKUP.sub(replacement, text)

    return MARKUP.sub(replacement, line)
