"""The API's operations on tokens."""

from datetime import datetime
from uuid import UUID

from django.contrib.auth import authenticate
from django.http import HttpRequest
from pydantic import BaseModel

from questhall.accounts.backends import django_request, forget_failed_sign_ins
from questhall.accounts.models import User
from questhall.accounts.tokens import issue_token, tokens_of
from questhall.http.errors import NotSignedIn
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


def create_token(request: HttpRequest, given: Credentials) -> NewToken:
    """Get a token."""
    user = authenticate(django_request(request), username=given.username, password=given.password)
    if not isinstance(user, User):
        raise NotSignedIn("Wrong username or password.")
    forget_failed_sign_ins(user, request.META.get("REMOTE_ADDR"))
    token, secret = issue_token(user, given.name, read_only=given.read_only)
    return NewToken(id=token.id, token=secret)


def list_tokens(user: User) -> list[Token]:
    """List your tokens."""
    return [
        Token(id=each.id, name=each.name, read_only=each.read_only, created_at=each.created) for each in tokens_of(user)
    ]
