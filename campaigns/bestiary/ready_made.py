"""The stat blocks that come with a game."""

from campaigns.access import Access
from campaigns.bestiary.operations import NewNpc, NpcView, create_npc
from campaigns.shapes import View
from rules.documents import Document
from rules.fields import Key, Model
from rules.validation import Malformed


class ReadyMadeNpc(View):
    key: str
    name: str
    strength: str
    suits: str
    """The characters that it is a match for."""
    description: str
    kind: str
    block: Document


class ReadyMadeChoice(Model):
    key: Key


def list_ready_made(access: Access) -> list[ReadyMadeNpc]:
    """List the game's ready-made stat blocks, the weakest first."""
    return [ReadyMadeNpc(key=key, **dict(each)) for key, each in access.game.ready_made.items()]


def add_ready_made(access: Access, asked: ReadyMadeChoice) -> NpcView:
    """Add a ready-made stat block to the bestiary, hidden. It is then yours to change."""
    found = access.game.ready_made.get(asked.key)
    if found is None:
        raise Malformed({"key": f"{access.game.name} has no such ready-made stat block."})
    return create_npc(
        access, NewNpc(name=found.name, description=found.description, kind=found.kind, block=found.block)
    )
