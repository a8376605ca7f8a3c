"""Each game's templates, against builds that only an API client would make."""

import re
from collections import Counter
from functools import cache
from html import unescape

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rules.registry import games
from tests.helpers import Remote
from tests.rules.strategies import documents

pytestmark = pytest.mark.rendering
documents = cache(documents)
MOST_VIEWS = 30


def walk_views(client, character):
    """Follows the page's own links: tabs, entries and pick-lists."""
    queue, seen = ["?", "print/"], set()
    while queue and len(seen) < MOST_VIEWS:
        view = queue.pop(0)
        if view in seen:
            continue
        seen.add(view)
        reply = client.get(character.page + view)
        assert reply.status_code == 200, view
        ids = Counter(re.findall(r' id="([^"]+)"', reply.text))
        assert [element_id for element_id, count in ids.items() if count > 1] == [], view
        assert "<b>'{0}" not in reply.text, view
        queue += [unescape(link) for link in re.findall(r'href="(\?[^"#]*)[^"]*" data-view', reply.text)]


@pytest.mark.parametrize("system", games())
def test_a_blank_character_and_each_sample_render(owner, system):
    for document in [{}, *(sample.document() for sample in games()[system].samples.values())]:
        walk_views(owner, Remote.create(owner, system=system, **document))


@pytest.mark.parametrize("system", games())
@settings(max_examples=12, phases=[Phase.generate])  # Shrinking would take minutes.
@given(data=st.data())
def test_any_well_formed_character_renders(owner, system, data):
    walk_views(owner, Remote.create(owner, system=system, **data.draw(documents(games()[system]))))
