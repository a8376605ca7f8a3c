"""The folder that holds the SQLite file and the secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

from questhall.locks import file_lock


def data_dir() -> Path:
    folder = Path(os.environ.get("QUESTHALL_DATA_DIR") or user_data_path("questhall")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def stored_secret_key(folder: Path) -> str:
    file = folder / "secret_key"
    # The lock is taken only when needed, as a backup must be able to start on a full disk.
    if not _is_written(file):
        # Servers that start together must end up with the same key.
        with file_lock(file.with_suffix(".lock")):
            if not _is_written(file):
                file.touch(mode=0o600)
                file.write_text(secrets.token_urlsafe(50))
    return file.read_text().strip()


def _is_written(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0
