from typing import Any

from questhall.accounts.backends import signed_in
from questhall.live.audience import Audience
from questhall.live.views import EventsView
from sheets.characters.loading import find_character
from sheets.roles import Role


class CharacterEventsView(EventsView):
    def audience(self, **route: Any) -> Audience:
        user = signed_in(self.request)
        row, role = find_character(user, route["character_id"])
        return Audience(user.pk, row.table_id, row.pk, Role.GM in role)
