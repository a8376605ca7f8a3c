from django.contrib.auth.views import LogoutView
from django.urls import path

from questhall.accounts import views
from questhall.accounts.operations import NewTokenView, TokensView, TokenView

pages = [
    path("", views.account, name="account"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/", views.full_account_required(views.ChangePasswordView.as_view()), name="change-password"),
    path("password/reset/", views.ResetPasswordView.as_view(), name="reset-password"),
    path("password/reset/<uidb64>/<token>/", views.NewPasswordView.as_view(), name="new-password"),
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<uuid:token_id>/revoke/", views.revoke, name="revoke-token"),
]

api = [
    path("auth/token/", NewTokenView.as_view()),
    path("auth/tokens/", TokensView.as_view()),
    path("auth/tokens/<uuid:token_id>/", TokenView.as_view()),
]
