"""What an import and its preview reply with."""

from campaigns.shapes import View
from campaigns.world.shapes import Kind


class ImportReport(View):
    created: int
    """How many notes became pages. Folders aren't counted."""
    warnings: list[str]
    """Each file that was skipped, and each note that didn't come in quite as it was, with the reason."""


class PlannedPage(View):
    title: str
    kind: Kind
    depth: int
    """At the top it is 0. A page is under the last one before it that is less deep."""
    already_here: bool
    """Whether the campaign has a page with this title in this place. An import leaves that, and adds another."""


class SkippedFile(View):
    path: str
    reason: str


class VaultPreview(ImportReport):
    already_here: int
    """How many of its notes the campaign has pages for."""
    pages: list[PlannedPage]
    pictures: list[str]
    skipped: list[SkippedFile]
    remarks: list[str]
    """The warnings that aren't about skipped files."""
