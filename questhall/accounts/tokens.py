"""API tokens: issuing, listing and revoking them."""

from uuid import UUID

from questhall.accounts.models import ApiToken, User
from questhall.http.errors import NotFound


def issue_token(user: User, name: str, *, read_only: bool = False) -> tuple[ApiToken, str]:
    """Make a token, and return its row and its secret, which can't be read again."""
    token, secret = ApiToken.objects.create(user, name=name or "Unnamed token", read_only=read_only)
    return token, secret


def tokens_of(user: User) -> list[ApiToken]:
    return list(ApiToken.objects.filter(user=user).order_by("-created"))


def revoke_token(user: User, token_id: UUID) -> None:
    """Revoke a token."""
    deleted, _ = ApiToken.objects.filter(user=user, id=token_id).delete()
    if not deleted:
        raise NotFound("There is no such token.")
