import secrets
from gzip import GzipFile
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers

# Django's level 6 takes half as long again over a sheet, to save 3% of its bytes.
PAGE_LEVEL = 4
LEAST_PAGE_BYTES = 10_000


class CompressionMiddleware(GZipMiddleware):
    """Compresses text, but not pictures and archives, nor an event stream, which mustn't wait in a buffer."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        kind = response.get("Content-Type", "").partition(";")[0]
        if kind == "text/html" and isinstance(response, HttpResponse) and "ETag" not in response:
            self._compress_page(request, response)
        if kind.endswith("json") or (kind.startswith("text/") and kind != "text/event-stream"):
            return super().process_response(request, response)
        return response

    def _compress_page(self, request: HttpRequest, response: HttpResponse) -> None:
        accepted = request.headers.get("Accept-Encoding", "")
        if len(response.content) < LEAST_PAGE_BYTES or not re_accepts_gzip.search(accepted):
            return
        # As Django does against BREACH, a name of random length hides the exact size.
        name, compressed = "a" * secrets.randbelow(self.max_random_bytes), BytesIO()
        with GzipFile(name, "wb", PAGE_LEVEL, compressed, mtime=0) as file:
            file.write(response.content)
        response.content = compressed.getvalue()
        response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
        patch_vary_headers(response, ["Accept-Encoding"])
