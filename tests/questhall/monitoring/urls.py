from django.http import StreamingHttpResponse
from django.urls import path

from questhall import urls


def broken(request, token):
    try:
        int(request.GET["text"])
    except ValueError as error:
        raise LookupError(token) from error


def broken_download(request):
    return StreamingHttpResponse(1 / size for size in [0])


urlpatterns = [path("broken/<slug:token>/", broken), path("broken-download/", broken_download), *urls.urlpatterns]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
