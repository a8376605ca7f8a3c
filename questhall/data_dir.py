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
    # Servers that start together must end up with the same key.
    with file_lock(file.with_suffix(".lock")):
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()
