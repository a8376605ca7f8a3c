"""The campaign's journal."""

from datetime import datetime
from uuid import UUID

from django.urls import reverse

from campaigns.access import Access
from campaigns.models import JournalEntry
from campaigns.saving import assign, changing, delete, fields_of
from campaigns.shapes import Title, View
from campaigns.versions import VersionedPatch
from campaigns.visibility import visible_journal
from questhall.http.paging import Listing
from rules.fields import Model, Text
from sheets.news import announce


class JournalFields(Model):
    title: Title
    text: Text = ""
    """Markdown."""
    shared: bool = True
    """If not, only GMs read it."""


class JournalView(View):
    id: UUID
    version: int
    title: str
    text: str
    shared: bool
    author: str | None
    created_at: datetime


def list_journal(access: Access) -> Listing[JournalView]:
    """List the journal, newest first."""
    entries = visible_journal(access).select_related("author")
    return Listing(entries, "-created_at", lambda page: [read_journal_entry(access, entry) for entry in page])


def create_journal_entry(access: Access, asked: JournalFields) -> JournalView:
    """Write a journal entry."""
    return _write(access, JournalEntry(campaign=access.campaign, author=access.user, shared=False), asked)


def read_journal_entry(access: Access, entry: JournalEntry) -> JournalView:
    """Read a journal entry."""
    return JournalView.model_validate(vars(entry) | {"author": entry.author_username})


def change_journal_entry(access: Access, entry: JournalEntry, patch: VersionedPatch[JournalFields]) -> JournalView:
    """Change a journal entry."""
    return _write(access, entry, patch.merged(entry, JournalFields, lambda row: fields_of(row, JournalFields)))


def delete_journal_entry(access: Access, entry: JournalEntry) -> None:
    """Put a journal entry in the bin."""
    delete(entry)


def _write(access: Access, entry: JournalEntry, fields: JournalFields) -> JournalView:
    if fields.shared and not entry.shared:
        announce(access.campaign.pk, "The journal has a new entry.", reverse("sessions", args=[access.campaign.pk]))
    with changing(entry):
        assign(entry, fields)
    return read_journal_entry(access, entry)
