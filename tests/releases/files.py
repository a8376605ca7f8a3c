import gzip
import json
import tarfile
from pathlib import Path


def stored(pattern):
    """The files of this name that the releases have."""
    return sorted(Path(__file__).parent.glob(f"*/{pattern}"))


def label(file):
    return file.relative_to(Path(__file__).parent).as_posix()


def load(file):
    return json.loads(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes())


def unpack(release, folder):
    """Makes the folder a copy of the release's data folder."""
    with tarfile.open(release / "data.tar.xz") as tar:
        for member in tar:
            (folder / member.name).write_bytes(tar.extractfile(member).read())
    return folder
