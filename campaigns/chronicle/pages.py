from campaigns.access import Access
from campaigns.chronicle.operations import ChronicleQuery, chronicle_page
from campaigns.models import Mission
from campaigns.pages import A_PAGE, Context, frame


def chronicle(access: Access, query: ChronicleQuery) -> Context:
    lines, has_more = chronicle_page(access, query, A_PAGE)
    undated = access.campaign.missions.filter(status=Mission.Status.OPEN, starts_at=None).count()
    paging = {"page_number": query.page, "has_more": has_more}
    return frame(access) | paging | {"lines": lines, "only": query.type, "undated": undated}
