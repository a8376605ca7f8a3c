from campaigns.access import Access
from campaigns.pages import Context, PageQuery, frame, paged
from campaigns.rolls.operations import list_rolls


def rolls(access: Access, query: PageQuery) -> Context:
    return frame(access) | paged(list_rolls(access), query)
