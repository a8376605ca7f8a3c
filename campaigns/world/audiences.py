"""Whom a page, a map or a pin is for: GMs, everyone, or named members."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeVar
from uuid import UUID

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from campaigns.access import Access
from campaigns.models import ALL, GMS, HasAudience, Page, Part
from campaigns.shapes import Ids
from questhall.live.publishing import publish, publish_to
from rules.validation import Malformed

Stored = str | list[str]
Row = TypeVar("Row", bound=Model)


def _checked(given: object, read: ValidatorFunctionWrapHandler) -> Any:
    # A form sends a list as one text.
    listed = given.replace(",", " ").split() if isinstance(given, str) and given not in (GMS, ALL) else given
    try:
        return read(listed)
    except ValidationError:
        raise ValueError("Give “gms”, “all”, or a list of members' ids.") from None


ShownTo = Annotated[Literal["gms", "all"] | Ids, WrapValidator(_checked)]


def as_stored(access: Access, asked: str | Iterable[UUID | str]) -> Stored:
    """Check an audience. A player is always in one that they choose, or they would lose what they wrote."""
    if asked == ALL:
        return ALL
    members = set() if isinstance(asked, str) else set(map(str, asked))
    if not members <= set(map(str, access.member_names)):
        raise Malformed({"shown_to": "One of those isn't a member of this campaign."})
    return sorted(members if access.is_gm else {*members, str(access.user.pk)}) or GMS


def shown(access: Access, through: str = "") -> Q:
    """Filter rows with an audience, or rows that reach one `through` a link, to those that this member may see."""
    return Q() if access.is_gm else shown_to_player(access.user.pk, through)


def shown_to_player(player: UUID, through: str = "") -> Q:
    # SQLite can't look inside a JSON list, but both databases can search its text.
    return Q(**{f"{through}shown_to": ALL}) | Q(**{f"{through}shown_to__icontains": str(player)})


def visible(access: Access, rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.filter(shown(access))


def tell(part: Part, *audiences: Stored) -> None:
    """Publish a change to GMs and these audiences. It gives no version, as each reader has their own."""
    _publish(part.type_name(), part.pk, part.campaign_id, audiences)


def tell_of_many(campaign_id: UUID, *audiences: Stored) -> None:
    """Publish one event for many pages, under the campaign's id."""
    _publish(Page.type_name(), campaign_id, campaign_id, audiences)


def _publish(type_name: str, key: UUID, campaign_id: UUID, audiences: tuple[Stored, ...]) -> None:
    publish(type_name, key, 0, campaign_id, secret=ALL not in audiences)
    if ALL not in audiences:
        members = {UUID(member) for each in audiences if each != GMS for member in each}
        publish_to(members, type_name, key, 0, campaign_id)


def drop_member(campaign_id: UUID, member: UUID) -> None:
    """Take someone who has left out of every audience, so that coming back shows them nothing."""
    for model in apps.get_app_config("campaigns").get_models():
        if issubclass(model, HasAudience) and issubclass(model, Part):
            rows = model._base_manager.filter(campaign=campaign_id, shown_to__icontains=str(member))
            for key, audience in rows.values_list("pk", "shown_to"):
                rows.filter(pk=key).update(shown_to=[each for each in audience if each != str(member)] or GMS)
