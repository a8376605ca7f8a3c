"""`POST /discord/interactions/`: each command is carried out once, and answered in the response or else later."""

import logging
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from questhall.databases.outages import OUTAGES
from questhall.deliveries.sending import TryLater, Undeliverable
from questhall.discord.commands import table
from questhall.discord.commands.callers import Caller
from questhall.discord.deferring import RACE, Race
from questhall.discord.interactions import Interaction, Kind, read_interaction
from questhall.discord.late_answers import answer_now, deliver_answer
from questhall.discord.responses import PONG, suggestions, told
from questhall.http.bodies import raw_body
from questhall.http.errors import Refusal, as_refusal
from questhall.http.idempotency import once_for_site
from questhall.http.time_limits import bounded_read
from rules.documents import Document
from rules.registry import MissingGame
from rules.validation import Malformed

REFUSALS = (Refusal, Malformed, MissingGame)

logger = logging.getLogger(__name__)


@csrf_exempt
@require_POST
def interact(request: HttpRequest) -> HttpResponse:
    try:
        interaction = read_interaction(request.headers, raw_body(request))
    except (Refusal, Malformed) as error:
        refusal = as_refusal(error)
        return JsonResponse(refusal.document(), status=refusal.status)
    if interaction.type == Kind.PING:
        return JsonResponse(PONG)
    race = getattr(request, "scope", {}).get(RACE) or Race()
    caller = Caller(interaction, settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/"))
    return JsonResponse(_suggest(caller, race) if interaction.type == Kind.AUTOCOMPLETE else _answer(caller, race))


def _suggest(caller: Caller, race: Race) -> Document:
    # Suggestions can't show an error, and can't be sent late.
    with suppress(*REFUSALS, *OUTAGES), bounded_read():
        if not race.is_deferred:
            return suggestions(table.suggest(caller))
    return suggestions([])


def _answer(caller: Caller, race: Race) -> Document:
    try:
        return _answer_once(caller, race)
    except Refusal as refusal:
        response = told(refusal.message)
    except OUTAGES as error:
        logger.warning("The database didn't answer: %s", error)
        response = told("Questhall's database doesn't answer. Look at the site before you try that again.")
    except Exception:
        logger.exception("A slash command failed.")
        response = told("Something went wrong in Questhall. Whoever runs it can find the cause in its log.")
    if not race.view_wins():
        _apologise(caller.interaction, response)
    return response


def _answer_once(caller: Caller, race: Race) -> Document:
    interaction, is_repeat, is_delivered = caller.interaction, True, False
    # A read is done before the write lock is taken.
    read = None if table.writes(interaction) else _carry_out(caller, writes=False)

    def first_answer() -> Document:
        nonlocal is_repeat, is_delivered
        response, is_repeat = read or _carry_out(caller, writes=True), False
        if is_delivered := race.is_deferred:
            deliver(response, is_repeat=False)
        return response

    def deliver(response: Document, *, is_repeat: bool) -> None:
        deliver_answer(interaction, response, caller.link.user_id if caller.link else None, is_repeat=is_repeat)

    asked = interaction.model_dump_json(include={"type", "data"}) + interaction.sender.id
    response = once_for_site(f"discord:{interaction.id}", asked.encode(), first_answer)
    if not is_delivered and not race.view_wins():
        # It was a repeat, or the time ran out during the commit.
        with transaction.atomic():
            deliver(response, is_repeat=is_repeat)
    return response


def _carry_out(caller: Caller, *, writes: bool) -> Document:
    """A refusal is an answer like any other. It is remembered, so a replay can't succeed at a better moment."""
    try:
        with transaction.atomic() if writes else bounded_read():
            return table.answer(caller)
    except Malformed as error:
        # Without the name of the API's field, which means nothing in Discord.
        return told(next(iter(error.errors.values())))
    except (Refusal, MissingGame) as error:
        return told(str(error))


def _apologise(interaction: Interaction, response: Document) -> None:
    try:
        answer_now(interaction, response)
    except (TryLater, Undeliverable) as error:
        logger.warning("Discord couldn't be told: %s", error)
