import os
import re
from pathlib import Path

import pytest

from tests.docs.pages import PAGES, anchors, links
from tests.docs.source import source
from tests.server import ROOT


def destinations(page):
    """Gives the path and the anchor of each link within the project."""
    for link in links(page):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield os.path.normpath(Path(page).parent / path) if path else page, anchor


@pytest.mark.parametrize("page", PAGES)
def test_every_link_and_anchor_leads_somewhere(page):
    assert [path for path, _ in destinations(page) if not (ROOT / path).exists()] == []
    assert [f"{path}#{anchor}" for path, anchor in destinations(page) if anchor and anchor not in anchors(path)] == []


def test_the_index_lists_every_page():
    assert {path for path, _ in destinations("docs/README.md")} == set(PAGES) - {"README.md", "docs/README.md"}


def test_the_readme_shows_every_picture():
    pictures = {file.relative_to(ROOT).as_posix() for file in ROOT.glob("docs/pictures/*")}
    assert pictures == {path for path, _ in destinations("README.md") if path.startswith("docs/pictures/")}


def test_every_page_that_a_comment_names_exists():
    assert set(re.findall(r"docs/[\w/-]+\.md", source())) - set(PAGES) == set()
