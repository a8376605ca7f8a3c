"""The History view."""

from functools import cached_property

from sheets.pages.sheet import SheetPage
from sheets.timeline import Burst, Comparison, compare, timeline


class HistoryTab:
    def __init__(self, page: SheetPage) -> None:
        self.page, self.latest = page, page.stored.row.version

    @cached_property
    def bursts(self) -> list[Burst]:
        return timeline(self.page.stored, max(self.page.asked("view.until", 0), 0))

    @cached_property
    def comparison(self) -> Comparison | None:
        """None while either version is one that doesn't exist, which its field then says."""
        versions = {name: self.page.asked(name, usual) for name, usual in (("view.old", 1), ("view.new", self.latest))}
        missing = [name for name, version in versions.items() if not 1 <= version <= self.latest]
        for name in missing:
            self.page.form.add_message(name, f"The versions run from 1 to {self.latest}.")
        return None if missing else compare(self.page.stored, *versions.values())
