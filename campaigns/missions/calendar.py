"""The missions' dates as an iCalendar feed. Calendar programs can't sign in, so each member has a secret address."""

import re
from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from icalendar import Calendar, Component, Event, Timezone, TimezoneStandard, vText

from campaigns.models import Mission
from questhall.http.errors import NotFound
from sheets.models import Seat

USUAL_LENGTH = timedelta(hours=3)
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    """Serve a member's calendar. Even a GM's leaves out drafts and notes, as it ends up on someone else's server."""
    seat = Seat.objects.select_related("table").filter(calendar_token=token, user__is_active=True).first()
    if seat is None:
        raise NotFound("This calendar's address has been replaced, or you have left its campaign.")
    calendar = Calendar()
    name = vText(" ".join(_text(seat.table.name).split()))
    _add(calendar, {"prodid": "-//Questhall//Missions//EN", "version": "2.0", "x-wr-calname": name})
    calendar.add_component(_utc())
    dated = Mission.objects.filter(campaign=seat.table_id, starts_at__isnull=False).exclude(status=Mission.Status.DRAFT)
    for mission in dated.order_by("starts_at"):
        event = Event()
        _add(
            event,
            {
                "uid": f"{mission.pk}@questhall",
                "sequence": mission.version,
                "dtstamp": timezone.now(),
                "dtstart": mission.starts_at,
                "duration": USUAL_LENGTH,
                "summary": _text(str(mission)),
                "description": _text(mission.plan["briefing"][:2000]),
                "url": request.build_absolute_uri(reverse("mission", args=[mission.pk])),
            },
        )
        calendar.add_component(event)
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _utc() -> Timezone:
    """RFC 5545 requires at least one component. A time zone is one that shows nothing when there are no missions."""
    zone, standard = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    _add(standard, {"dtstart": datetime(1970, 1, 1), "tzoffsetfrom": timedelta(), "tzoffsetto": timedelta()})
    zone.add_component(standard)
    return zone


def _add(component: Component, properties: dict[str, object]) -> None:
    for name, value in properties.items():
        component.add(name, value)


def _text(text: str) -> str:
    """The format can escape only one kind of line break, and no other control character."""
    return CONTROL_CHARACTERS.sub("", "\n".join(text.splitlines()))
