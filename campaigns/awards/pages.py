from campaigns.access import Access
from campaigns.awards import operations as awards
from campaigns.pages import Context, PageQuery, frame, paged


def award_list(access: Access, query: PageQuery) -> Context:
    return frame(access) | paged(awards.list_awards(access), query) | {"party": access.party if access.is_gm else []}
