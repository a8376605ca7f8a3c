"""Fill the new columns. It stands apart because PostgreSQL can't alter a table that the transaction has written to."""

from typing import Any

from django.db import migrations

from rules.collation import folded, sort_key
from rules.documents import with_values

SNAPSHOT_EVERY = 200


def fill(apps: Any, schema_editor: Any) -> None:
    characters = apps.get_model("sheets", "Character").objects.using(schema_editor.connection.alias)
    # A link that the bin had closed would otherwise open again when its character came back.
    characters.exclude(binned_at=None).update(share_token="")
    for key in list(characters.values_list("pk", flat=True)):
        row = characters.get(pk=key)
        sent_back = row.revisions.filter(kind="review", summary__startswith="Sent back").order_by("-version")
        characters.filter(pk=key).update(
            folded_name=folded(row.name),
            sort_name=sort_key(row.name),
            sent_back_version=sent_back.values_list("version", flat=True).first() if row.review_comment else None,
        )
        if row.version >= SNAPSHOT_EVERY:
            take_snapshots(row)


def take_snapshots(row: Any) -> None:
    state = {name: getattr(row, name) for name in ("name", "build", "play", "status")}
    state["gear"] = dict(row.gear.values_list("key", "entry"))
    if row.table_id:
        state["campaign"] = str(row.table_id)
    if row.portrait_digest:
        state["portrait"] = row.portrait_digest
    later = row.version
    for version in reversed(range(SNAPSHOT_EVERY, row.version + 1, SNAPSHOT_EVERY)):
        between = row.revisions.filter(version__gt=version, version__lte=later).order_by("-version")
        for changes in between.values_list("changes", flat=True):
            state = with_values(state, ((tuple(path), before) for path, before, _ in changes))
        row.revisions.filter(version=version).update(snapshot=state)
        later = version


class Migration(migrations.Migration):
    dependencies = [("sheets", "0002_history_and_kept_homebrew")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
