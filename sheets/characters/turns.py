"""What a running encounter allows a player to do on the sheet itself. A GM is never held to the turn."""

from collections.abc import Callable, Sequence
from typing import Protocol, cast

from django.dispatch import Signal

from questhall.http.errors import Conflict
from rules.documents import differences, dotted
from rules.play.actions import Intent
from rules.play.actors import Report
from rules.play.playbook import Changes
from sheets.characters.loading import OpenCharacter
from sheets.roles import Role

fight_asked = Signal()
"""`campaigns`, which this app can't import, answers with the `Fight` that the character `opened` is in, or None."""
session_asked = Signal()
"""It answers this with whether the character is at a running game session."""


class Fight(Protocol):
    @property
    def is_own_turn(self) -> bool: ...

    @property
    def has_fled(self) -> bool: ...

    @property
    def link(self) -> str: ...

    def is_aimed(self, intent: Intent) -> bool:
        """Tell whether an action would take a target in the encounter."""

    def take_action(self, intent: Intent, dice: Sequence[int], on_the_sheet: Callable[[], Changes]) -> Report:
        """Take an action as a step of the encounter. One that would need a target does what it does `on_the_sheet`."""

    def pay_for_equipping(self, gear_ids: Sequence[str]) -> bool:
        """Charge whatever the game asks for taking this gear out or putting it away, and say whether it asked any."""


def running_fight(opened: OpenCharacter) -> Fight | None:
    if opened.table is None or not opened.table.in_encounter:
        return None
    answers = cast(list[tuple[object, Fight | None]], fight_asked.send(OpenCharacter, opened=opened))
    return next((fight for _, fight in answers if fight), None)


def fight_of(opened: OpenCharacter) -> Fight | None:
    """Find the fight whose turns bind this user."""
    fight = None if Role.GM in opened.role else running_fight(opened)
    return fight if fight and not fight.has_fled else None


def is_in_session(opened: OpenCharacter) -> bool:
    if opened.table is None or not opened.table.in_session:
        return False
    return any(answer for _, answer in session_asked.send(OpenCharacter, opened=opened))


def out_of_turn(opened: OpenCharacter) -> Conflict:
    return Conflict(f"It isn't {opened.row.name}'s turn in the encounter. Wait for it, or ask your GM.")


def require_own_turn(opened: OpenCharacter) -> None:
    if (fight := fight_of(opened)) and not fight.is_own_turn:
        raise out_of_turn(opened)


def refuse_in_a_fight(opened: OpenCharacter, what: str) -> None:
    if fight_of(opened):
        raise Conflict(f"{opened.row.name} is in an encounter, and can't {what} until it ends.")


def guard_turn(before: OpenCharacter, after: OpenCharacter) -> None:
    if before.table and before.table.in_encounter and needs_the_turn(before, after):
        require_own_turn(before)


def needs_the_turn(before: OpenCharacter, after: OpenCharacter) -> bool:
    """Tell whether a change is to gear or play. Lowering a pool doesn't count, as damage can come at any time."""
    paths = [change.path for change in differences(before.state, after.state) if change.path[0] in ("gear", "play")]
    if not paths:
        return False
    pools = after.sheet.pools
    lowered = {key for key, pool in before.sheet.pools.items() if key in pools and pools[key].current < pool.current}
    return any(path[0] == "gear" or dotted(path[1:]) not in lowered for path in paths)


def equipping_changes(before: OpenCharacter, after: OpenCharacter) -> list[str]:
    old, new = before.content.gear, after.content.gear
    return [key for key, entry in new.items() if entry.equipped != (key in old and old[key].equipped)]
