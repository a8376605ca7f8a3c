from campaigns.access import Access
from campaigns.pages import Context, PageQuery, frame, paged
from campaigns.webhooks.operations import MOST_WEBHOOKS, list_deliveries, read_webhook
from campaigns.webhooks.topics import TOPICS, USUAL_TOPICS


def webhooks_page(access: Access, query: PageQuery) -> Context:
    """Show each webhook with its latest deliveries, or with a later page of them if it is the `open` one."""
    webhooks = []
    for row in access.campaign.webhooks.order_by("created_at"):
        page = query if query.open == str(row.pk) else PageQuery()
        webhooks.append((read_webhook(access, row), paged(list_deliveries(access, row), page)))
    shown = {"webhooks": webhooks, "has_room": len(webhooks) < MOST_WEBHOOKS}
    return frame(access) | shown | {"topics": TOPICS, "usual_topics": USUAL_TOPICS}
