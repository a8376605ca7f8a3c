import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.world.secrets import revealed, split, with_secrets


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("A\n\n> [!secret]\n> x\n\nB", "A\n\nB"),
        ("A\n\n> [!SECRET]- Title\n> x\n>\n> y\n", "A\n"),
        ("> [!secret] x\n\nA", "A"),
        ("A\n>[!secret]\n>x\ngoes on\n\nB", "A\n\nB"),
        ("A\n\n> [!secret]\n> x\n# B", "A\n\n# B"),
        ("> [!secret]\n```x``` isn't a fence\n\nA", "A"),
        ("> [!secret]\n-\u00a0x\n#\u00a0y\n٣. z\n\nA", "A"),
        ("A\n\n> [!secret] x\n```py\nB\n```", "A\n\n```py\nB\n```"),
        ("> [!note] A\n> > [!secret]\n> > x\n>\n> B", "> [!note] A\n>\n> B"),
        ("- A\n- > [!secret]\n  > x\n- B", "- A\n- B"),
        ("> [!secret]\n> ```\n> x\n\nA\n\n```\nB\n```", "A\n\n```\nB\n```"),
        ("A %%x%% B", "A B"),
        ("A %%x%%.", "A."),
        ("A %%x%%B", "A B"),
        ("%%x%% A", "A"),
        ("A\n\n%%\nx\n\n```\ny\n%%\n\nB\n\n%%z%%\n\n> [!secret] w", "A\n\nB"),
        ("A\n\n%% never closed\n\nx", "A"),
        ("> [!secret]\n> %% x\n\ny %%\n\nA", "A"),
        ("`%%` opens one. %%x%%", "`%%` opens one."),
        ("```\n%% a chart\n> [!secret] an example\n```\n%%x%%", "```\n%% a chart\n> [!secret] an example\n```"),
        ("```\nnever closed\n%%x%%", "```\nnever closed"),
        ("> ```\n> code\n\n%%x%%\n\n> ```", "> ```\n> code\n\n> ```"),
        ("A\n\n>\u00a0[! Secret ]\n>\u00a0x\n>\n\u00a0> y\n\nB", "A\n\nB"),
        ("\ufeff> [!secret] x\n\nA", "A"),
        ("`a\nb` %%x%% `c`\n\n`%%`", "`a\nb` `c`\n\n`%%`"),
        ("| it`s | %%x%% | don`t |", "| it`s | | don`t |"),
        (" ```\na\n```\n%%x%%\n```\nb\n```", " ```\na\n```\n```\nb\n```"),
        ("- ```\n  %%\n  ```\n  %%x%%\n  ```\n  b\n  ```", "- ```\n  %%\n  ```\n  ```\n  b\n  ```"),
        ("```\n    ```\n```\n%%x%%\n```\nb\n```", "```\n    ```\n```\n```\nb\n```"),
        ("[!secret] isn't a callout, nor is\n> [!secretary]", "[!secret] isn't a callout, nor is\n> [!secretary]"),
    ],
)
def test_players_get_the_text_as_if_its_secrets_had_never_been(text, left):
    assert split(text).players_text == left


@pytest.mark.parametrize(
    ("text", "typed", "stored"),
    [
        ("A\n\n> [!secret] x\n\nB", "A, more\n\nB, too", "A, more\n\n> [!secret] x\n\nB, too"),
        ("A\n\n> [!secret] x\n\nB", "New\n\nA\n\nB", "New\n\nA\n\n> [!secret] x\n\nB"),
        ("A\n\n> [!secret] x", "A\nB", "A\nB\n\n> [!secret] x"),
        ("One %%x%% two three", "One two, then three", "One %%x%% two, then three"),
        ("One two %%x%% three", "Zero, one two three", "Zero, one two %%x%% three"),
        ("A %%x%%", "", "%%x%%\n\n"),
        ("A\n\n%%x%%\n\nB", "```\nA\n\nB\n```", "%%x%%\n\n```\nA\n\nB\n```"),
    ],
)
def test_a_players_edit_leaves_each_secret_near_its_place(text, typed, stored):
    assert with_secrets(typed, text).split() == stored.split()
    assert split(with_secrets(typed, text)).players_text == typed


MARKS = ["a", "b c", " ", "\n", "\n\n", "> ", "- ", "`", "```", "~~~", "\\", "%", "# ", "[!secret]"]
SECRETS = ["%%zz%%", "%%\nzz\n\nzz\n%%", "\n> [!secret]\n> zz\n\n", "\n> > [!secret] zz\n>\n", "%% zz"]


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(MARKS + SECRETS), max_size=12), st.lists(st.sampled_from(MARKS), max_size=12))
def test_nothing_that_a_player_types_shows_or_destroys_a_secret(written, typed):
    before, typed = split("".join(written)), "".join(typed)
    if not split(typed).passages:
        after = split(with_secrets(typed, "".join(written)))
        assert after.players_text == typed
        assert after.secret_text.count("zz") == before.secret_text.count("zz")


@pytest.mark.parametrize(
    ("passage", "shown"),
    [
        ("%%He lies.%%", "He lies."),
        ("> [!secret]- The truth\n> He lies.\n>\n> > Ha", "The truth\nHe lies.\n\n> Ha"),
        ("- > [!secret]\n  > One\n  > Two", "- One\n  Two"),
        ("> > [!secret] One\n> > Two", "> One\n> Two"),
        ("> [!secret]\n> A door. %%Trapped.%%\n> > [!secret] x", "A door. %%Trapped.%%\n> [!secret] x"),
    ],
)
def test_revealing_a_passage_takes_off_only_its_own_marks(passage, shown):
    assert revealed(passage) == shown
