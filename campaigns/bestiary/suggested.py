"""A full NPC of any role and level, built by the game's suggester."""

from dataclasses import replace
from secrets import randbelow

from django.db import transaction
from django.http import HttpRequest
from pydantic_core import to_jsonable_python

from campaigns.access import Access, enter
from campaigns.bestiary.operations import BUILD, NewNpc, NpcView, add_npc
from questhall.http.idempotency import once
from questhall.http.openapi import documented
from rules.documents import Document, merge
from rules.fields import Amount, Key, Model, Name
from rules.validation import Malformed
from sheets.roles import Role
from sheets.suggestions.asking import Question, Seed, role_named

SEEDS = 1_000_000


class NpcToSuggest(Model):
    role: Key
    level: Amount | None = None
    """For a game with levels. Without this or `exp`, it is as a new character."""
    exp: Amount | None = None
    name: Name = ""
    """Without one, it gets a name that suits its role."""
    seed: Seed | None = None
    """Without one, each NPC is different."""


@documented(responses={201: NpcView})
def add_suggested(request: HttpRequest, access: Access, asked: NpcToSuggest) -> Document:
    """Build an NPC for a role, and add it to the bestiary, hidden."""
    role, seed = role_named(access.game, asked.role), randbelow(SEEDS) if asked.seed is None else asked.seed
    question = replace(Question.for_newcomer(access.game, access.campaign, role.key, seed), leave="npc")
    question = question.at_exp(_exp(question, asked))
    name = asked.name.strip() or role.name_for(seed)
    character = merge(question.character, question.finish().patch) | {"name": name}

    @transaction.atomic
    def add() -> Document:
        locked = enter(access.user, access.campaign.pk, lock=True)
        locked.role.require(Role.GM, "do that")
        npc: Document = to_jsonable_python(add_npc(locked, NewNpc(name=name, kind=BUILD), character))
        return npc

    return once(request, add)


def _exp(question: Question, asked: NpcToSuggest) -> int:
    if asked.level is not None and asked.exp is not None:
        raise Malformed({"level": "Give a level or EXP, not both."})
    game, blank = question.game, question.game.parse(question.character)
    if asked.level is None:
        return int(question.character["build"]["exp"]) if asked.exp is None else asked.exp
    guide = game.guide(blank, question.ruleset, game.evaluate(blank, question.ruleset))
    if not hasattr(guide, "level_patch"):
        raise Malformed({"level": f"{game.name} has no levels. Give EXP instead."})
    if (patch := guide.level_patch(asked.level)) is None:
        raise Malformed({"level": f"There is no level {asked.level}."})
    return int(patch["build"]["exp"])
