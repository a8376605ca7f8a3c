"""What the rules remember about a combatant during one battle, in `play.notes`."""

from typing import Any

from rules.crystallix.character import BattleNotes
from rules.crystallix.combat.fighter import NO_NOTES
from rules.fields import Model
from rules.play.actors import Actor

NOTES = ("play", "notes")


def notes_of(actor: Actor[Any]) -> BattleNotes:
    """Give the notes as they were when the scene began."""
    return actor.character.play.notes or NO_NOTES


def note(actor: Actor[Any], **values: Any) -> None:
    """Set notes, or with None clear them. A dictionary is merged in, and a model takes the old one's place."""
    notes = notes_of(actor)
    for name, value in values.items():
        old = getattr(notes, name)
        if value != old:
            patch = _replacing(old.document() if old else {}, value.document()) if isinstance(value, Model) else value
            actor.write((*NOTES, name), patch)


def forget_the_battle(actor: Actor[Any]) -> None:
    if actor.character.play.notes is not None:
        actor.write(NOTES, None)


def has_a_super(actor: Actor[Any]) -> bool:
    return any(attack.type == "super" for attack in actor.character.build.attacks.values())


def _replacing(old: Any, new: Any) -> Any:
    """Make the merge patch that leaves nothing of the old document."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return dict.fromkeys(old) | {key: _replacing(old.get(key), value) for key, value in new.items()}
