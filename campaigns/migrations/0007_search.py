from typing import Any

import django.db.models.deletion
from django.db import migrations, models

ADD = "INSERT INTO fts_searchentry (rowid, tokens) VALUES (new.id, new.tokens);"
REMOVE = "INSERT INTO fts_searchentry (fts_searchentry, rowid, tokens) VALUES ('delete', old.id, old.tokens);"
MAKE = {
    "sqlite": [
        # A restore drops our tables one by one, and leaves this, as it would take FTS5's own tables with it.
        "DROP TABLE IF EXISTS fts_searchentry",
        # A token has five characters before its word, so the shortest prefixes, of two letters, have an index.
        "CREATE VIRTUAL TABLE fts_searchentry USING fts5"
        "(tokens, content=campaigns_searchentry, content_rowid=id, tokenize=ascii, detail=none, columnsize=0, prefix=7)",
        f"CREATE TRIGGER fts_searchentry_insert AFTER INSERT ON campaigns_searchentry BEGIN {ADD} END",
        f"CREATE TRIGGER fts_searchentry_delete AFTER DELETE ON campaigns_searchentry BEGIN {REMOVE} END",
        "CREATE TRIGGER fts_searchentry_update AFTER UPDATE ON campaigns_searchentry "
        f"WHEN old.tokens != new.tokens BEGIN {REMOVE} {ADD} END",
    ],
    "postgresql": [
        "ALTER TABLE campaigns_searchentry ADD COLUMN vector tsvector "
        "GENERATED ALWAYS AS (array_to_tsvector(string_to_array(tokens, ' '))) STORED",
        # Every search reads the whole list of what is waiting to be indexed, which is 4 MB by default.
        "CREATE INDEX search_entries_by_token ON campaigns_searchentry USING gin (vector) "
        "WITH (gin_pending_list_limit = 512)",
    ],
}


def make_full_text_index(apps: Any, editor: Any) -> None:
    for statement in MAKE[editor.connection.vendor]:
        editor.execute(statement)


def drop_full_text_index(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "sqlite":
        editor.execute("DROP TABLE fts_searchentry")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_world")]

    operations = [
        migrations.CreateModel(
            name="SearchEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("target", models.UUIDField(unique=True)),
                ("target_type", models.CharField(max_length=16)),
                ("tokens", models.TextField(help_text="With a space between each and the next.")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.RunPython(make_full_text_index, drop_full_text_index),
    ]
