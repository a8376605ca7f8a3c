from campaigns.access import Access
from campaigns.expeditions import running_sessions, sessions_by_character
from campaigns.home.clock import clock_periods
from campaigns.missions.operations import MISSIONS_BY_ID
from campaigns.pages import A_PAGE, Context, PageQuery, frame, paged
from campaigns.queries import MemberQuery
from campaigns.sessions import gains, journal
from campaigns.sessions import operations as sessions
from sheets.characters.shapes import Id

MOST_PAST = 20
"""The chronicle has them all."""
_RUNNING = MemberQuery(lambda access: running_sessions(access.campaign)[:A_PAGE])
_ENDED = MemberQuery(lambda access: access.campaign.gamesessions.exclude(ended_at=None).order_by("-number")[:MOST_PAST])


class SessionsQuery(PageQuery):
    entry: Id | None = None
    """A journal entry that a link leads to. The journal is turned to its page."""


def session_list(access: Access, query: SessionsQuery) -> Context:
    """`open` is the journal entry being edited."""
    entries = journal.list_journal(access)
    if wanted := query.entry and entries.rows.filter(pk=query.entry).first():
        query = query.model_copy(
            update={"page": entries.rows.filter(created_at__gt=wanted.created_at).count() // A_PAGE + 1}
        )
    running = _RUNNING.all(access)
    missions = MISSIONS_BY_ID.all(access, ids=[each.mission_id for each in running if each.mission_id])
    away = sessions_by_character(access.campaign) if access.is_gm else {}
    return (
        frame(access)
        | paged(entries, query)
        | {
            "running": [sessions.session_view(each) for each in running],
            "past": [sessions.session_view(each) for each in _ENDED.all(access)],
            "missions": {each.pk: str(each) for each in missions},
            "free": [each for each in access.party if str(each.id) not in away] if access.is_gm else [],
            "clock": clock_periods(access),
            "gains": {each.pk: gains.gains_to_confirm(access, each) for each in running if access.is_gm},
            "open": query.open,
        }
    )
