"""What a character remembers from one action to the next, such as a grab that holds."""

from typing import Any

from rules.play.actors import Actor
from rules.systopia.character import Turn

WITHIN_A_TURN = ("opener", "holding", "free_items")
UNTIL_THE_NEXT = (*WITHIN_A_TURN, "stationary", "paralysed")


def note(actor: Actor[Any], **fields: Any) -> None:
    """None forgets a field. Forgetting what isn't there writes nothing, so most actions leave no trace."""
    turn: Turn = actor.character.play.notes
    for key, value in fields.items():
        if value is not None or getattr(turn, key) is not None:
            actor.write(("play", "turn", key), value)


def forget(actor: Actor[Any], keys: tuple[str, ...]) -> None:
    note(actor, **dict.fromkeys(keys))
