from csp.decorators import csp_update
from django.urls import include, path
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from questhall import admin, pages
from questhall.discord import endpoint, interactions
from questhall.routes.api import api_paths
from questhall.routes.table import PAGES, ROUTES, URL_NAMES

schema = SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer])
docs = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(SpectacularSwaggerSplitView.as_view(url_name="schema"))

api = [path("schema/", schema, name="schema"), path("docs/", docs, name="api-docs"), *api_paths(ROUTES, URL_NAMES)]
urlpatterns = [path("api/v1/", include(api)), *(page.pattern() for page in PAGES), path("admin/", admin.site.urls)]
# It calls the table's rows, so it can't be one of them.
urlpatterns.append(path(interactions.PATH, endpoint.interact))

handler400 = pages.bad_request
handler404 = pages.not_found
handler500 = pages.server_error
