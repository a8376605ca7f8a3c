"""Importing an archive. It is larger than any other body, so it is streamed to a file."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import file_digest
from io import SEEK_END
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from django.http import HttpRequest
from drf_spectacular.types import OpenApiTypes

from campaigns.archive.importing import CampaignImport
from campaigns.archive.records import MAX_ARCHIVE
from campaigns.home.operations import CampaignView, require_account
from questhall.accounts.backends import signed_in
from questhall.http.bodies import upload_size
from questhall.http.errors import TooLarge
from questhall.http.heavy_work import heavy_work
from questhall.http.idempotency import once
from questhall.http.json_files import MB
from questhall.http.openapi import SAFE_WRITE, documented
from rules.documents import Document


@documented(
    operation_id="campaigns_import_create",
    parameters=SAFE_WRITE,
    request={"application/json": OpenApiTypes.OBJECT},
    responses={201: CampaignView},
)
def import_campaign(request: HttpRequest) -> Document:
    """Import a campaign's archive, as its owner."""
    _check_size(upload_size(request))
    with TemporaryFile() as upload:
        copyfileobj(request, upload)
        upload.seek(0)
        digest = file_digest(upload, "sha256").digest()
        with read_archive(request, upload) as read:
            return once(request, lambda: read.save().model_dump(mode="json"), digest)


@contextmanager
def read_archive(request: HttpRequest, upload: IO[bytes]) -> Iterator[CampaignImport]:
    require_account(signed_in(request))
    _check_size(upload.seek(0, SEEK_END))
    upload.seek(0)
    with heavy_work(), closing(CampaignImport(signed_in(request), upload)) as campaign:
        campaign.read()
        yield campaign
        campaign.index()


def _check_size(size: int) -> None:
    if size > MAX_ARCHIVE:
        raise TooLarge(f"A campaign archive can be {MAX_ARCHIVE // MB} MB at most.")
