"""The app's manifest, its service worker, and the page that lists what a device has kept."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from questhall.offline.sheets import MOST_SHEETS, NO_MESSAGES

ICON_SIZES = (192, 512)
NIGHT = "#1e1014"


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"app/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for purpose in ("any", "maskable")
        for size in ICON_SIZES
    ]
    app = {
        "id": "/",
        "name": "Questhall",
        "short_name": "Questhall",
        "description": "Your character sheets and campaigns.",
        "lang": "en",
        "start_url": reverse("front"),
        "scope": "/",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
        "shortcuts": [{"name": name.title(), "url": reverse(name)} for name in ("characters", "campaigns")],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the root, as it may act only for addresses below its own."""
    return render(request, "offline/service-worker.js", content_type="text/javascript")


@require_safe
@never_cache
def device(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/device.html", {"most_sheets": MOST_SHEETS, **NO_MESSAGES})
