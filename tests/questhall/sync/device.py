"""A folder, with the command that syncs it."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

import pytest

from questhall.cli import main
from rules.documents import merge


class Device:
    def __init__(self, folder, wire):
        self.folder, self.wire = folder, wire
        folder.mkdir()

    def arguments(self, *options):
        return ["sync", str(self.folder), "--server", self.wire.url, "--token", self.wire.token, *options]

    def sync(self, *options, status=0):
        """Gives what it printed."""
        with redirect_stdout(StringIO()) as output, redirect_stderr(output), pytest.raises(SystemExit) as ended:
            main(self.arguments(*options))
        assert ended.value.code == status, output.getvalue()
        return output.getvalue()

    def path(self, name="Kestrel"):
        return self.folder / f"{name}.json"

    def names(self):
        return sorted(path.stem for path in self.folder.glob("*.json"))

    def read(self, name="Kestrel"):
        return json.loads(self.path(name).read_bytes())

    def write(self, name, document):
        self.path(name).write_text(json.dumps(document))

    def edit(self, file="Kestrel", **patch):
        self.write(file, merge(self.read(file), patch))


def stats(**values):
    return {"build": {"stats": values}}


def stats_of(character, *names):
    return tuple(character["build"]["stats"][name] for name in names)


def create(wire, name="Kestrel", **fields):
    """Gives its route."""
    return f"characters/{wire.do('POST', 'characters/', system='systopia', name=name, **fields)['id']}/"


def listed(wire, query=""):
    return sorted(each["name"] for each in wire.do("GET", f"characters/{query}")["results"])
