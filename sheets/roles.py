"""The site's one system of roles: who a user is to the site, to a campaign and to a character."""

from enum import Flag, auto
from typing import Any

from questhall.accounts.models import User
from questhall.http.errors import Forbidden
from rules.fields import Mark
from rules.game import AnyGame
from rules.schema import without_marked
from sheets.models import Character, Seat


class Role(Flag):
    """A user can hold several, as a GM does to their own character. A route is open to any that it names."""

    NONE = 0
    ANYONE = auto()
    SIGNED_IN = auto()
    """With an account, or as a guest."""
    REGISTERED = auto()
    """With an account."""
    PLAYER = auto()
    GM = auto()
    CAMPAIGN_OWNER = auto()
    OWNER = auto()
    """Of a character."""

    EDITOR = OWNER | GM
    MEMBER = OWNER | PLAYER | GM

    @property
    def may_edit(self) -> bool:
        return bool(self & Role.EDITOR)

    @property
    def owns(self) -> bool:
        return Role.OWNER in self

    @property
    def in_campaign(self) -> str:
        """The API's word for a member's role."""
        if Role.CAMPAIGN_OWNER in self:
            return "owner"
        return "gm" if Role.GM in self else "player"

    def require(self, needed: "Role", what: str = "do that") -> None:
        if not self & needed:
            raise Forbidden(f"Only {WHO[needed]} can {what}.")


WHO = {
    Role.ANYONE: "anyone",
    Role.SIGNED_IN: "someone who is signed in",
    Role.REGISTERED: "someone with an account",
    Role.MEMBER: "the campaign's members or the character's owner",
    Role.EDITOR: "the character's owner or a GM",
    Role.OWNER: "the character's owner",
    Role.GM: "the campaign's GM",
    Role.CAMPAIGN_OWNER: "the campaign's owner",
}
SEAT_ROLES: dict[str | None, Role] = {Seat.Role.GM: Role.GM, Seat.Role.PLAYER: Role.PLAYER, None: Role.NONE}


def role_of(user: User, character: Character, seat: str | None) -> Role:
    """`seat` is the role of the user's seat at the character's table, if they have one."""
    own = Role.OWNER if character.owner_id == user.pk else Role.NONE
    if character.table_id is None:
        return own
    return SEAT_ROLES[seat] & Role.GM if character.is_npc else own | SEAT_ROLES[seat]


def may_change_earned(role: Role, character: Character) -> bool:
    return Role.GM in role or (role.owns and character.approved_at is None)


def as_seen_by(role: Role, game: AnyGame, document: Any) -> Any:
    """Leave the private fields out of a character's document, or out of a patch of it, unless the role owns it."""
    return document if role.owns else without_marked(game.character_model, document, Mark.PRIVATE)
