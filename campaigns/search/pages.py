from urllib.parse import urlencode

from django.http import HttpRequest

from campaigns.access import Access
from campaigns.pages import Context, frame
from campaigns.search.operations import SearchFilter, search_campaign
from campaigns.search.words import LONGEST_QUERY


def search_page(request: HttpRequest, access: Access, asked: SearchFilter, q: str = "") -> Context:
    query = " ".join(q[:LONGEST_QUERY].replace("\0", " ").split())

    def address(kind: str | None, offset: int = 0) -> str:
        values = {"q": query, "type": kind, "offset": offset, "see_as": access.user.pk if access.is_borrowed else None}
        return "?" + urlencode({name: value for name, value in values.items() if value})

    found = search_campaign(request, access, asked, query)
    return frame(access) | {"search_query": query, "asked": asked, "found": found, "address": address}
