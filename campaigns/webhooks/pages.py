from itertools import permutations

from campaigns.access import Access
from campaigns.models import Webhook
from campaigns.pages import Context, PageQuery, frame, paged
from campaigns.webhooks.operations import MOST_WEBHOOKS, list_deliveries, read_webhook
from campaigns.webhooks.topics import TOPICS, USUAL_TOPICS


def webhooks_page(access: Access, query: PageQuery) -> Context:
    """Show each webhook with its latest deliveries, or with a later page of them if it is the `open` one."""
    webhooks, rows = [], list(access.campaign.webhooks.order_by("created_at"))
    for row in rows:
        page = query if query.open == str(row.pk) else PageQuery()
        webhooks.append((read_webhook(access, row), paged(list_deliveries(access, row), page)))
    shown = {"webhooks": webhooks, "has_room": len(webhooks) < MOST_WEBHOOKS}
    shown["doubled"] = [one.pk for one, other in permutations(rows, 2) if _overlap(one, other)]
    return frame(access) | shown | {"topics": TOPICS, "usual_topics": USUAL_TOPICS}


def _overlap(one: Webhook, other: Webhook) -> bool:
    """A GM can't tell, as addresses are never shown."""
    are_on = not (one.switched_off_at or other.switched_off_at)
    return are_on and one.url == other.url and bool({*one.topics} & {*other.topics})
