from django.urls import path

from questhall import urls


def broken(request, token):
    try:
        int(request.GET["text"])
    except ValueError as error:
        raise LookupError(token) from error


urlpatterns = [path("broken/<slug:token>/", broken), *urls.urlpatterns]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
