import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.world


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_maps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "imported_author",
                    models.CharField(
                        db_default="",
                        default="",
                        help_text="An archive's author, who has no account here.",
                        max_length=200,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "secret_versions",
                    models.PositiveIntegerField(
                        default=0, help_text="How many of the latest versions changed nothing that players can see."
                    ),
                ),
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("binned_at", models.DateTimeField(null=True)),
                (
                    "shown_to",
                    models.JSONField(
                        default=campaigns.models.world.for_gms, help_text="“gms”, “all”, or a list of members' ids."
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("sort_name", models.TextField(default="")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("place", "Place"),
                            ("person", "Person"),
                            ("faction", "Faction"),
                            ("item", "Item"),
                            ("lore", "Lore"),
                            ("handout", "Handout"),
                            ("folder", "Folder"),
                        ],
                        default="lore",
                        max_length=16,
                    ),
                ),
                ("tags", models.JSONField(default=list)),
                ("aliases", models.JSONField(default=list)),
                (
                    "properties",
                    models.TextField(default="", help_text="An imported note's other front matter, as YAML. For GMs."),
                ),
                ("text", models.TextField(default="")),
                ("players_text", models.TextField(default="", help_text="The text without its secret passages.")),
                (
                    "players_versions",
                    models.JSONField(default=dict, help_text="How many changes each member, or “all”, has seen."),
                ),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("players_updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revealed_at", models.DateTimeField(help_text="The latest of `reveals`.", null=True)),
                (
                    "reveals",
                    models.JSONField(
                        default=dict, help_text="When a GM last revealed any of it to each member, or to “all”."
                    ),
                ),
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
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="campaigns.campaign"
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="children",
                        to="campaigns.page",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PageRevision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "imported_author",
                    models.CharField(
                        db_default="",
                        default="",
                        help_text="An archive's author, who has no account here.",
                        max_length=200,
                    ),
                ),
                (
                    "shown_to",
                    models.JSONField(
                        default=campaigns.models.world.for_gms, help_text="“gms”, “all”, or a list of members' ids."
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("players_versions", models.JSONField(default=dict)),
                ("fields", models.JSONField(help_text="All that people edit, as a GM has it.")),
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
                    "page",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="campaigns.page",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "imported_author",
                    models.CharField(
                        db_default="",
                        default="",
                        help_text="An archive's author, who has no account here.",
                        max_length=200,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "secret_versions",
                    models.PositiveIntegerField(
                        default=0, help_text="How many of the latest versions changed nothing that players can see."
                    ),
                ),
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "path",
                    models.CharField(help_text="Its name, after its folders if it came from a vault.", max_length=1000),
                ),
                (
                    "pasted",
                    models.BooleanField(
                        default=False, help_text="Its name can't be guessed, so anyone who has it may use it."
                    ),
                ),
                ("image", models.BinaryField(help_text="WebP.")),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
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
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.UUIDField(db_index=True)),
                ("source_type", models.CharField(max_length=16)),
                ("secret", models.BooleanField(help_text="Whether it stands in a text or passage for GMs.")),
                ("address", models.CharField(help_text="As typed, without its heading or label.", max_length=1000)),
                ("key", models.CharField(max_length=200)),
                (
                    "target",
                    models.UUIDField(db_index=True, help_text="Absent if nothing had the name at first.", null=True),
                ),
                ("target_type", models.CharField(default="", max_length=16)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "key"], name="links_by_key")],
            },
        ),
        migrations.CreateModel(
            name="LinkName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(help_text="Folded, and only what follows any slash.", max_length=200)),
                ("name", models.CharField(max_length=1000)),
                ("is_alias", models.BooleanField(default=False)),
                ("target", models.UUIDField(db_index=True)),
                ("target_type", models.CharField(max_length=16)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "key"], name="link_names_by_key")],
            },
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "sort_name"], name="pages_by_title"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "revealed_at"], name="pages_by_reveal"),
        ),
        migrations.AddConstraint(
            model_name="pagerevision",
            constraint=models.UniqueConstraint(fields=("page", "version"), name="one_page_revision_per_version"),
        ),
    ]
