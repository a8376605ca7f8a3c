from types import SimpleNamespace

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from questhall.http.errors import NotSignedIn


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """It takes the host's token in place of a role, so that it answers while the database doesn't."""
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        refusal = NotSignedIn("Send QUESTHALL_METRICS_TOKEN as a bearer token.")
        response = JsonResponse(refusal.document(), status=refusal.status)
        refusal.add_headers(response)
        return response
    # A site without metrics never loads the library.
    from prometheus_client import generate_latest

    from questhall.monitoring.backlog import from_database
    from questhall.monitoring.metrics import from_workers

    found = SimpleNamespace(collect=lambda: [*from_workers(), *from_database()])
    return HttpResponse(generate_latest(found), content_type="text/plain; version=0.0.4; charset=utf-8")
