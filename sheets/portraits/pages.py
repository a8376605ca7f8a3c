from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from questhall.http.errors import BadInput, Conflict, TooLarge
from questhall.http.heavy_work import Busy
from sheets.characters.access import CharacterAccess
from sheets.portraits.operations import prepared_portrait, set_portrait
from sheets.portraits.pictures import check_upload_size


def upload_portrait(request: HttpRequest, access: CharacterAccess) -> tuple[str, str]:
    upload = request.FILES.get("portrait")
    try:
        check_upload_size(upload.size or 0 if upload else 0)
        set_portrait(access, prepared_portrait(access, upload.read() if upload else b""))
    except (BadInput, Busy, Conflict, TooLarge) as refusal:
        messages.error(request, refusal.message)
    return reverse("sheet", args=[access.id]) + "?tab=story", ""
