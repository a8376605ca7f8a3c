"""Homebrew that characters take with them from a campaign, so that it keeps its name and effects."""

from collections.abc import Iterable, Mapping
from functools import reduce

from rules.documents import Document, with_value
from rules.game import AnyGame
from rules.homebrew import joined
from rules.ruleset import AnyRuleset
from rules.validation import Malformed, parse
from sheets.characters.loading import OpenCharacter, game_named
from sheets.characters.storing import check_size
from sheets.models import Table

MAX_KEPT_KB = 1024


def homebrew_to_keep(
    game: AnyGame, table: Table | None, exported: Mapping[str, tuple[str | None, Document | None]]
) -> Document:
    """Check an export's homebrew, given as each key's kind and recipe. The table's own entries come first in play."""
    kept: Document = {}
    for key, (kind, recipe) in exported.items():
        if key in game.ruleset().names or kind is None or recipe is None:
            continue
        if kind not in game.recipes:
            raise Malformed({f"homebrew.{key}.kind": f"{game.name} has no such kind of homebrew."})
        checked = parse(game.recipes[kind], recipe, ("homebrew", key, "recipe"))
        kept = with_value(kept, (kind, key), checked.document())
    check_size(kept, "A character's homebrew", MAX_KEPT_KB)
    # It has to hold together without the table, which the character may leave.
    game.ruleset(kept=kept)
    return kept


def shared_ruleset(table: Table, characters: Iterable[OpenCharacter]) -> AnyRuleset:
    """Join the table's ruleset to all the homebrew that these characters have kept."""
    kept = reduce(joined, (each.kept_homebrew for each in characters), Document())
    return game_named(table.system).ruleset(table.house_rules, table.homebrew, kept)
