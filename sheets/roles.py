"""Who a user is to a character, and what that lets them see."""

from enum import Flag, auto
from typing import Any

from questhall.accounts.models import User
from rules.fields import Mark
from rules.game import AnyGame
from rules.schema import without_marked
from sheets.models import Character, Seat


class Role(Flag):
    """A GM's own character has them as both owner and GM."""

    NONE = 0
    OWNER = auto()
    GM = auto()
    FELLOW_PLAYER = auto()

    @property
    def may_edit(self) -> bool:
        return bool(self & (Role.OWNER | Role.GM))

    @property
    def owns(self) -> bool:
        return Role.OWNER in self


def role_of(user: User, character: Character) -> Role:
    role = Role.OWNER if character.owner_id == user.pk else Role.NONE
    if character.table_id is None:
        return role
    seat = Seat.objects.filter(table_id=character.table_id, user=user).values_list("role", flat=True).first()
    if character.is_npc:
        return Role.GM if seat == Seat.Role.GM else Role.NONE
    if seat == Seat.Role.GM:
        return role | Role.GM
    return role or (Role.FELLOW_PLAYER if seat else Role.NONE)


def may_change_earned(role: Role, character: Character) -> bool:
    return Role.GM in role or (role.owns and character.approved_at is None)


def as_seen_by(role: Role, game: AnyGame, document: Any) -> Any:
    """A character's document, or any part of one that starts from its root."""
    return document if role.owns else without_marked(game.character_model, document, Mark.PRIVATE)
