import re
from io import BytesIO
from typing import get_args

import httpx
import pytest
from PIL import Image

from rules.game import Accent
from rules.registry import games
from tests.browser.builder import Builder

# The least contrast that WCAG 2.2 AA allows text, and the edge of a control.
TEXT, EDGE = 4.5, 3
GROUNDS = ("paper", "card", "well", "input", "tint")
PAIRS = [
    *((ink, ground, TEXT) for ink in ("ink", "soft", "accent", "danger", "good", "caution") for ground in GROUNDS),
    *(("on-accent", ground, TEXT) for ground in ("accent", "danger")),
    *(("edge", ground, EDGE) for ground in ("card", "input")),
    ("trim", "night", TEXT),
]
# Gives a CSS colour as red, green and blue, however the browser spells it.
RGB = """(colour) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""
TOKENS = f"""([accent, names]) => {{
  const probe = document.body.appendChild(document.createElement("p"));
  probe.dataset.accent = accent;
  return Object.fromEntries(names.map((name) => {{
    probe.style.color = `var(--${{name}})`;
    return [name, ({RGB})(getComputedStyle(probe).color)];
  }}));
}}"""
LINES_OF_TEXT = f"""(element) => {{
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), lines = [];
  const add = (text, parent, box) =>
    lines.push([text, ({RGB})(getComputedStyle(parent).color), [box.left, box.top, box.right, box.bottom]]);
  while (walker.nextNode()) {{
    const node = walker.currentNode, range = new Range();
    if (!node.data.trim() || node.parentElement.closest(".visually-hidden, [aria-disabled], .badge")) continue;
    range.selectNode(node);
    for (const box of range.getClientRects()) if (box.width > 1) add(node.data, node.parentElement, box);
  }}
  for (const input of element.querySelectorAll("input[name=name]")) add("name", input, input.getBoundingClientRect());
  return lines;
}}"""
HIDE_TEXT = """(hidden) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { color: #0000 !important; text-decoration: none !important; }");
  sheet.insertRule(".badge { visibility: hidden; }");
  document.adoptedStyleSheets = hidden ? [sheet] : [];
}"""


def luminance(colour):
    linear = [part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def faint_text(page, selector):
    """axe gives up on text over a picture, so this compares it with every pixel behind it."""
    faint = []
    # Marking the terms can break the lines differently.
    page.locator(".term").first.wait_for(state="attached")
    for width in (390, 800, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        lines = page.locator(selector).evaluate(LINES_OF_TEXT)
        assert lines
        page.evaluate(HIDE_TEXT, True)
        screen = Image.open(BytesIO(page.screenshot())).convert("RGB")
        page.evaluate(HIDE_TEXT, False)
        for text, colour, box in lines:
            least = min(contrast(colour, pixel) for _, pixel in screen.crop(box).getcolors(1 << 20))
            if least < TEXT:
                faint.append((width, text, round(least, 1)))
    return faint


def first_visit(page, address):
    """Gives the size of all that a browser with an empty cache fetches for a page, by address."""
    fetched = set()
    page.on("request", lambda request: fetched.add(request.url.partition("#")[0]))
    # An open stream would keep the network busy. Routing also turns the cache off.
    page.route("**/events/**", lambda route: route.abort())
    page.goto(address, wait_until="networkidle")
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    # Without HTTPS a browser asks only for gzip, which is the larger.
    with httpx.Client(cookies=cookies, headers={"Accept-Encoding": "gzip"}, timeout=60) as client:
        return {
            url: client.get(url).raise_for_status().num_bytes_downloaded for url in fetched if "/events/" not in url
        }


def test_a_first_visit_to_the_front_page_is_under_200_kb(page):
    sizes = first_visit(page, "/")
    assert sum("/scene." in url for url in sizes) == len(games()) + 1
    assert sum(sizes.values()) < 200_000


@pytest.mark.parametrize("system", games())
def test_a_first_sheet_is_under_200_kb_and_has_only_its_own_games_face(page, system):
    Builder.start(page, f"{system}/{next(iter(games()[system].samples))}")
    sizes = first_visit(page, page.url)
    assert set(re.findall(r"/faces/(\w+)/", " ".join(sizes))) == {games()[system].accent}
    assert sum(url.endswith(".woff2") for url in sizes) == 2
    assert any("/game-icons/" in url for url in sizes)
    assert sum(sizes.values()) < 200_000


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_faces_colours_have_enough_contrast(page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto("/accounts/sign-in/")
    for accent in get_args(Accent):
        colours = page.evaluate(TOKENS, [accent, list({name for pair in PAIRS for name in pair[:2]})])
        faint = [(ink, ground) for ink, ground, least in PAIRS if contrast(colours[ink], colours[ground]) < least]
        assert faint == [], accent


def test_the_front_pages_text_stands_out_from_its_scene(page):
    page.goto("/")
    assert faint_text(page, ".welcome") == []


@pytest.mark.parametrize("system", games())
def test_a_headings_text_stands_out_from_its_games_scene(page, system):
    Builder.start(page, f"{system}/{next(iter(games()[system].samples))}")
    assert faint_text(page, "#sheet-heading") == []
    for path in (f"/games/{system}/", f"/games/{system}/calculators/{games()[system].calculators[0].key}/"):
        page.goto(path)
        assert faint_text(page, "header.page-heading") == [], path
