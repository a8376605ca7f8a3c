"""An archive is larger than any other body, so these read it themselves."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import file_digest
from io import SEEK_END
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.archive.importing import CampaignImport
from campaigns.archive.records import MAX_ARCHIVE
from campaigns.home.operations import CampaignView, require_account
from questhall.accounts.backends import signed_in
from questhall.http.errors import Refusal, TooLarge, as_refusal
from questhall.http.heavy_work import heavy_work
from questhall.http.idempotency import once, once_per_form
from questhall.http.json_files import MB
from questhall.http.openapi import IDEMPOTENCY_KEY, replies
from questhall.http.parsers import Unread
from rules.validation import Malformed


class ArchiveForm(forms.Form):
    archive = forms.FileField(label="The campaign's archive", help_text="A file that a GM exported, of up to 50 MB.")


class ImportCampaignView(APIView):
    parser_classes = (Unread,)

    @extend_schema(
        summary="Import a campaign's archive, as its owner",
        parameters=[IDEMPOTENCY_KEY],
        request={"application/json": OpenApiTypes.OBJECT},
        responses=replies({201: CampaignView}),
    )
    def post(self, request: Request) -> Response:
        with TemporaryFile() as upload:
            copyfileobj(request._request, upload)
            upload.seek(0)
            digest = file_digest(upload, "sha256").digest()
            with _read(request, upload) as read:
                return Response(once(request, lambda: read.save().model_dump(mode="json"), digest), status=201)


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        try:
            with _read(request, form.cleaned_data["archive"].file) as read:
                campaign_id = once_per_form(request, lambda: str(read.save().id))
        except (Malformed, Refusal) as error:
            form.add_error("archive", as_refusal(error).message)
        else:
            messages.success(request, "Imported. Invite its players, then hand each their character below.")
            if read.archive.heading.left_out:
                messages.warning(request, "The archive had no room for the campaign's oldest history, rolls or news.")
            return redirect("members", campaign_id)
    return render(request, "campaigns/archive/import.html", {"form": form})


@contextmanager
def _read(request: HttpRequest, upload: IO[bytes]) -> Iterator[CampaignImport]:
    require_account(signed_in(request))
    if upload.seek(0, SEEK_END) > MAX_ARCHIVE:
        raise TooLarge(f"A campaign archive can be {MAX_ARCHIVE // MB} MB at most.")
    upload.seek(0)
    with heavy_work(), closing(CampaignImport(signed_in(request), upload)) as campaign:
        campaign.read()
        yield campaign
