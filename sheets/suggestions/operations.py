"""The API's operations that suggest a build, a use of points or a fix, and that apply one."""

from typing import Annotated, Literal

from django.http import HttpRequest
from pydantic import BaseModel, Field, Json

from questhall.http.bodies import raw_body, read_body
from questhall.http.errors import Conflict
from questhall.http.heavy_work import heavy_if_large
from questhall.http.openapi import documented
from rules.documents import Document, merge
from rules.fields import Key, Model, Name
from rules.roles import ALL_ROUNDER
from rules.sheet import Sheet
from rules.suggesting.fixes import least_fix
from rules.suggesting.suggester import Reason
from sheets.characters.changing import with_records
from sheets.characters.loading import OpenCharacter, game_named
from sheets.characters.shapes import Version
from sheets.characters.storing import Receipt, check_size
from sheets.suggestions.applying import apply_patch, preview
from sheets.suggestions.asking import Question, Seed, gear_value, searching


class RoleView(BaseModel):
    key: str
    name: str
    description: str


class RoleChoice(Model):
    role: Key
    seed: Seed = 0
    """Another seed gives another character."""


class SuggestRequest(RoleChoice):
    build: Document = {}
    gear: Document = {}
    house_rules: Document = {}


class UsesRequest(Model):
    role: Key = ALL_ROUNDER


class FixRequest(Model):
    problem: Annotated[str, Field(max_length=1000)]
    """The `id` of one of the sheet's problems."""


class SuggestedBuild(BaseModel):
    build: Document
    gear: Document
    sheet: Sheet
    reasons: list[Reason]
    price: int = Field(description="The list price of the gear that it adds.")


class SuggestedPatch(SuggestedBuild):
    patch: Document


class SuggestedUse(BaseModel):
    pick: str
    reason: str
    patch: Document


class SuggestedFix(BaseModel):
    patch: Document
    changes: list[str]


class ChosenSuggestion(Model):
    patch: dict[Literal["build", "gear", "play"], Document] | Json[dict[Literal["build", "gear", "play"], Document]]
    """A form gives it as JSON text."""
    version: Version
    """The version that it was suggested for."""
    summary: Name = "Took a suggestion"
    """What History calls it."""


def list_roles(system: str) -> list[RoleView]:
    """List the kinds of character that a game can suggest."""
    return [RoleView.model_validate(role, from_attributes=True) for role in game_named(system).roles.values()]


@documented(request=SuggestRequest, responses={200: SuggestedBuild})
def suggest_build(request: HttpRequest, system: str) -> Document:
    """Finish a build for a role.

    It keeps every choice given, earns nothing, and spends what is left. Gear that is given counts against the starting
    money, and a build without `exp` has the starting EXP.
    """
    game = game_named(system)
    with heavy_if_large(raw_body(request)):
        asked = read_body(request).keeping_nulls(SuggestRequest)
        ruleset = game.ruleset(asked.house_rules)
        given = game.parse({"build": {"exp": ruleset.house.starting_exp} | asked.build, "gear": asked.gear})
        check_size(document := given.document())
        money = max(ruleset.house.starting_money - gear_value(given, ruleset), 0)
        suggestion = Question(system, asked.role, document, asked.seed, money, house_rules=asked.house_rules).finish()
        done = game.parse(merge(document, suggestion.patch))
        reply = {"sheet": game.evaluate(done, ruleset).document(), "reasons": suggestion.reasons}
        return {part: done.document()[part] for part in ("build", "gear")} | reply | {"price": suggestion.price}


@documented(responses={200: SuggestedPatch})
def suggest_for_character(opened: OpenCharacter, asked: RoleChoice) -> Document:
    """Finish a character for a role, under its table's rules. Nothing is stored."""
    suggestion = Question.about(opened, asked.role, asked.seed).finish()
    done = with_records(opened, opened.patched(suggestion.patch))
    parts = {part: done.seen_state[part] for part in ("build", "gear")}
    return parts | vars(suggestion) | {"sheet": done.sheet.document()}


def suggest_uses(opened: OpenCharacter, asked: UsesRequest) -> list[SuggestedUse]:
    """List the best three uses of a character's unspent points. Nothing is stored."""
    uses = Question.about(opened, asked.role).best_uses()
    return [SuggestedUse(pick=use.reasons[0].pick, reason=use.reasons[0].reason, patch=use.patch) for use in uses]


def suggest_fix(opened: OpenCharacter, asked: FixRequest) -> SuggestedFix:
    """Find the least change that mends a problem. Nothing is stored."""
    if asked.problem not in {each.id for each in opened.sheet.problems}:
        raise Conflict("The sheet doesn't have that problem now.", field="problem")
    with searching():
        patch = least_fix(opened.game, opened.ruleset, opened.seen, asked.problem)
    if patch is None:
        raise Conflict("No small change to the sheet mends that. The problem's own words say what would.")
    return SuggestedFix(patch=patch, changes=preview(opened, patch).changes)


def apply_suggestion(opened: OpenCharacter, asked: ChosenSuggestion) -> Receipt:
    """Apply a suggested patch as one revision, and pay for the gear that it adds."""
    if asked.version != opened.row.version:
        raise Conflict("The sheet has changed since that was suggested. Look at the new suggestion.", field="version")
    return apply_patch(opened, {str(part): patch for part, patch in asked.patch.items()}, asked.summary)
