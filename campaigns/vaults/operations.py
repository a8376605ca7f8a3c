"""Importing a vault, and exporting one. A zip is larger than most bodies, so it is streamed to a file."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import file_digest
from io import BufferedRandom
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from django.http import HttpRequest, HttpResponseBase
from drf_spectacular.types import OpenApiTypes

from campaigns.access import Access
from campaigns.vaults.exporting import VaultExport
from campaigns.vaults.importing import VaultImport
from campaigns.vaults.shapes import ImportReport, VaultPreview
from campaigns.vaults.unzipping import Zip, check_zip_size
from questhall.http.downloads import file_download
from questhall.http.heavy_work import heavy_work
from questhall.http.idempotency import once
from questhall.http.openapi import SAFE_WRITE, documented
from questhall.http.snapshots import snapshot
from rules.documents import Document

ZIP = "application/zip"
LONGEST_WAIT = 15
"""In seconds. A large file is slow to send again."""


@documented(parameters=SAFE_WRITE, request={ZIP: OpenApiTypes.BINARY}, responses={201: ImportReport})
def import_vault(request: HttpRequest, access: Access) -> Document:
    """Import an Obsidian vault, or any folder of Markdown, as pages for GMs. All of it is stored, or none.

    The body is a zip of 50 MB at most.
    """
    with _uploaded(request) as upload:
        digest = file_digest(upload, "sha256").digest()
        with _read(access, upload) as vault, vault.prepared():
            return once(request, lambda: vault.save().model_dump(mode="json"), digest)


@documented(request={ZIP: OpenApiTypes.BINARY}, responses={200: VaultPreview})
def preview_vault(request: HttpRequest, access: Access) -> VaultPreview:
    """Say what importing this zip would do, and store nothing."""
    with _uploaded(request) as upload, _read(access, upload) as vault:
        return vault.preview()


@documented(responses={(200, ZIP): OpenApiTypes.BINARY})
def export_vault(access: Access) -> HttpResponseBase:
    """Export the pages that you may see, and their pictures, as a zip that opens as an Obsidian vault."""
    file = TemporaryFile()  # noqa: SIM115
    with heavy_work(), snapshot():
        VaultExport(access).write(file)
    return file_download(file, f"{access.campaign.name} world", "zip", ZIP)


@contextmanager
def _uploaded(request: HttpRequest) -> Iterator[BufferedRandom]:
    check_zip_size(int(request.headers.get("Content-Length") or 0))
    with TemporaryFile() as upload:
        copyfileobj(request, upload)
        upload.seek(0)
        yield upload


@contextmanager
def _read(access: Access, upload: IO[bytes]) -> Iterator[VaultImport]:
    """A zip that breaks a limit is refused without waiting for a turn."""
    zipped = Zip(upload)
    with heavy_work(LONGEST_WAIT), closing(VaultImport(access, zipped)) as vault:
        vault.read()
        yield vault
