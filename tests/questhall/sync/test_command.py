import socket
import subprocess

from tests.questhall.sync.device import create
from tests.server import questhall


def test_it_takes_its_token_from_the_environment_and_needs_no_data_folder(laptop, zoe, tmp_path):
    create(zoe)
    env = {"QUESTHALL_TOKEN": zoe.token, "DJANGO_SETTINGS_MODULE": "no.such.settings"}
    arguments = ("sync", laptop.folder, "--server", f"{zoe.url}/api/v1/")
    process = questhall(tmp_path / "data", *arguments, env=env, stdout=subprocess.PIPE)
    assert (process.communicate()[0], process.returncode) == ("Kestrel.json: fetched\nEverything is in step.\n", 0)
    assert not (tmp_path / "data").exists()


def test_a_missing_or_wrong_token_says_how_to_get_one(laptop, zoe, monkeypatch):
    monkeypatch.delenv("QUESTHALL_TOKEN", raising=False)
    for token in ("", "wrong", "naïve"):
        assert f"{zoe.url}/accounts/tokens/" in laptop.sync("--token", token, status=2)


def test_a_wrong_address_is_explained_and_not_remembered(laptop, zoe):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "No answer" in laptop.sync("--server", f"http://127.0.0.1:{deaf.getsockname()[1]}", status=2)
    assert "Check --server" in laptop.sync("--server", f"{zoe.url}/characters", status=2)
    assert "http://" in laptop.sync("--server", "questhall", status=2)
    laptop.sync()


def test_damaged_records_say_what_to_do(laptop, kestrel):
    (laptop.folder / ".questhall/state.sqlite3").write_text("Not a database. " * 20)
    assert "delete it" in laptop.sync(status=2)
