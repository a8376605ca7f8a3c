"""Opening the character that a route names, for a caller who has the role that the route needs."""

from dataclasses import dataclass
from uuid import UUID

from questhall.accounts.models import User
from sheets.characters.loading import OpenCharacter, lock_characters, open_character
from sheets.roles import Role


@dataclass(frozen=True)
class CharacterAccess:
    """Most operations take the open character. One takes this if it must choose when to lock, or what else."""

    user: User
    id: UUID
    needed: Role
    binned: bool = False

    def open(self) -> OpenCharacter:
        opened = open_character(self.user, self.id, binned=self.binned)
        opened.role.require(self.needed)
        return opened

    def lock(self, joining: UUID | None = None) -> OpenCharacter:
        return self.lock_with(joining=joining)[0]

    def lock_with(self, *others: UUID, joining: UUID | None = None) -> list[OpenCharacter]:
        """Lock this character and the others together, in an order that can't deadlock. This one comes first."""
        locked = lock_characters(self.user, [self.id, *others], joining=joining, binned=self.binned)
        locked[0].role.require(self.needed)
        return locked
