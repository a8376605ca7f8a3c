"""The world's own web pages."""

from campaigns.access import Access
from campaigns.models import Page
from campaigns.pages import Context, frame
from campaigns.world.operations import read_page


def world(access: Access) -> Context:
    return frame(access)


def one_page(access: Access, page: Page) -> Context:
    return frame(access) | {"shown": read_page(access, page)}
