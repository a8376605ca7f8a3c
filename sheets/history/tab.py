"""The History view, and the other ways back that a sheet offers: Undo and former portraits."""

from functools import cached_property

from sheets.builder.sheet_page import SheetPage
from sheets.history.restoring import RestorePreview, preview_restore
from sheets.history.timeline import Burst, Comparison, Version, compare_states, timeline, version_at
from sheets.history.undoable import NextUndo, next_undo, undone_next
from sheets.models import Revision
from sheets.portraits.operations import KeptPortrait, list_former_portraits


class HistoryTab:
    def __init__(self, page: SheetPage) -> None:
        self.page, self.latest = page, page.stored.row.version

    @cached_property
    def bursts(self) -> list[Burst]:
        return timeline(self.page.stored, max(self.page.asked("view.until", 0), 0))

    @cached_property
    def undone_next(self) -> Revision | None:
        stored = self.page.stored
        return undone_next(stored) if stored.may_edit else None

    @cached_property
    def next_undo(self) -> NextUndo | None:
        return next_undo(self.page.stored, self.undone_next)

    @cached_property
    def restoring(self) -> tuple[int, RestorePreview] | None:
        """Find the version that the user is about to restore. The preview closes once the character changes."""
        version, seen = self.page.asked("view.restore", 0), self.page.asked("view.at", self.latest)
        if not (1 <= version <= self.latest == seen and self.page.stored.may_edit):
            return None
        return version, preview_restore(self.page.stored, version)

    @property
    def former_portraits(self) -> list[KeptPortrait]:
        return list_former_portraits(self.page.stored)

    @cached_property
    def versions(self) -> list[tuple[int, Version]]:
        """Find the two chosen versions, with their numbers. If one doesn't exist, mark its field and give neither."""
        chosen = {name: self.page.asked(name, usual) for name, usual in (("view.old", 1), ("view.new", self.latest))}
        missing = [name for name, number in chosen.items() if not 1 <= number <= self.latest]
        for name in missing:
            self.page.form.add_message(name, f"The versions run from 1 to {self.latest}.")
        return [] if missing else [(number, version_at(self.page.stored, number)) for number in chosen.values()]

    @cached_property
    def comparison(self) -> Comparison | None:
        return compare_states(self.page.stored, *(each for _, each in self.versions)) if self.versions else None
