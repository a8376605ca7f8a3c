from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.archive.operations import read_archive
from questhall.http.errors import Refusal, as_refusal
from questhall.http.idempotency import once
from rules.validation import Malformed


class ArchiveForm(forms.Form):
    archive = forms.FileField(label="The campaign's archive", help_text="A file that a GM exported, of up to 50 MB.")


def import_page(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        try:
            with read_archive(request, form.cleaned_data["archive"].file) as read:
                campaign_id = once(request, lambda: str(read.save().id))
        except (Malformed, Refusal) as error:
            form.add_error("archive", as_refusal(error).message)
        else:
            messages.success(request, "Imported. Invite its players, then hand each their character on this page.")
            if read.archive.heading.left_out:
                messages.warning(request, "The archive had no room for some history, rolls, news, posts or pictures.")
            return redirect("members", campaign_id)
    return render(request, "campaigns/archive/import.html", {"form": form})
