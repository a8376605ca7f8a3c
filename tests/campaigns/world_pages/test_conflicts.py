import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.world.conflicts import choices
from campaigns.world.merging import merged
from tests.campaigns.world_pages.calls import Wiki


@pytest.mark.parametrize(("side", "line"), [("yours", "B mine"), ("theirs", "B theirs")])
def test_either_side_of_a_conflict_keeps_both_peoples_other_paragraphs(hall, player, side, line):
    page = Wiki.create(hall, "Inn", "A\n\nB\n\n%%x%%\n\nC", shown_to="all")
    page.set(text="A\n\nB theirs\n\n%%x%%\n\nC theirs")
    typed = "A mine\n\nB mine\n\nC"
    [conflict] = page.by(player).tries(text=typed, base_text="A\n\nB\n\nC").json()["conflicts"]
    assert conflict["lines"] == {"yours": "B mine", "theirs": "B theirs"}
    page.by(player).set(text=typed, base_text=conflict["base_text"][side])
    assert page.read()["text"] == f"A mine\n\n{line}\n\n%%x%%\n\nC theirs"


TEXTS = st.lists(st.sampled_from(["", "a", "b", "c", "d"]), max_size=7).map("\n".join)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(TEXTS, TEXTS, TEXTS)
def test_a_choice_always_ends_the_conflict(base, yours, theirs):
    for chosen in choices(base, yours, theirs)["base_text"].values():
        assert merged(chosen, yours, theirs) is not None


def test_a_players_fence_and_a_gms_new_secret_conflict_rather_than_show_it(hall, player):
    page = Wiki.create(hall, "Inn", "A\n\nB\n\nC", shown_to="all")
    page.by(player).set(text="```\nA\n\nB\n\nC\n```")
    typed = "A\n\nB %%x%%\n\nC"
    [conflict] = page.tries(text=typed, base_version=1).json()["conflicts"]
    assert conflict["lines"]["yours"] == "B %%x%%"
    page.set(text=typed, base_text=conflict["base_text"]["yours"])
    assert page.by(player).read()["text"] == "A\n\nB\n\nC"


def test_a_line_added_to_a_passage_that_was_revealed_meanwhile_conflicts(hall):
    page = Wiki.create(hall, "Inn", "> [!secret]\n> A door.", shown_to="all")
    page.set(text="A door.")
    assert page.tries(text="> [!secret]\n> A door.\n> It is trapped.", base_version=1).status_code == 409
