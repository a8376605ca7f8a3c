"""What the manual names in passing is still called that."""

import re
from importlib.util import find_spec

import pytest
from django.core.management import get_commands

from tests.docs.pages import PAGES, blocks, code_spans, inline_tokens
from tests.docs.source import FOLDERS, source
from tests.server import ROOT


def is_make_target(name):
    return f"\n{name}:" in (ROOT / "Makefile").read_text()


def is_subcommand(name):
    return re.search(rf'add_parser\(\s*"{name}"', source())


def is_path(path):
    """It may be a template's name, or one of a game's own templates."""
    in_a_game = ROOT.glob(path.replace("templates/", "templates/*/"))
    return (ROOT / path).exists() or (ROOT / "templates" / path).exists() or any(in_a_game)


NAMES = {
    r"^make ([a-z]+)": is_make_target,
    r"^questhall ([a-z]+)": is_subcommand,
    r"\bquesthall manage ([a-z]+)": lambda name: name in get_commands(),
    r"\bpython -m (tests[\w.]+)": find_spec,
    r"\b(QUESTHALL_(?!TEST_)[A-Z_]+)": lambda name: name in source(),
    rf"^((?:{'|'.join(FOLDERS)}|tests)/[\w./-]*(?:/|\.\w+))$": is_path,
}


@pytest.mark.parametrize("page", PAGES)
def test_each_command_variable_and_file_exists(page):
    code = "\n".join([*code_spans(page), *(text for language, text in blocks(page) if language == "sh")])
    named = ((name, exists) for pattern, exists in NAMES.items() for name in re.findall(pattern, code, re.MULTILINE))
    assert [name for name, exists in named if not exists(name)] == []


@pytest.mark.parametrize("page", [page for page in PAGES if page.startswith(("docs/player/", "docs/gm/"))])
def test_bold_words_are_the_sites_own(page):
    found = inline_tokens(page)
    bold = set()
    for start in (place for place, token in enumerate(found) if token.type == "strong_open"):
        end = next(place for place in range(start, len(found)) if found[place].type == "strong_close")
        bold.add(" ".join(token.content for token in found[start:end] if token.content))
    assert bold
    # A label starts a string, or follows a tag or a template's code.
    assert {words for words in bold if not re.search(rf"""["'`>}}] ?{re.escape(words)}(?!\w)""", source())} == set()
