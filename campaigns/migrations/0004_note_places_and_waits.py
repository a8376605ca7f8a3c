"""It stands apart because PostgreSQL can't alter a table that the transaction has written to."""

from typing import Any

from django.db import migrations, models


def note_places(apps: Any, schema_editor: Any) -> None:
    """Mark who holds a place and who waits, as the order of signing up decided it."""
    missions, signups = (
        apps.get_model("campaigns", name)._base_manager.using(schema_editor.connection.alias)
        for name in ("Mission", "Signup")
    )
    here = signups.filter(
        attended=None,
        character__binned_at=None,
        character__table=models.F("mission__campaign"),
        created_at__gte=models.F("character__seated_at"),
    )
    for mission, plan in missions.filter(status__in=("open", "under_way")).values_list("pk", "plan"):
        queue = list(here.filter(mission=mission).order_by("id").values_list("pk", flat=True))
        places = plan.get("capacity", len(queue))
        signups.filter(pk__in=queue[:places]).update(holds_place=True)
        signups.filter(pk__in=queue[places:]).update(waited=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_open_table")]

    operations = [migrations.RunPython(note_places, migrations.RunPython.noop)]
