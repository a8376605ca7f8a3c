"""The form of a link to something in a campaign, as Obsidian writes it."""

import re
from typing import NamedTuple
from urllib.parse import unquote

WIKILINK = r"(?P<embed>!)?\[\[(?P<inside>[^\[\]\n]{1,500}+)\]\]"
NOT_OURS = re.compile(r"[a-z][a-z0-9+.-]*:|/|$", re.IGNORECASE)


class WikiLink(NamedTuple):
    address: str
    """A name, after any folders. It is empty in a link within one page."""
    heading: str = ""
    label: str = ""
    embed: bool = False

    @classmethod
    def read(cls, inside: str, *, embed: bool = False) -> "WikiLink":
        """Read what stands between the brackets. In a table, the bar has a backslash before it."""
        target, _, label = inside.replace("\\|", "|").partition("|")
        address, _, heading = target.partition("#")
        return cls(address.strip().removesuffix(".md"), heading.rpartition("#")[2].strip(), label.strip(), embed)

    @classmethod
    def of_href(cls, href: str, label: str = "", *, embed: bool = False) -> "WikiLink | None":
        """Read an ordinary Markdown link, if it names a note or a picture and not a web address."""
        return None if NOT_OURS.match(href) else cls.read(unquote(href), embed=embed)._replace(label=label)

    @property
    def words(self) -> str:
        """What a reader is shown, whether or not it leads anywhere."""
        return self.label or " › ".join(filter(None, (self.address.rpartition("/")[2], self.heading)))
