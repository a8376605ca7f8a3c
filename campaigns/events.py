from typing import Any

from campaigns.access import enter
from questhall.accounts.backends import signed_in
from questhall.live.audience import Audience
from questhall.live.views import EventsView


class CampaignEventsView(EventsView):
    def audience(self, **route: Any) -> Audience:
        access = enter(signed_in(self.request), route["campaign"])
        return Audience(access.user.pk, access.campaign.pk, None, access.is_gm)
