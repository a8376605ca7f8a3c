"""What a user wants to be told, and when."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from typing import Annotated, Literal, get_args
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, Field

from campaigns.inbox.entries import InboxEntry, Kind
from rules.fields import Keyed, Model, Name
from rules.wording import spaced

LABELS = {
    "defend": "A defence to choose",
    "judgement": "A call to make as GM",
    "your_turn": "Your turn",
    "review": "A sheet to review",
    "sent_back": "Your sheet is sent back",
    "proposal": "A proposed mission",
    "clan_request": "A request to join your clan",
    "clan_invitation": "An invitation to a clan",
    "webhook_off": "A Discord webhook stops working",
    "mission_soon": "A mission within a day",
    "promoted": "A place on a mission comes free",
    "vote": "A vote on when to play",
    "whisper": "A whisper",
    "mention": "A mention",
    "revealed": "A page revealed to you",
    "spend": "Points to spend",
}
"""A kind that has none goes by its own name."""
GATHERED_FOR = {"quarter_hour": timedelta(minutes=15), "hour": timedelta(hours=1)}
MORNING = time(8)


def kind_labels() -> dict[str, str]:
    return {kind: LABELS.get(kind) or spaced(kind).capitalize() for kind in get_args(Kind)}


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"} | {"UTC"})


def _time_of_day(text: str) -> str:
    try:
        if time.fromisoformat(text).strftime("%H:%M") == text:
            return text
    except ValueError:
        pass
    raise ValueError("Must be a time of day, such as 07:30 or 22:00.")


TimeOfDay = Annotated[str, AfterValidator(_time_of_day)]


class CampaignChoices(Model):
    on: bool = True
    kinds: dict[Kind, bool] = Field(default_factory=dict)
    """A kind that is left out is as it is for all campaigns."""


class NotificationChoices(Model):
    on: bool = True
    kinds: dict[Kind, bool] = Field(default_factory=dict)
    """A kind that is left out is wanted."""
    campaigns: Keyed[CampaignChoices] = Field(default_factory=dict)
    """By the campaign's id."""

    def at(self, campaign: object) -> CampaignChoices:
        return self.campaigns.get(str(campaign)) or CampaignChoices()

    def has_kind(self, kind: Kind, campaign: object = None) -> bool:
        return self.at(campaign).kinds.get(kind, self.kinds.get(kind, True))

    def wants(self, entry: InboxEntry) -> bool:
        return self.on and self.at(entry.campaign).on and self.has_kind(entry.kind, entry.campaign)


class QuietHours(Model):
    on: bool = False
    start: TimeOfDay = "22:00"
    end: TimeOfDay = "08:00"


class NotificationPreferences(Model):
    push: NotificationChoices = NotificationChoices()
    email: NotificationChoices = NotificationChoices()
    digest: Literal["quarter_hour", "hour", "morning"] = "quarter_hour"
    """An email goes this long after the first thing in it, or at 08:00."""
    quiet_hours: QuietHours = QuietHours()
    time_zone: Name | None = None
    """Such as Europe/Paris. Without one, times are in UTC."""

    @property
    def zone(self) -> tzinfo:
        # A backup may come from a machine that knew more zones.
        return ZoneInfo(self.time_zone) if self.time_zone and self.time_zone in time_zones() else UTC

    def quiet_until(self, now: datetime) -> datetime | None:
        """Find when the quiet hours end, if they have begun."""
        start, end = time.fromisoformat(self.quiet_hours.start), time.fromisoformat(self.quiet_hours.end)
        clock = now.astimezone(self.zone).time()
        within = start <= clock < end if start <= end else not end <= clock < start
        return self._next(end, now) if self.quiet_hours.on and within else None

    def digest_due(self, since: datetime) -> datetime:
        return self._next(MORNING, since) if self.digest == "morning" else since + GATHERED_FOR[self.digest]

    def _next(self, clock: time, after: datetime) -> datetime:
        """Find when the user's clock next shows this time. On the night that clocks go back, it can do so twice."""
        today = after.astimezone(self.zone).date()
        moments = (
            datetime.combine(day, clock.replace(fold=fold), self.zone).astimezone(UTC)
            for day in (today, today + timedelta(days=1))
            for fold in (0, 1)
        )
        return next(moment for moment in moments if moment > after)
