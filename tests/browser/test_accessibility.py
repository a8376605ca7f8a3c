import pytest

from rules.registry import games
from tests.browser.builder import Builder, accessibility_violations, scrolls_sideways


@pytest.fixture(params=[("light", 1280), ("dark", 390)], ids=["light-laptop", "dark-phone"])
def page(page, request):
    scheme, width = request.param
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    return page


def faults(page):
    return accessibility_violations(page) + (["scrolls sideways"] if scrolls_sideways(page) else [])


def test_the_site_pages_are_accessible(page):
    Builder.start(page, "systopia")
    public = ["/compendium/", "/compendium/?search=fire", "/games/systopia/", "/games/systopia/abilities/"]
    public += ["/", "/games/systopia/calculators/attack/", "/accounts/sign-up/", "/nowhere/"]
    for path in ("/characters/", "/characters/new/", *public):
        page.goto(path)
        assert faults(page) == [], path


@pytest.mark.parametrize("system", games())
def test_every_tab_of_a_sample_is_accessible(page, system):
    builder = Builder.start(page, f"{system}/{next(iter(games()[system].samples))}")
    for tab in page.get_by_role("navigation", name="Sheet").get_by_role("link").all_inner_texts():
        builder.tab(tab)
        assert faults(page) == [], tab


def test_the_designer_is_accessible_with_a_list_open_and_an_edit_refused(page):
    builder = Builder.start(page, "systopia/kestrel")
    builder.mark_ready()
    builder.tab("Attacks")
    builder.click("Clip Wings", "link")
    builder.click("Raise Extra Damage")
    builder.click("Add a benefit", "link")
    assert faults(page) == []
