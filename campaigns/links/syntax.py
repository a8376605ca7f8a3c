"""Finding the links in a text."""

from collections.abc import Iterator

from campaigns.links.scanning import outside_code
from questhall.http.wikilinks import WIKILINK, WikiLink
from rules.collation import folded
from rules.fields import MAX_NAME

MARKDOWN_LINK = r"\[(?P<label>[^\[\]\n]{0,500}+)\]\(<?(?P<href>(?:[^()<>\n]|\([^()\n]{0,100}+\)){1,500}+)>?\)"
LINK = rf"(?<!\\)(?:{WIKILINK}|(?P<picture>!)?{MARKDOWN_LINK})"
LONGEST_ADDRESS = 1000
MOST_LINKS = 1000
"""In one text. Any more still work, but aren't followed through a renaming or listed as backlinks."""


def links_in(text: str) -> Iterator[tuple[tuple[int, int], WikiLink]]:
    """Yield each link or embed with where it stands, leaving out code and web addresses."""
    for found in outside_code(LINK, text) if "[" in text else ():
        if found["inside"]:
            yield found.span(), WikiLink.read(found["inside"], embed=bool(found["embed"]))
        elif link := WikiLink.of_href(found["href"].partition(' "')[0], found["label"], embed=bool(found["picture"])):
            yield found.span(), link


def addresses_in(text: str) -> list[str]:
    """List those that can be stored. An ordinary link can be very long, and can spell NUL as `%00`."""
    addresses = dict.fromkeys(link.address for _, link in links_in(text))
    return [each for each in addresses if 0 < len(each) <= LONGEST_ADDRESS and "\0" not in each][:MOST_LINKS]


def key_of(address: str) -> str:
    """Give what a link and the names that it could mean have in common."""
    return folded(address.rpartition("/")[2])[:MAX_NAME]
