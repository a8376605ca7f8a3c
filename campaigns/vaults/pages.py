from campaigns.access import Access
from campaigns.pages import Context, frame
from campaigns.world.reading import visible_pages


def vault(access: Access) -> Context:
    return frame(access) | {"has_pages": visible_pages(access).exists()}
