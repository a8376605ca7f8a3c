from datetime import datetime
from uuid import UUID

from django.contrib.auth import authenticate
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import forget_failed_sign_ins, signed_in
from questhall.accounts.models import User
from questhall.accounts.tokens import issue_token, revoke_token, tokens_of
from questhall.http.bodies import read_json
from questhall.http.errors import NotSignedIn
from questhall.http.idempotency import idempotent
from questhall.http.openapi import IDEMPOTENCY_KEY, list_of, replies
from questhall.http.paging import unpaged
from rules.fields import Model, Name, Text


class Credentials(Model):
    username: Name
    password: Text
    name: Name = ""
    """What the token is for."""
    read_only: bool = False


class NewToken(BaseModel):
    id: UUID
    token: str


class Token(BaseModel):
    id: UUID
    name: str
    read_only: bool
    created_at: datetime


class NewTokenView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(summary="Get a token", request=Credentials, responses=replies({200: NewToken}))
    def post(self, request: Request) -> Response:
        given = read_json(request, Credentials)
        # The lock-out's middleware reads its verdict from Django's request, not from the wrapper.
        user = authenticate(request._request, username=given.username, password=given.password)
        if not isinstance(user, User):
            raise NotSignedIn("Wrong username or password.")
        forget_failed_sign_ins(user, request.META.get("REMOTE_ADDR"))
        token, secret = issue_token(user, given.name, read_only=given.read_only)
        return Response({"id": token.id, "token": secret})


class TokensView(APIView):
    @extend_schema(summary="List your tokens", responses=replies({200: list_of(Token)}))
    def get(self, request: Request) -> Response:
        tokens = tokens_of(signed_in(request))
        return unpaged(
            [
                {"id": each.id, "name": each.name, "read_only": each.read_only, "created_at": each.created}
                for each in tokens
            ]
        )


class TokenView(APIView):
    @extend_schema(summary="Revoke a token", parameters=[IDEMPOTENCY_KEY], responses=replies({204: None}))
    @idempotent
    def delete(self, request: Request, token_id: UUID) -> Response:
        revoke_token(signed_in(request), token_id)
        return Response(status=204)
