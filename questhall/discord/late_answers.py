"""The answer to an interaction that was deferred, as a delivery."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from questhall.deliveries.models import Delivery
from questhall.deliveries.outgoing import Reply
from questhall.deliveries.sending import Outcome, TryLater, Undeliverable, deliver
from questhall.discord.api import call_discord
from questhall.discord.interactions import Interaction
from rules.documents import Document

SENDER = "interaction"
TOKEN_LIFETIME = timedelta(minutes=15)
# Discord doesn't know the token until it has read the deferral, which the answer can overtake.
TRIES_AT_AN_UNKNOWN_TOKEN = 3


def deliver_answer(interaction: Interaction, response: Document, user_id: UUID | None, *, is_repeat: bool) -> None:
    """Fill in the deferred message. Only its caller sees that, so a public answer then goes to the channel too."""
    requests = [_edit(interaction, response)]
    if "flags" not in response["data"] and not is_repeat:
        requests.append({"method": "POST", "path": _webhook(interaction), "body": response["data"]})
    for each in requests:
        deliver(SENDER, f"interaction:{interaction.id}", each, user_id=user_id, about="The answer to a command")


def answer_now(interaction: Interaction, response: Document) -> None:
    """Try once to fill in the deferred message, for when the database can't store a delivery."""
    call_discord(**_edit(interaction, response))


def send_oldest(deliveries: list[Delivery]) -> Outcome:
    oldest = deliveries[0]
    if timezone.now() - oldest.created_at > TOKEN_LIFETIME:
        raise Undeliverable("Discord takes an answer for only 15 minutes.")
    reply = call_discord(**oldest.contents)
    if 200 <= reply.status < 300:
        return Outcome(sent=[oldest])
    reason = f"Discord answered {reply.status}."
    if reply.status == 429:
        raise TryLater(reason, _wait_asked(reply))
    if reply.status >= 500 or (reply.status == 404 and oldest.attempts + 1 < TRIES_AT_AN_UNKNOWN_TOKEN):
        raise TryLater(reason)
    raise Undeliverable(reason, deliveries)


def _wait_asked(reply: Reply) -> float | None:
    seconds = reply.json().get("retry_after")
    return seconds if isinstance(seconds, int | float) else reply.seconds()


def _edit(interaction: Interaction, response: Document) -> Document:
    # An edit can't carry the ephemeral flag.
    body = {name: value for name, value in response["data"].items() if name != "flags"}
    return {"method": "PATCH", "path": f"{_webhook(interaction)}/messages/@original", "body": body}


def _webhook(interaction: Interaction) -> str:
    return f"/webhooks/{interaction.application_id}/{interaction.token}"
