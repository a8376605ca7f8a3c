"""The view of a character's place in a campaign."""

from functools import cached_property

from rules.collation import sort_key
from sheets.approval.operations import Review, review_of
from sheets.builder.sheet_page import SheetPage
from sheets.models import Table
from sheets.roles import Role


class ReviewTab:
    def __init__(self, page: SheetPage) -> None:
        self.stored = page.stored
        self.is_gm = Role.GM in self.stored.role

    @cached_property
    def review(self) -> Review:
        return review_of(self.stored)

    @property
    def joinable(self) -> list[Table]:
        tables = Table.objects.filter(seats__user=self.stored.user, system=self.stored.row.system, archived=False)
        return sorted(tables, key=lambda table: (sort_key(table.name), table.pk))
