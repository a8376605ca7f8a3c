from campaigns.access import Access
from campaigns.bin import operations as bin
from campaigns.pages import Context, PageQuery, frame, paged


def bin_contents(access: Access, query: PageQuery) -> Context:
    return frame(access) | paged(bin.list_bin(access), query)
