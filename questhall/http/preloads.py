"""Names in a page's head what a browser would otherwise find only a round trip later."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from markupsafe import Markup

IMPORT = re.compile(r'^import (?:[^;"]+ from )?"([^"]+)";', re.MULTILINE)
TEXT_FONT = "source-sans-3/source-sans-3-latin-wght-normal"
DISPLAY_FONTS = {
    "ember": "fraunces/fraunces-latin-600-normal",
    "tide": "kanit/kanit-latin-700-italic",
    "amethyst": "cinzel/cinzel-latin-700-normal",
    "moss": "righteous/righteous-latin-400-normal",
    "gold": "grenze/grenze-latin-700-normal",
}


def _imports_of(name: str) -> list[str]:
    source = Path(str(finders.find(name))).read_text("utf-8")
    return [posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) for path in IMPORT.findall(source)]


@cache
def modules(*names: str, can_wait: bool = False) -> Markup:
    """Run these scripts, and fetch at once all that they import, however indirectly.

    HTTP/1.1 has six connections, so those that `can_wait` leave them to the others. They must come last in the page.
    """
    needed = list(names)
    for name in needed:
        needed += [each for each in _imports_of(name) if each not in needed]
    priority = Markup(' fetchpriority="low"' if can_wait else "")
    script, link = (
        Markup('<script type="module" src="{}"{}></script>'),
        Markup('<link rel="modulepreload" href="{}"{}>'),
    )
    return Markup().join((script if name in names else link).format(static(name), priority) for name in needed)


@cache
def fonts(accent: str) -> Markup:
    """Fetch a face's fonts beside the stylesheet, so that its text is never laid out in others first."""
    link = Markup('<link rel="preload" href="{}" as="font" crossorigin>')
    names = TEXT_FONT, DISPLAY_FONTS.get(accent, DISPLAY_FONTS["ember"])
    return Markup().join(link.format(static(f"vendor/{name}.woff2")) for name in names)
