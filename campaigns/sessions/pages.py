from campaigns.access import Access
from campaigns.expeditions import running_sessions, sessions_by_character
from campaigns.home import party
from campaigns.home.clock import clock_periods
from campaigns.pages import A_PAGE, Context, PageQuery, frame, paged
from campaigns.sessions import gains, journal
from campaigns.sessions import operations as sessions
from sheets.characters.shapes import Id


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
    running = list(running_sessions(access.campaign)[:A_PAGE])
    ended = access.campaign.gamesessions.exclude(ended_at=None).order_by("-number")[:50]
    missions = [each.mission for each in running if each.mission]
    away, names = sessions_by_character(access.campaign), party.party_names(access)
    return (
        frame(access)
        | paged(entries, query)
        | {
            "running": [sessions.session_view(each) for each in running],
            "past": [sessions.session_view(each) for each in ended],
            "missions": {each.pk: str(each) for each in missions if access.is_gm or not each.is_secret},
            "free": [each for each in names if str(each.id) not in away],
            "clock": clock_periods(access),
            "gains": {each.pk: gains.gains_to_confirm(access, each) for each in running if access.is_gm},
            "open": query.open,
        }
    )
