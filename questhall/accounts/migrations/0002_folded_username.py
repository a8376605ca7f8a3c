from typing import Any

from django.db import migrations, models

from questhall.accounts.models import fold_username


def fold_usernames(apps: Any, schema_editor: Any) -> None:
    """Of names that differ only in case, the oldest gets the folded one."""
    users = apps.get_model("accounts", "User").objects
    oldest: dict[str, Any] = {}
    for user in users.only("username").order_by("date_joined", "pk"):
        user.folded_username = fold_username(user.username)
        oldest.setdefault(user.folded_username, user)
    users.bulk_update(oldest.values(), ["folded_username"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterModelOptions(name="user", options={"verbose_name": "user", "verbose_name_plural": "users"}),
        migrations.RemoveConstraint(model_name="user", name="username_unique_in_any_case"),
        migrations.AddField(
            model_name="user", name="folded_username", field=models.TextField(editable=False, null=True, unique=True)
        ),
        migrations.RunPython(fold_usernames, migrations.RunPython.noop),
    ]
