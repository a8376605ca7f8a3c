"""Applying a member's edit to a page. It is merged in their own view, and then the secrets are put back."""

from uuid import UUID

from campaigns.access import Access
from campaigns.links.naming import DEEPEST, places_of
from campaigns.models import ALL, GMS, Page, PageRevision
from campaigns.versions import UNKNOWN, VersionedPatch
from campaigns.world.audiences import as_stored, visible
from campaigns.world.conflicts import choices, merged_safely
from campaigns.world.reading import is_theirs, seen_parents, visible_pages
from campaigns.world.secrets import secret_spans, split, with_secrets
from campaigns.world.shapes import LONGEST_TEXT, PageChanges, PageFields
from campaigns.world.storing import fields_of, store, version_seen
from questhall.http.errors import Conflict, Forbidden
from rules.documents import Document, merge
from rules.documents import split as split_path
from rules.validation import Malformed, parse
from sheets.characters.merging import rebase


def as_seen(access: Access, fields: Document) -> Document:
    """Leave out of a page's fields what this member may not see."""
    parent = fields["parent"]
    is_seen = parent and visible_pages(access).filter(pk=parent).exists()
    text = fields["text"] if access.is_gm else split(fields["text"]).players_text
    return {name: value for name, value in fields.items() if name != "parent" or is_seen} | {"text": text}


def revision_at(access: Access, page: Page, version: int) -> PageRevision | None:
    """Find the revision that has this number for this member, if it is still kept."""
    if access.is_gm:
        return page.revisions.filter(version=version).first()
    seen = visible(access, page.revisions.defer("fields")).order_by("-version")
    return next((each for each in seen.iterator(100) if version_seen(access, each) == version), None)


def patched(access: Access, page: Page, patch: VersionedPatch[PageChanges]) -> PageFields:
    """Merge a patch with what has changed since it was made, or raise a conflict."""
    current, version = as_seen(access, fields_of(page)), version_seen(access, page)
    base, changes = current, patch.document(PageChanges)
    if patch.base_version not in (None, version):
        assert patch.base_version is not None
        if not 1 <= patch.base_version <= version:
            raise Conflict(f"There is no version {patch.base_version}; this is at {version}.", field="base_version")
        revision = revision_at(access, page, patch.base_version)
        base = as_seen(access, revision.fields) if revision else current | dict.fromkeys(changes, UNKNOWN)
    known = {name: current.get(name) if value is UNKNOWN else value for name, value in base.items()}
    wanted = parse(PageChanges, merge({name: each for name, each in known.items() if each is not None}, changes))
    mine = wanted.document()
    # A form's blank is an empty text, but JSON's null is none at all.
    is_given = {"base_text", "text"} <= changes.keys() and patch.json.get("base_text", "") is not None
    base_text = mine.pop("base_text", "") if is_given else base["text"]
    mine.pop("base_text", None)
    base = {name: value for name, value in base.items() if name in PageFields.model_fields} | {"text": base_text}
    if isinstance(base_text, str) and (text := merged_safely(base_text, mine["text"], current["text"])) is not None:
        base["text"], mine["text"] = current["text"], text
    typed = [split_path(name) for name in patch.typed if name in PageFields.model_fields and not patch.whole_form]
    try:
        accepted = rebase(base, mine, current, version=version, typed=typed)
    except Conflict as refusal:
        for conflict in refusal.details["conflicts"]:
            if conflict["path"] == "text" and isinstance(base_text, str):
                conflict |= choices(base_text, mine["text"], current["text"])
        raise
    return parse(PageFields, merge(current, {change.path[0]: change.after for change in accepted}))


def write(access: Access, page: Page, fields: PageFields) -> None:
    """Give a page, new or stored, these fields as this member sees them."""
    before = None if page._state.adding else fields_of(page)
    _check_secrets(access, page, fields)
    _show(access, page, fields, is_new=before is None)
    if fields.parent != seen_parents(access, [page]).get(page.parent_id):
        _move(access, page, fields.parent)
    page.title, page.kind, page.tags, page.aliases = fields.title, fields.kind, fields.tags, fields.aliases
    page.text = fields.text if access.is_gm else with_secrets(fields.text, page.text)
    if before != fields_of(page):
        store(access, page, before)


def _check_secrets(access: Access, page: Page, fields: PageFields) -> None:
    if not access.is_gm:
        if secret_spans(fields.text):
            raise Malformed({"text": "Only a GM can write a secret passage. Take out the %% or the [!secret]."})
        return
    if fields.text != page.text and len(fields.text) - len(split(fields.text).players_text) > LONGEST_TEXT:
        raise Malformed({"text": f"A page's secret passages can have {LONGEST_TEXT:,} characters in all."})
    names = {"title": [fields.title], "tags": fields.tags, "aliases": fields.aliases}
    for field, words in names.items():
        new = set(words) - {page.title, *page.tags, *page.aliases}
        # One pair of signs alone, as in "50%% off", isn't meant as a secret.
        if any(secret_spans(name) and name.count("%%") != 1 for name in new):
            raise Malformed({field: "All who see the page can read this. A secret passage can only be in its text."})


def _show(access: Access, page: Page, fields: PageFields, *, is_new: bool) -> None:
    asked = fields.document().get("shown_to", GMS if access.is_gm else ALL)
    if not is_new and (fields.shown_to is None or asked == page.shown_to):
        return
    if not is_theirs(access, page):
        raise Forbidden("Only its author or a GM can choose whom a page is shown to.", field="shown_to")
    page.shown_to = as_stored(access, asked)


def _move(access: Access, page: Page, parent: UUID | None) -> None:
    if parent:
        if not visible_pages(access).filter(pk=parent).exists():
            raise Malformed({"parent": "This campaign has no such page."})
        above = places_of({parent})
        if page.pk in above:
            raise Malformed({"parent": "A page can't go under itself, or under one of its own pages."})
        if len(above) >= DEEPEST:
            raise Malformed({"parent": f"Pages can be {DEEPEST} deep at most."})
    page.parent_id = parent
