"""A campaign's and its parts' recent versions, and merging an edit that was made on one of them."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic_core import to_jsonable_python

from campaigns.models import PartRevision, Versioned
from questhall.http.errors import Conflict
from questhall.http.patches import Patch
from rules.documents import Document, differences, merge, split, with_values
from rules.validation import ModelT, parse
from sheets.characters.merging import rebase
from sheets.characters.shapes import BaseVersion

VERSIONS_KEPT = 1000
UNKNOWN = object()
"""A value in a version that can't be rebuilt. It equals no other, so any change to it is a conflict."""

Row = TypeVar("Row", bound=Versioned)


@dataclass(frozen=True)
class VersionedPatch(Patch[ModelT]):
    """A patch that may say which version it was made on. Without one, it applies to the current version."""

    base_version: int | None = None
    whole_form: bool = False
    """Whether the form also sends the fields that nobody touched. Otherwise each field that it sends is wanted."""

    @classmethod
    def of(cls, body: Patch[Any]) -> "VersionedPatch[Any]":
        json, typed = dict(body.json), dict(body.typed)
        text = typed.pop("base_version", "")
        given = Patch[BaseVersion](
            {"base_version": json.pop("base_version", None)}, {"base_version": text} if text else {}
        )
        return cls(json, typed, given.onto(BaseVersion).base_version)

    def merged(self, row: Row, model: type[ModelT], document_of: Callable[[Row], Document]) -> ModelT:
        """Return the row's fields after this patch. `document_of` reads them from the row as it is, or as it was."""

        def with_defaults(fields: Document) -> Document:
            return parse(model, fields).model_dump(mode="json", exclude_none=True)

        return parse(model, self.rebased(row, model, document_of, with_defaults))

    def rebased(
        self,
        row: Row,
        model: type[ModelT],
        document_of: Callable[[Row], Document],
        normalised: Callable[[Document], Document],
    ) -> Document:
        """Merge as `merged` does, for a document that `normalised` checks and completes in its own way."""
        patch, current = self.document(model), document_of(row)
        if self.base_version in (None, row.version):
            return normalised(merge(current, patch))
        current = normalised(current)
        if earlier := _as_it_was(row, self.base_version):
            base = normalised(document_of(earlier))
            wanted = normalised(merge(base, patch))
        else:
            wanted = normalised(merge(current, patch))
            base = with_values(current, ((change.path, UNKNOWN) for change in differences(current, wanted)))
        typed = [] if self.whole_form else [split(name) for name in self.typed]
        changes = rebase(base, wanted, current, version=row.version, typed=typed)
        return normalised(with_values(current, ((change.path, change.after) for change in changes)))


def save_version(row: Versioned) -> None:
    """Store the row as its next version, with what it takes to rebuild the one before."""
    row.version += 1
    if row.edited_fields and not row._state.adding:
        _keep_replaced_values(row)
    row.save()


def _keep_replaced_values(row: Versioned) -> None:
    stored = type(row)._base_manager.values("version", "secret_versions", *row.edited_fields).get(pk=row.pk)
    version, secret_versions = stored.pop("version"), stored.pop("secret_versions")
    changes = list(differences(to_jsonable_python(stored), _columns(row)))
    row.version = version + 1
    row.secret_versions = secret_versions + 1 if changes and all(map(row.hides, changes)) else 0
    replaced = [(change.path, change.before) for change in changes]
    PartRevision.objects.create(campaign_id=row.campaign_id, part=row.pk, version=row.version, replaced=replaced)
    if row.version > VERSIONS_KEPT:
        PartRevision.objects.filter(part=row.pk, version__lte=row.version - VERSIONS_KEPT).delete()


def _as_it_was(row: Row, version: int) -> Row | None:
    """Rebuild an unsaved copy of the row at that version, unless a revision since then is missing."""
    if not 1 <= version <= row.version:
        raise Conflict(f"There is no version {version}; this is at version {row.version}.", field="base_version")
    revisions = PartRevision.objects.filter(part=row.pk, version__gt=version).order_by("-version")
    if revisions.count() != row.version - version:
        return None
    columns, earlier = _columns(row), copy(row)
    for replaced in revisions.values_list("replaced", flat=True).iterator(chunk_size=20):
        columns = with_values(columns, ((tuple(path), value) for path, value in replaced))
    for field in row._meta.fields:
        if field.attname in row.edited_fields:
            setattr(earlier, field.attname, field.to_python(columns.get(field.attname)))
    return earlier


def _columns(row: Versioned) -> Document:
    columns: Document = to_jsonable_python({name: getattr(row, name) for name in row.edited_fields})
    return columns
