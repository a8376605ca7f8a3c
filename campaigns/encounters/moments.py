"""Ties a press to the moment of the fight that its page showed, so that it can't act twice or on another turn.

A moment is made only of what a combatant's own player knows, so it gives no secret away.
"""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from campaigns.encounters.opening import OpenEncounter
from questhall.http.errors import Conflict
from rules.fields import Model

Counted = Literal["acted", "defended", "damaged", "rerolled"]
SINCE: dict[Counted, str] = {
    "acted": "{} has acted",
    "defended": "{} has chosen a defence",
    "damaged": "{} has been dealt damage or healed",
    "rerolled": "{}'s initiative has been rolled again",
}
PARTS = ("round", "turn", *SINCE, "attacker")


class Press(Model):
    moment: Annotated[str, Field(max_length=300)] = ""
    """The combatant's `moment`, as you saw it. The answer is 409 if that turn is over, or this was done meanwhile."""


class BarePress(Press):
    """The request of a route that takes nothing but the moment."""

    model_config = ConfigDict(extra="ignore")


def moment_of(opened: OpenEncounter, unit: str | None = None) -> str:
    """Name the present moment of the fight for one combatant or, with none, only the turn."""
    return ":".join(_parts(opened, unit).values())


def require_same_turn(opened: OpenEncounter, press: Press) -> None:
    _require_same(opened, None, press, ("round", "turn"), "The turn has passed")


def count_press(opened: OpenEncounter, unit: str, press: Press, counted: Counted) -> None:
    """Refuse a press from an earlier moment, or else count it, so that its repeat is refused."""
    require_same_turn(opened, press)
    _require_same(opened, unit, press, (counted,), SINCE[counted].format(opened.name(unit)))
    if counted == "defended":
        _require_same(opened, unit, press, ("attacker",), "That attack has been called off")
    presses = opened.battle.state.units[unit].presses
    presses[counted] = presses.get(counted, 0) + 1


def _require_same(opened: OpenEncounter, unit: str | None, press: Press, parts: tuple[str, ...], news: str) -> None:
    seen, now = dict(zip(PARTS, press.moment.split(":"), strict=False)), _parts(opened, unit)
    if press.moment and any(seen.get(part) != now[part] for part in parts):
        raise Conflict(f"{news} since you last saw the fight, so nothing was done.")


def _parts(opened: OpenEncounter, unit: str | None) -> dict[str, str]:
    state = opened.battle.state
    parts = {"round": str(state.round), "turn": state.turn or ""}
    if unit:
        parts |= {counted: str(state.units[unit].presses.get(counted, 0)) for counted in SINCE}
        parts["attacker"] = state.declared.actor if state.declared and unit in state.declared.waiting else ""
    return parts
