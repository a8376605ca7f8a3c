from csp.decorators import csp_update
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from campaigns.members.pages import is_invite
from questhall import account_data, admin, calculators, compendium, pages
from questhall.accounts import urls as accounts
from questhall.accounts.views import SignInView, sign_up
from questhall.routes import table as campaigns
from sheets import urls as sheets
from sheets.characters.lifecycle import hand_over_characters

schema = SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer])
docs = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(SpectacularSwaggerSplitView.as_view(url_name="schema"))

api: list[URLPattern | URLResolver] = [
    path("schema/", schema, name="schema"),
    path("docs/", docs, name="api-docs"),
    *accounts.api,
    path("account/export/", account_data.AccountExportView.as_view(), name="account-export"),
    path("account/delete/", account_data.AccountDeletionView.as_view()),
    *sheets.api,
    *campaigns.api,
]

urlpatterns = [
    path("", pages.front, name="front"),
    path("healthz", pages.health),
    path("compendium/", compendium.index, name="compendium"),
    path("games/<slug:system>/", compendium.game_page, name="game"),
    path("games/<slug:system>/<slug:section>/", compendium.chapter_page, name="chapter"),
    path("games/<slug:system>/calculators/<slug:name>/", calculators.calculator_page, name="calculator"),
    path("accounts/sign-in/", SignInView.as_view(keep_guest_work=hand_over_characters), name="sign-in"),
    path("accounts/sign-up/", sign_up, {"is_invite": is_invite}, name="sign-up"),
    path("accounts/data/", account_data.data_page, name="account-data"),
    path("accounts/", include(accounts.pages)),
    path("admin/", admin.site.urls),
    path("", include(sheets.pages)),
    path("", include(campaigns.pages)),
    path("api/v1/", include(api)),
]

handler400 = pages.bad_request
handler404 = pages.not_found
handler500 = pages.server_error
