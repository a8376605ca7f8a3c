"""Idempotency keys: a repeated write gets the first reply, and changes nothing."""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar, cast
from urllib.parse import urlencode
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest
from rest_framework.request import Request

from questhall.http.bodies import raw_body
from questhall.http.errors import BadInput, Conflict
from questhall.http.models import RememberedWrite
from questhall.http.preconditions import if_match

MAX_KEY = 255

T = TypeVar("T")


def once(request: HttpRequest, write: Callable[[], T], upload: bytes | None = None) -> T:
    """Run a write, which must return JSON, unless its key is known or its `If-Match` is stale.

    The API takes the key in a header, and a plain form in a hidden field. `upload` stands for a body that was streamed.
    """
    if not isinstance(request, Request):
        return _once(request, request.POST.get("idempotency_key"), request.POST.urlencode().encode(), write)
    content = request.accepted_media_type.encode() + (raw_body(request) if upload is None else upload)
    return _once(request, request.headers.get("Idempotency-Key"), content, lambda: if_match(request, write))


def once_for_site(key: str, content: bytes, write: Callable[[], T]) -> T:
    """The same, for a key that belongs to no account, such as the id of a Discord interaction."""
    return _remembered(None, key, _fingerprint(key, content), write)


def hand_over_keys(guest_id: UUID, user_id: UUID) -> None:
    """A guest's write whose reply was lost may be repeated after they sign in, and must still happen only once."""
    taken = RememberedWrite.objects.filter(user=user_id).values("key")
    RememberedWrite.objects.filter(user=guest_id).exclude(key__in=taken).update(user=user_id)


def _once(request: HttpRequest, key: str | None, content: bytes, write: Callable[[], T]) -> T:
    if not key:
        return write()
    if len(key) > MAX_KEY or not key.isprintable():
        raise BadInput(f"An idempotency key is at most {MAX_KEY} printable characters.", field="Idempotency-Key")
    query = urlencode(sorted(request.GET.lists()), doseq=True)
    fingerprint = _fingerprint(f"{request.method} {request.path}?{query}", content)
    user_id = cast(UUID, request.user.pk)
    return _remembered(
        user_id, key, fingerprint, write, lambda: _fingerprint(f"{request.method} {request.path}", content)
    )


def _remembered(
    user_id: UUID | None, key: str, fingerprint: str, write: Callable[[], T], without_query: Callable[[], str] = str
) -> T:
    # The key is claimed in the write's own transaction: a racing twin waits on the unique index and then
    # finds the reply, and a refused write leaves the key free.
    with transaction.atomic():
        record = RememberedWrite(user_id=user_id, key=key, fingerprint=fingerprint, reply="null")
        # Nearly every key is new, so `get_or_create` would cost each write a query.
        try:
            with transaction.atomic():
                record.save()
        except IntegrityError:
            return cast(T, _first_reply(record, without_query()))
        if (reply := write()) is not None:
            record.reply = json.dumps(reply)
            record.save(update_fields=["reply"])
        return reply


def _fingerprint(target: str, content: bytes) -> str:
    digest = sha256(f"{target} ".encode())
    digest.update(content)
    return digest.hexdigest()


def _first_reply(repeat: RememberedWrite, without_query: str) -> Any:
    """Release 0.1.0 left the query out of its fingerprints, and its keys outlive an upgrade by a week."""
    first = RememberedWrite.objects.get(Q(user=repeat.user_id), key=repeat.key)
    if first.fingerprint not in (repeat.fingerprint, without_query):
        raise Conflict("This idempotency key was already used for a different request.")
    return json.loads(first.reply)
