"""Discord's text: escaping it, cutting it to Discord's limits, and embeds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

Embed = dict[str, Any]

HOSTS = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
CONTENT, TITLE, DESCRIPTION, FIELD_VALUE, FOOTER = 2000, 256, 4096, 1024, 2048
ALL_EMBEDS, MOST_EMBEDS, MOST_FIELDS = 6000, 10, 25
ZERO_WIDTH_SPACE = "\u200b"

MARKS = re.compile(r"[\\*_~`|<>\[\]]")
# Headings, small print and lists.
LINE_MARKS = re.compile(r"^([^\S\n]*(?:\d+(?=\.(?:\s|$)))?)([#+.-])", re.MULTILINE)
# A backslash doesn't stop a mention or a bare link, and an invite needs no "https://".
MENTIONS_AND_LINKS = re.compile(r"@|:(?=//)|\.(?=gg/|com/invite/)", re.IGNORECASE)


def escaped(text: str) -> str:
    """Make a user's text read as it was typed: it can't format, mention or link."""
    text = LINE_MARKS.sub(r"\1\\\2", MARKS.sub(r"\\\g<0>", text))
    return MENTIONS_AND_LINKS.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", text)


def length(text: str) -> int:
    """Count in UTF-16, where an emoji is two. That is within a limit whichever way Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, limit: int) -> str:
    """Shorten text that is too long, to end in an ellipsis. An escape is never cut in half."""
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * max(limit - 1, 0)].decode("utf-16-le", "ignore")
    if (len(kept) - len(kept.rstrip("\\"))) % 2:
        kept = kept[:-1]
    return f"{kept.rstrip()}…" if limit > 0 else ""


def moment(when: datetime, style: str = "F") -> str:
    """Write a time that each reader sees in their own zone. The style `R` is "in 2 hours"."""
    return f"<t:{int(when.timestamp())}:{style}>"


def embed(
    title: str,
    description: str = "",
    *,
    url: str = "",
    fields: Iterable[tuple[str, str]] = (),
    author: str = "",
    footer: str = "",
    colour: int | None = None,
    at: datetime | None = None,
) -> Embed:
    """Make an embed that is within every limit, leaving out whatever is empty.

    Discord formats the title, description and fields, so pass users' text there through `escaped`. It shows the
    author and the footer as they are.
    """
    made: Embed = {}
    if title.strip():
        made["title"] = cut(" ".join(title.split()), TITLE)
    if author.strip():
        made["author"] = {"name": cut(author.strip(), TITLE)}
    if footer.strip():
        made["footer"] = {"text": cut(footer.strip(), FOOTER)}
    if description.strip():
        made["description"] = cut(description.strip(), min(DESCRIPTION, ALL_EMBEDS - size(made)))
    for name, value in [(name, value) for name, value in fields if name.strip() and value.strip()][:MOST_FIELDS]:
        name = cut(name, TITLE)
        room = min(FIELD_VALUE, ALL_EMBEDS - size(made) - length(name))
        if room > 0:
            made.setdefault("fields", []).append({"name": name, "value": cut(value, room), "inline": len(value) <= 40})
    extras = {"url": url or None, "color": colour, "timestamp": at and at.isoformat()}
    return made | {key: value for key, value in extras.items() if value is not None}


def size(made: Embed) -> int:
    """Count the characters that go towards a message's 6,000."""
    texts = [made.get("title", ""), made.get("description", "")]
    texts += [made.get("author", {}).get("name", ""), made.get("footer", {}).get("text", "")]
    texts += [field[part] for field in made.get("fields", ()) for part in ("name", "value")]
    return sum(map(length, texts))


def fit(embeds: Sequence[Embed]) -> bool:
    """Say whether one message can hold all of these."""
    return len(embeds) <= MOST_EMBEDS and sum(map(size, embeds)) <= ALL_EMBEDS


def message(content: str = "", embeds: Sequence[Embed] = ()) -> dict[str, Any]:
    """Make the body of a message that pings nobody."""
    body: dict[str, Any] = {"allowed_mentions": {"parse": []}}
    if content:
        body["content"] = cut(content, CONTENT)
    if embeds:
        body["embeds"] = list(_with_links_apart(embeds))
    return body


def headers(origin: str) -> dict[str, str]:
    """Name this site in the form that Discord asks for. The number is the version of Questhall's API."""
    return {"User-Agent": f"DiscordBot ({origin or 'Questhall'}, 1)"}


def _with_links_apart(embeds: Sequence[Embed]) -> Iterator[Embed]:
    """Of a message's embeds that have the same link, Discord shows only the first."""
    seen = set()
    for place, each in enumerate(embeds):
        url = each.get("url")
        if url and url in seen:
            address, mark, fragment = url.partition("#")
            each = each | {"url": f"{address}{'&' if '?' in address else '?'}n={place}{mark}{fragment}"}
        seen.add(url)
        yield each
