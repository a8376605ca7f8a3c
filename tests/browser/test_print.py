import pytest
from pypdf import PdfReader

from rules.registry import games
from tests.browser.builder import Builder

ENTRIES = 100
STORY = "\n\n".join(f"Paragraph {n}. " + "word " * 120 for n in range(12)) + "\n\n    " + "x" * 300 + "ENDOFCODE"


@pytest.mark.parametrize("system", games())
def test_a_long_sheet_prints_with_no_entry_split_or_clipped(page, system, tmp_path):
    builder = Builder.start(page, f"{system}/{next(iter(games()[system].samples))}")
    gear = {
        f"g{n}": {"name": f"Top{n}x", "order": 100 + n, "description": "word " * (n % 7 * 15) + f"Foot{n}x"}
        for n in range(ENTRIES)
    }
    builder.patch(gear=gear, build={"story": {"background": STORY}})
    page.get_by_role("link", name="Print").click()
    page.wait_for_load_state()
    for paper in ("A4", "Letter"):
        page.pdf(path=tmp_path / "sheet.pdf", format=paper)
        pages = ["".join(each.extract_text().split()) for each in PdfReader(tmp_path / "sheet.pdf").pages]
        whole = [n for n in range(ENTRIES) if any(f"Top{n}x" in text and f"Foot{n}x" in text for text in pages)]
        assert (len(pages) > 2, len(whole), "ENDOFCODE" in "".join(pages[-2:])) == (True, ENTRIES, True)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 703, "height": 1000})  # A4, less its margins.
    assert page.evaluate("document.documentElement.scrollWidth") <= 703
