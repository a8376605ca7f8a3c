"""An archive is larger than any other body, so these read it themselves."""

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

from campaigns.archive.importing import import_campaign
from campaigns.lifecycle import CampaignView
from questhall.accounts.backends import signed_in
from questhall.http.bodies import json_object, text_of
from questhall.http.errors import Refusal, as_refusal
from questhall.http.idempotency import once, once_per_form
from questhall.http.openapi import IDEMPOTENCY_KEY, replies
from questhall.http.parsers import Unread
from rules.validation import Malformed

MAX_ARCHIVE = 50 * 1024 * 1024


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
        upload = request._request.read(MAX_ARCHIVE + 1)
        return Response(once(request, lambda: _imported(request, upload).model_dump(mode="json"), upload), status=201)


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        try:
            upload = form.cleaned_data["archive"].read(MAX_ARCHIVE + 1)
            campaign_id = once_per_form(request, lambda: str(_imported(request, upload).id))
        except (Malformed, Refusal) as error:
            form.add_error("archive", as_refusal(error).message)
        else:
            messages.success(request, "Imported. Invite its players, then hand each their character below.")
            return redirect("members", campaign_id)
    return render(request, "campaigns/import.html", {"form": form})


def _imported(request: HttpRequest, upload: bytes) -> CampaignView:
    return import_campaign(signed_in(request), json_object(text_of(upload, MAX_ARCHIVE)))
