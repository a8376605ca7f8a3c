import resource
from pathlib import Path
from subprocess import PIPE, STDOUT

from django.db import connection

from questhall import pages
from questhall.upkeep import backup_file
from tests.questhall.hosting.site import run
from tests.server import questhall


def test_the_health_check_fails_while_sqlites_disk_is_full(visitor, monkeypatch):
    assert visitor.get("/healthz").status_code == 200
    monkeypatch.setattr(pages, "TemporaryFile", lambda dir: Path("/dev/full").open("wb"))  # noqa: SIM115
    assert visitor.get("/healthz").status_code == (503 if connection.vendor == "sqlite" else 200)


def test_a_backup_needs_no_room_beside_the_database(tmp_path):
    def with_room_for_the_backup_only():
        # Less than a page of the database, or of a lock's journal.
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    assert run(tmp_path, "manage", "migrate", "contenttypes")[0] == 0
    options = {"preexec_fn": with_room_for_the_backup_only, "stdout": PIPE, "stderr": STDOUT}
    backup = questhall(tmp_path, "backup", tmp_path / "site.backup", **options)
    output, _ = backup.communicate(timeout=120)
    assert backup.returncode == 0, output
    assert ("contenttypes", "0001_initial") in backup_file.check(tmp_path / "site.backup")
