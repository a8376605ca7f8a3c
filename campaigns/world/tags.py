"""The `#tags` in a page's text."""

from campaigns.links.scanning import outside_code
from campaigns.links.syntax import LINK

# Emoji count as letters, but dashes, quotes and other punctuation end a tag.
TAG = r"(?<!\S)#(?P<tag>(?:[\w/-]|[^\s\x00-\xbf\u2000-\u200b\u2010-\u206f\u3000-\u303f\uff00-\uff20])++)"
HTML = r"<[a-z][^<>\n]{0,500}+>"


def inline_tags(text: str) -> list[str]:
    found = (each["tag"] for each in outside_code(f"{LINK}|{HTML}|{TAG}", text)) if "#" in text else ()
    return [tag for tag in found if tag and not tag.isdecimal()]


def tidied(words: list[str]) -> list[str]:
    """Drop marks, blanks and repeats. The first spelling stays."""
    spellings: dict[str, str] = {}
    for word in words:
        if each := word.strip().lstrip("#").strip():
            spellings.setdefault(each.casefold(), each)
    return list(spellings.values())
