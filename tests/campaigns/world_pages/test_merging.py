import pytest

from campaigns.world.merging import merged

BASE = "One\n\nTwo\n\nThree"


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("1\n\nTwo\n\nThree", "One\n\n2\n\nThree", "1\n\n2\n\nThree"),
        ("1\n\nTwo\n\n3", "One\n\n2\n\nThree", "1\n\n2\n\n3"),
        ("One\n\nThree", "One\n\nTwo\n\n3", "One\n\n3"),
        (f"{BASE}\n\nMine", f"{BASE}\n\nTheirs", f"{BASE}\n\nTheirs\n\nMine"),
        ("1\n\nTwo\n\n3", "1\n\nTwo\n\nThree", "1\n\nTwo\n\n3"),
        (f"Zero\n\n{BASE}", "1\n\nTwo\n\nThree", "Zero\n\n1\n\nTwo\n\nThree"),
        ("One\n\nDeux\n\nThree", "One\n\nZwei\n\nThree", None),
        ("One\n\nThree", "One\n\nTwo, and more\n\nThree", None),
    ],
)
def test_edits_to_different_paragraphs_merge(mine, theirs, both):
    assert merged(BASE, mine, theirs) == both


def test_edits_at_both_ends_of_a_very_long_page_merge_with_one_in_the_middle():
    base = "\n\n".join(f"Line {number}." for number in range(3000))
    mine, theirs = f"First\n\n{base}\n\nLast", base.replace("Line 1500.", "Middle")
    assert merged(base, mine, theirs) == f"First\n\n{theirs}\n\nLast"
