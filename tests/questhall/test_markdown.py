import pytest
from django.template import engines

from questhall.http.markdown import markdown, plain_text

SPARSE_TABLE = "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 330


def render(source, **context):
    return engines["jinja2"].from_string(source).render(context)


@pytest.mark.parametrize(
    "text",
    [
        "2d6*10 gold or 1d4*5 silver",
        "STR*2 to hit and DEX*3 to dodge",
        "(Magic)*3 HP, or 2*(level+1)",
        "level*tier, then rank*tier",
        "2*3*4 and a*b*c",
        "2**3 or 4**5",
        "Agility*.1 and Dodge*.25",
    ],
)
def test_multiplication_stays_as_typed(text):
    assert (markdown(text), plain_text(text)) == (f"<p>{text}</p>\n", text)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*2d6* and **10** gold", "<em>2d6</em> and <strong>10</strong> gold"),
        ("*pays 2d6*10 gold*", "<em>pays 2d6*10 gold</em>"),
        ("**2d6*10**", "<strong>2d6*10</strong>"),
        ("un*believ*able *Magic Potion*s", "un<em>believ</em>able <em>Magic Potion</em>s"),
        ("これは*強調*です", "これは<em>強調</em>です"),
        ("`2*3` _so_ ~~no~~", "<code>2*3</code> <em>so</em> <s>no</s>"),
    ],
)
def test_emphasis_works(text, html):
    assert markdown(text) == f"<p>{html}</p>\n"


def test_ordinary_tables_and_reference_links_are_formatted():
    html = markdown("| Item | Price |\n|-|-|\n| [Rope][shop] | 5 |\n| Lamp |\n\n[shop]: https://example.org/shop")
    assert (html.count("<td>"), html.count('href="https://example.org/shop"')) == (4, 1)


def test_the_longest_note_of_prose_is_formatted():
    assert markdown("The *old* ferryman, who owes us 40 coins, waits - at dusk.\n\n" * 800).count("<em>") == 800


@pytest.mark.parametrize(
    "text",
    [
        SPARSE_TABLE,
        "[a]: /" + "x" * 2000 + "\n\n" + "[a] " * 500,
        '[a]: / "' + "x" * 2000 + '"\n\n' + "[a] " * 500,
        "*a " * 500 + "b* " * 500,
        ">" * 30 + " deep",
        "- " * 30 + "deep",
    ],
    ids=["table", "address", "title", "emphasis", "quotes", "lists"],
)
def test_markup_that_would_swell_or_lose_the_text_is_shown_as_typed(text):
    html = markdown(f"{text}\n\n<i>")
    assert html.striptags().replace(" ", "") == "".join(f"{text}<i>".split())
    assert "<i>" not in html
    assert len(html) < 5 * len(text) + 50


def test_looking_ahead_for_the_ends_of_brackets_counts_as_work():
    assert "<em>" not in markdown("*a* " + "[" * 5000)


def test_the_notes_on_a_page_share_one_budget():
    note = "**bold** " + "plain " * 8000
    page = render("{% for note in notes %}{{ note|markdown }}{% endfor %}", notes=[note] * 100)
    assert 50 < page.count("<strong>") < 100
    assert page.count("bold") == 100
    assert "<strong>" in render("{{ note|markdown }}", note=note)


def test_plain_text_has_the_words_alone_and_is_escaped():
    text = "# Fix **this**\n\n- [one](https://example.org)\n- `<b>`\nand &amp; two"
    assert render("{{ text|plain_text }}", text=text) == "Fix this one &lt;b&gt; and &amp; two"


def test_templates_sort_names_in_natural_order():
    names = ["Guard 10", "Charlie", "Guard 2", "bob"]
    source = "{{ names|by_name|join(',') }};{{ rows|by_name|join(',', 'name') }};{{ pairs|by_name(1)|join(',', 1) }}"
    page = render(source, names=names, rows=[{"name": name} for name in names], pairs=list(enumerate(names)))
    assert page.split(";") == ["bob,Charlie,Guard 2,Guard 10"] * 3
