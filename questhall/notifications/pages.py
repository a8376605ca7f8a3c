"""The account's page for notifications."""

from django.http import HttpRequest

from campaigns.pages import Context
from campaigns.shapes import by_name
from questhall.accounts.models import User
from questhall.notifications.devices import list_devices, this_device
from questhall.notifications.operations import list_notification_deliveries, read_settings
from questhall.notifications.preferences import time_zones
from sheets.models import Seat

HALF_HOURS = [f"{hour:02}:{minute:02}" for hour in range(24) for minute in (0, 30)]


def notifications(request: HttpRequest, user: User) -> Context:
    chosen = read_settings(user)
    seats = Seat.objects.filter(user=user, table__archived=False)
    return {
        "chosen": chosen,
        "devices": list_devices(user),
        "this_device": this_device(request).filter(recipient=user.pk).first(),
        "campaigns": by_name(seats.values_list("table", "table__name")),
        "times": {each: each for each in sorted({*HALF_HOURS, chosen.quiet_hours.start, chosen.quiet_hours.end})},
        "zones": {each: each.replace("_", " ") for each in sorted(time_zones())},
        "deliveries": list_notification_deliveries(user),
    }
