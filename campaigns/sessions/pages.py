from campaigns.access import Access
from campaigns.home import party
from campaigns.pages import Context, PageQuery, frame, paged
from campaigns.sessions import gains, journal
from campaigns.sessions import operations as sessions


def session_list(access: Access, query: PageQuery) -> Context:
    """`open` is the journal entry being edited."""
    past = sessions.list_sessions(access).part(0, 50)
    running = past.pop(0) if access.campaign.in_session else None
    return (
        frame(access)
        | paged(journal.list_journal(access), query)
        | {
            "running": running,
            "past": past,
            "party": party.party_names(access),
            "gains": gains.list_gains(access) if access.is_gm and running else [],
            "open": query.open,
        }
    )
