"""A refusal as the page's queue needs it: the API's reply, with a player's words for its paths and values."""

from questhall.http.errors import Refusal
from rules.documents import Document, split, with_value
from sheets.characters.loading import OpenCharacter
from sheets.history.describing import Describer


def refusal_for_page(stored: OpenCharacter, refusal: Refusal) -> Document:
    details = refusal.details
    document: Document = {name: details[name] for name in ("field", "errors", "version") if name in details}
    if "problems" in details:
        document["problems"] = details["problems"][:1]
    if "conflicts" in details:
        document["conflicts"] = [_in_words(stored, conflict) for conflict in details["conflicts"]]
    return document | {"message": refusal.message}


def _in_words(stored: OpenCharacter, conflict: Document) -> Document:
    path, describer, theirs = split(conflict["path"]), Describer(stored), stored.seen_state
    removed = conflict.get("removed")
    yours = with_value(theirs, split(removed["path"]), removed["entry"]) if removed else theirs
    states = (theirs, with_value(yours, path, conflict["yours"]))
    words = {"label": describer.label(path, states)}
    for side in ("yours", "theirs"):
        text = describer.value(path, conflict[side], states)
        # The user chooses between whole texts, which the describer would quote and shorten.
        if not text.startswith("“") and not isinstance(conflict[side], dict | None):
            words[side] = text
    return conflict | words
