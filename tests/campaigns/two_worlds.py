"""Collects all that a player can see, so that two playings of one campaign can be compared."""

import re
from difflib import unified_diff
from uuid import UUID

from campaigns.models import Encounter
from questhall.live.audience import Audience, Notice
from questhall.live.models import Event
from sheets.characters.readers import inbox_scope
from tests.campaigns.world import all_routes

# These are the same for everyone, and hold nothing of any campaign.
REFERENCE = ("games/", "compendium/", "api/v1/systems/", "api/v1/compendium/", "api/v1/schema/", "api/v1/docs/")
# Only a link sent by mail leads to these.
MAILED = ("{uidb64}", "confirm-email/", "unsubscribe/")
SHEET_TABS = ("history", "review", "play", "story", "gear&part=money")

UUID_TEXT = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# Clocks, random tokens, digests of what is compared anyway, and the counters that all of a site's campaigns share.
NOISE = re.compile(
    r"\d{4}-\d\d-\d\dT[\d:.]+(?:Z|\+00:00)?|\d{8}T\d{6}Z|\d\d:\d\d UTC|<time .*?</time>"
    r'|(?:csrfmiddlewaretoken" value|data-since|data-digest)="[^"]*"|"cursor": ?"?\w+"?|"stamp": "\w+"|id="roll:\d+"'
    r'|idempotency_key" value="[0-9a-f]{32}"|(?:data-key=|"push_key":)"[\w-]{87}"'
    r"|(?:(?<=\.)|(?<=open=))[0-9a-f]{8}\b"
)
DIGEST = re.compile(r"[0-9a-f]{32}")


def addresses(placeholders):
    """Every route that can be read, with each value of its placeholders. A new placeholder needs its values."""
    for pattern, view in all_routes():
        only_writes = hasattr(view, "cls") and not hasattr(view.cls, "get")
        if not only_writes and not pattern.startswith(REFERENCE) and not any(each in pattern for each in MAILED):
            filled = [pattern]
            for name in re.findall(r"\{(\w+)\}", pattern):
                filled = [each.replace(f"{{{name}}}", str(value)) for each in filled for value in placeholders[name]]
            yield from (f"/{each}" for each in filled)
    for character in placeholders["character_id"]:
        yield from (f"/characters/{character}/?tab={tab}" for tab in SHEET_TABS)


def all_that_is_seen(player, placeholders, replies, since):
    """By address. `replies` are those to the player's own writes."""
    seen = {f"reply {place}": reply for place, reply in enumerate(replies)}
    seen |= {address: player.get(address) for address in addresses(placeholders)}
    texts = {key: _as_text(reply) for key, reply in seen.items()}
    audience = Audience(player.user.pk, UUID(placeholders["campaign"][0]), None, False, inbox_scope(player.user.pk))
    events = Event.objects.filter(number__gt=since).order_by("number")
    texts["events"] = "\n".join(
        f"{e.type} {e.object_id} {e.version}" for e in events if audience.frames_for(Notice.of(e))
    )
    return _without_chance(texts)


def told_apart(first, second):
    """The first few lines that differ, by address."""
    return {
        key: [line[:200] for line in unified_diff(_lines(text), _lines(second.get(key, "")), n=0)][2:8]
        for key, text in first.items()
        if text != second.get(key)
    }


def _as_text(reply):
    tag = DIGEST.sub("", reply.get("ETag", ""))
    # A device's copy of a sheet is HTML inside JSON.
    body = reply.getvalue().decode("latin-1").replace('\\"', '"').replace("\\n", "\n")
    return f"{reply.status_code} {tag} {reply.get('Location')}\n{body}"


def _lines(text):
    return re.split(r'\n|,(?=")', text)


def _without_chance(texts):
    """A random id becomes its place in the order of first appearances, page by page."""
    units = [key for state in Encounter.objects.values_list("state", flat=True) for key in state["units"]]
    ids = re.compile("|".join([UUID_TEXT, *units]))

    def numbered(text):
        places = {}
        return ids.sub(lambda found: f"<id {places.setdefault(found[0], len(places))}>", NOISE.sub("", text))

    return {f"{place}: {numbered(key)}": numbered(text) for place, (key, text) in enumerate(texts.items())}
