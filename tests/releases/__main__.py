"""`python -m tests.releases VERSION` pins the code that is checked out, in a new folder beside this file."""

import gzip
import json
import os
import shutil
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.test import override_settings
from django.utils import timezone

# Pictures and the push keys are in the database.
DATA_FILES = ("questhall.sqlite3", "secret_key")
# A start makes these again.
PASSING = (".lock", "-shm", "-wal", "static", "static.digest")
OWN_PACKAGES = ("campaigns", "questhall", "sheets")


def pin(folder, data_dir):
    # Models can only be imported once Django is set up.
    from rest_framework.test import APIClient

    from questhall.upkeep.backup import back_up
    from tests.releases.interface import Interface, write
    from tests.releases.reading import bearing, read_everything
    from tests.releases.site import fill_site

    call_command("migrate", verbosity=0)
    site = fill_site() | {"made_at": timezone.now().isoformat()}
    own_models = [model for model in apps.get_models() if model.__module__.partition(".")[0] in OWN_PACKAGES]
    if empty := [model.__name__ for model in own_models if not model.objects.exists()]:
        sys.exit(f"Nothing is stored in {', '.join(empty)}. Add to tests/releases/site.py.")
    clients = {name: bearing(site["tokens"][name]) for name in ("gm", "player")}
    replies = {name: read_everything(client) for name, client in clients.items()}

    if unknown := {file.name for file in data_dir.iterdir() if not file.name.endswith(PASSING)} - {*DATA_FILES}:
        sys.exit(f"The data folder also has {', '.join(sorted(unknown))}. Add to DATA_FILES.")

    (folder / "exports").mkdir(parents=True)
    (folder / "site.json").write_text(json.dumps(site, indent=2) + "\n")
    compress(folder / "replies.json.gz", json.dumps(replies).encode())
    compress(folder / "openapi.json.gz", download(clients["gm"], "schema/", "application/json"))
    compress(folder / "exports/account.json.gz", download(clients["player"], "account/export/"))
    for system, campaign in site["campaigns"].items():
        archive = download(clients["gm"], f"campaigns/{campaign['id']}/archive/")
        compress(folder / f"exports/campaign-{system}.json.gz", archive)
        for form, suffix in (("json", "json"), ("text", "txt")):
            export = download(clients["player"], f"characters/{campaign['hero']}/export/?form={form}")
            (folder / f"exports/character-{system}.{suffix}").write_bytes(export)
    back_up(folder / "site.backup")
    connection.close()
    with tarfile.open(folder / "data.tar.xz", "w:xz") as tar:
        for name in DATA_FILES:
            tar.add(data_dir / name, name)
    # Last, as it makes a character.
    browser = APIClient()
    browser.cookies["sessionid"] = site["sessions"]["player"]
    write(Interface(browser).record(), folder / "interface.json")


def download(client, route, accept="*/*"):
    reply = client.get(f"/api/v1/{route}", headers={"Accept": accept})
    assert reply.status_code == 200, route
    return reply.getvalue()


def compress(file, content):
    file.write_bytes(gzip.compress(content, mtime=0))


def main(version):
    folder = Path(__file__).parent / version
    if folder.exists():
        sys.exit(f"{folder} exists, and a pinned release is never made again.")
    with TemporaryDirectory() as data_dir, TemporaryDirectory() as made:
        Path(data_dir, "secret_key").write_text("The key of a site that exists only in these tests. It guards nothing.")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="questhall.settings",
            DATABASE_URL="",
            QUESTHALL_DATA_DIR=data_dir,
            QUESTHALL_THROTTLE="off",
            QUESTHALL_URL="",
        )
        django.setup()
        from tests.releases.services import services

        with override_settings(ALLOWED_HOSTS=["testserver"]), services():
            pin(Path(made, version), Path(data_dir))
        # Only now, so that a failure leaves no half of a release.
        shutil.move(Path(made, version), folder)


main(sys.argv[1])
