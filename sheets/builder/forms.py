"""The sheet page's fields, which are named by their dotted paths in the character."""

from collections.abc import Mapping

from questhall.http.patches import PatchForm
from rules.documents import split
from rules.game import AnyGame
from sheets.characters.shapes import CharacterPatch


def field_name(path: str) -> str:
    """Name the form field for the path of a problem, note or option list."""
    return path if split(path)[0] in ("gear", "play", "money") else f"build.{path}"


def character_form(game: AnyGame, typed: Mapping[str, str]) -> PatchForm:
    if typed.get("name") == "":
        # An empty field means "back to the default", and a name has none. A space gets the message for a blank name.
        typed = {**typed, "name": " "}
    return PatchForm(typed, game.character_model, CharacterPatch)
