import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Counter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("type", models.CharField(max_length=32)),
                ("object_id", models.UUIDField()),
                ("version", models.PositiveIntegerField()),
                ("table_id", models.UUIDField(null=True)),
                ("secret", models.BooleanField(default=False, help_text="For the table's GMs only.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["table_id", "number"], name="events_by_table"),
                    models.Index(fields=["object_id", "number"], name="events_by_object"),
                ],
            },
        ),
        migrations.CreateModel(
            name="FeedEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("object_id", models.UUIDField()),
                ("version", models.PositiveIntegerField()),
                ("deleted", models.BooleanField(default=False)),
                ("number", models.BigIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["user", "number", "object_id"], name="feed_by_user")],
                "constraints": [models.UniqueConstraint(fields=("object_id", "user"), name="one_entry_per_reader")],
            },
        ),
    ]
