from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Compresses text, but not pictures and archives, nor an event stream, which mustn't wait in a buffer."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        kind = response.get("Content-Type", "").partition(";")[0]
        if kind.endswith("json") or (kind.startswith("text/") and kind != "text/event-stream"):
            return super().process_response(request, response)
        return response
