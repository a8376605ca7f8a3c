from uuid import UUID

from sheets.models import MAX_SUMMARY, NewsItem


def announce(table_id: UUID, text: str, link: str = "") -> None:
    """Add a line to a table's news. Every member reads it, so it must hold no secret."""
    NewsItem.objects.create(table_id=table_id, text=text[:MAX_SUMMARY], link=link)
