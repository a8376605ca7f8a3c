from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_webhooks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="link",
            options={"default_manager_name": "objects"},
        ),
        migrations.AddField(
            model_name="link",
            name="removed",
            field=models.BooleanField(
                default=False, help_text="It has left the text, and is kept in case it comes back."
            ),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "parent", "sort_name"], name="pages_by_parent"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "id"], name="pages_by_id"),
        ),
    ]
