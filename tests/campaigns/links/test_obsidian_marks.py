import pytest

from tests.campaigns.calls import done


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Ask ==<b>her==.", "Ask <mark>&lt;b&gt;her</mark>."),
        ("if a == b or c == d", "if a == b or c == d"),
        ("`==x==`", "<code>==x==</code>"),
        ("- [ ] Rope\n- [x] Oil", "<li>☐ Rope</li>\n<li>☑ Oil</li>"),
        ("[x] marks the spot", "[x] marks the spot"),
    ],
)
def test_highlights_and_boxes_are_drawn(hall, gm, text, html):
    assert html in done(gm, "post", f"{hall.route}preview/", text=text)["html"]
