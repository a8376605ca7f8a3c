"""What approved characters have earned by their own rolls, such as mastery and crafted items, for a GM to confirm."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaigns.access import Access
from campaigns.awards.item_trails import TOUCHES_GEAR
from campaigns.expeditions import SESSIONS_LOOKED_AT, sessions_by_character
from campaigns.models import GameSession
from campaigns.queries import MemberQuery
from campaigns.shapes import View
from questhall.databases.compiled_queries import IDS, MOMENT, CompiledQuery
from rules.documents import Change, Document, Path, combine, dotted, leaves, patch_at, split, value_at
from rules.fields import Mark
from rules.play import trade
from rules.schema import is_marked
from rules.validation import Malformed
from rules.wording import times
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import Record, store_patches
from sheets.characters.tables import lock_chosen, open_all, party_at
from sheets.history.describing import Describer
from sheets.history.revisions import changes_of
from sheets.models import BY_ITS_PLAYER, Revision

EARNING = Q(BY_ITS_PLAYER, kind=Revision.Kind.ACTION) | Q(kind=Revision.Kind.BATTLE)
_ACTIVE = CompiledQuery(lambda: _unconfirmed(IDS, MOMENT).values_list("character", flat=True).distinct())
_SESSIONS = MemberQuery(
    lambda access: access.campaign.gamesessions.order_by("-number").values_list("created_at", "ended_at", "attendance")[
        :SESSIONS_LOOKED_AT
    ]
)


class Gain(View):
    id: str
    character: UUID
    name: str
    path: str
    amount: int
    words: str


def list_gains(access: Access) -> list[Gain]:
    """List what characters have earned by their own actions since a game session's end last confirmed it."""
    return _gains_of(access, [each.id for each in access.party])


def gains_to_confirm(access: Access, session: GameSession) -> list[Gain]:
    """A session's end confirms everyone's gains, except those of characters who are at another."""
    elsewhere = {key for key, other in sessions_by_character(access.campaign).items() if other != session}
    return _gains_of(access, [each.id for each in access.party if not elsewhere or str(each.id) not in elsewhere])


def _unconfirmed(ids: Any, since: Any) -> QuerySet[Revision]:
    return Revision.objects.filter(
        EARNING | TOUCHES_GEAR,
        character__in=ids,
        undone=False,
        version__gt=F("character__approved_version"),
        created_at__gt=since,
    ).exclude(kind=Revision.Kind.UNDO)


def _gains_of(access: Access, party: list[UUID]) -> list[Gain]:
    totals: defaultdict[UUID, Counter[Path]] = defaultdict(Counter)
    for revision in _to_look_at(access, party):
        rises = totals[revision.character_id]
        for change in changes_of(revision):
            if change.path[0] == "gear" and change.after is None:
                # Another entry may take the id of one that has gone.
                del rises[(*change.path, "quantity")]
            elif vars(revision)["earning"]:
                rises.update(dict(_rises(access, change)))
    earners = [key for key, rises in totals.items() if rises]
    rows = party_at(access.campaign.pk).filter(pk__in=earners)
    characters = open_all(access.user, access.role, rows) if earners else []
    return [gain for opened in characters for gain in _gains(opened, totals[opened.row.pk])]


def _to_look_at(access: Access, party: list[UUID]) -> Iterator[Revision]:
    """Of a large party, few have played since the last game session. Only their revisions are read."""
    for since, ids in _last_confirmed(access, party):
        if active := _ACTIVE.all(ids=ids, moment=since):
            yield from _unconfirmed(active, since).annotate(earning=EARNING).order_by("version").iterator(100)


def _last_confirmed(access: Access, party: list[UUID]) -> Iterator[tuple[datetime, set[UUID]]]:
    """Group characters by the latest end of a game session that found them at no other."""
    sessions, left = _SESSIONS.all(access), set(party)
    for end in sorted((ended for _, ended, _ in sessions if ended), reverse=True):
        if not left:
            return
        others = (came for began, ended, came in sessions if began < end and (not ended or ended > end))
        elsewhere = left & {UUID(key) for came in others for key in came}
        yield end, left - elsewhere
        left = elsewhere
    yield datetime.min.replace(tzinfo=UTC), left


def strike(access: Access, ids: Collection[str], session: GameSession) -> None:
    if not ids:
        return
    gains = [gain for gain in gains_to_confirm(access, session) if gain.id in ids]
    if len(gains) < len(set(ids)):
        raise Malformed({"strike": "One of the gains that you struck out has gone since. Look at the list again."})
    characters = lock_chosen(access.user, access.campaign.pk, {gain.character for gain in gains}, "strike")
    record = Record(Revision.Kind.AWARD, "Not confirmed by the GM")
    store_patches([(opened, _without(opened, gains), record) for opened in characters])


def _without(opened: OpenCharacter, gains: list[Gain]) -> Document:
    patch: Document = {}
    for gain in (gain for gain in gains if gain.character == opened.row.pk):
        path = split(gain.path)
        if path[0] == "gear":
            patch = combine(patch, trade.removal(opened.gear[path[1]], gain.amount))
        else:
            patch = combine(patch, patch_at(path, value_at(opened.state, path) - gain.amount or None))
    return patch


def _rises(access: Access, change: Change) -> Iterator[tuple[Path, int]]:
    before = patch_at(change.path, change.before)
    for path, value in leaves(patch_at(change.path, change.after)):
        counts = path[2:] == ("quantity",) if path[0] == "gear" else path[0] == "build" and path[-1] != "order"
        rise = value - (value_at(before, path) or 0) if type(value) is int else 0
        if counts and rise > 0 and is_marked(access.game.character_model, path, Mark.EARNED):
            yield path, rise


def _gains(opened: OpenCharacter, rises: Counter[Path]) -> Iterator[Gain]:
    """List a character's gains, with no more of each than it still has."""
    state, row = opened.seen_state, opened.row
    for path, rise in sorted(rises.items()):
        now: Any = value_at(state, path) or 0
        if (amount := min(rise, now)) > 0:
            if path[0] == "gear":
                words = times(opened.gear[path[1]].name, amount)
            else:
                (words,) = Describer(opened).lines(
                    [Change(path, now - amount, now)], (state, state), (opened.sheet,) * 2
                )
            name = dotted(path)
            yield Gain(id=f"{row.pk}:{name}", character=row.pk, name=row.name, path=name, amount=amount, words=words)
