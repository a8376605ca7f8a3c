import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import sheets.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("system", models.CharField(max_length=64)),
                ("name", models.CharField(max_length=200)),
                ("folded_name", models.TextField()),
                ("status", models.CharField(default="draft", max_length=16)),
                ("version", models.PositiveIntegerField(default=0)),
                ("format_version", models.PositiveSmallIntegerField()),
                ("build", models.JSONField(default=dict)),
                ("play", models.JSONField(default=dict)),
                ("portrait_digest", models.CharField(default="", max_length=16)),
                ("share_token", models.CharField(default="", max_length=32)),
                (
                    "is_npc",
                    models.BooleanField(default=False, help_text="A bestiary's full build, which only GMs can open."),
                ),
                (
                    "seated_at",
                    models.DateTimeField(help_text="When it last joined its table, or left the bin.", null=True),
                ),
                ("approved_at", models.DateTimeField(null=True)),
                ("approved_version", models.PositiveIntegerField(null=True)),
                ("review_comment", models.TextField(default="")),
                (
                    "waivers",
                    models.JSONField(default=dict, help_text="By problem id: its size, the reason, and who gave it."),
                ),
                ("binned_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                ("system", models.CharField(max_length=64)),
                ("house_rules", models.JSONField(default=dict)),
                ("homebrew", models.JSONField(default=dict)),
                (
                    "respec",
                    models.BooleanField(
                        default=False, help_text="Whether approved characters may take spent points back."
                    ),
                ),
                ("in_session", models.BooleanField(default=False)),
                ("in_encounter", models.BooleanField(default=False)),
                ("archived", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="sheets.character",
                    ),
                ),
                ("image", models.BinaryField(help_text="WebP.")),
            ],
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("amount", models.BigIntegerField()),
                ("reason", models.CharField(max_length=300)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ledger", to="sheets.character"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("create", "Create"),
                            ("edit", "Edit"),
                            ("undo", "Undo"),
                            ("restore", "Restore"),
                            ("bin", "Bin"),
                            ("unbin", "Unbin"),
                            ("action", "Action"),
                            ("trade", "Trade"),
                            ("gift", "Gift received"),
                            ("battle", "Battle"),
                            ("award", "Award"),
                            ("review", "Review"),
                            ("other", "Other"),
                        ],
                        max_length=16,
                    ),
                ),
                ("changes", models.JSONField(help_text="A list of [path, before, after].")),
                ("summary", models.CharField(default="", max_length=300)),
                ("money", models.BigIntegerField(default=0, help_text="What it put in the ledger.")),
                (
                    "batch",
                    models.UUIDField(help_text="Shared by revisions that are made and undone together.", null=True),
                ),
                ("undone", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="sheets.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(choices=[("gm", "Gm"), ("player", "Player")], max_length=16)),
                ("calendar_token", models.CharField(default=sheets.models.new_token, max_length=32, unique=True)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="sheets.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NewsItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=300)),
                ("link", models.CharField(default="", max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="news",
                        to="sheets.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LoggedRoll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(default="", help_text="Of whoever rolled or acted.", max_length=200)),
                ("gm_only", models.BooleanField(default=False, help_text="Its author sees it too.")),
                ("report", models.JSONField()),
                ("taken_back", models.BooleanField(default=False, help_text="For one that has no revision to say so.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rolls",
                        to="sheets.character",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="sheets.revision"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rolls",
                        to="sheets.table",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="character",
            name="table",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="characters", to="sheets.table"
            ),
        ),
        migrations.CreateModel(
            name="GearItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64)),
                ("entry", models.JSONField()),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gear",
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("character", "key"), name="one_gear_item_per_key")],
            },
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(
                condition=models.Q(("batch__isnull", False)), fields=["batch"], name="revisions_by_batch"
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("character", "version"), name="one_revision_per_version"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "user"), name="one_seat_per_user"),
        ),
        migrations.AddIndex(
            model_name="newsitem",
            index=models.Index(fields=["table", "-id"], name="news_by_table"),
        ),
        migrations.AddIndex(
            model_name="loggedroll",
            index=models.Index(fields=["table", "-id"], name="rolls_by_table"),
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(fields=["owner", "-updated_at"], name="characters_by_owner"),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(
                condition=models.Q(("share_token", ""), _negated=True), fields=("share_token",), name="one_per_link"
            ),
        ),
    ]
