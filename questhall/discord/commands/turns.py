"""`/turn`, and its buttons for a defence and for ending the turn."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from campaigns.encounters import turns
from campaigns.encounters.reading import read_encounter
from campaigns.encounters.shapes import CombatantView, EncounterView
from campaigns.expeditions import running_encounters
from campaigns.models import Campaign, Encounter
from questhall.discord.commands.callers import Caller
from questhall.discord.commands.choosing import campaign_meant, campaigns
from questhall.discord.commands.reports import RollLog
from questhall.discord.responses import Button, fitting, said, told
from questhall.http.discord import Embed, cut, embed, escaped, moment
from questhall.http.errors import Conflict
from rules.documents import Document
from rules.wording import listed, number, spaced
from sheets.characters.loading import own_characters

MOST_FIGHTS, LONGEST_ORDER, LONGEST_NAME = 3, 1500, 60


class Press(NamedTuple):
    """Something that the caller could do now with one tap."""

    label: str
    operation: Callable[..., EncounterView]
    combatant: str
    body: Document

    @property
    def digest(self) -> str:
        """A button's id has no room for the whole. As the moment is part of it, an old button matches nothing."""
        return sha256(f"{self.operation.__name__} {self.combatant} {self.body}".encode()).hexdigest()[:24]


def turn(caller: Caller, campaign: str = "", share: bool = False) -> Document:
    fighting = [each.thing for each in campaigns(caller) if each.thing.in_encounter and not each.thing.archived]
    chosen = fighting[0] if len(fighting) == 1 and not campaign else campaign_meant(caller, campaign)
    rows = _fights_to_show(caller, chosen)
    if not rows:
        return told(f"No encounter is running in {chosen.name}.")
    views = [caller.call(read_encounter, encounter=row.pk) for row in rows]
    if share:
        anyone = caller.as_any_player(chosen.pk)
        return said(embeds=[_order(caller, read_encounter(anyone, row)) for row in rows], private=False)
    buttons = [button for view in views for button in _buttons(view)]
    return said(embeds=[_order(caller, view) for view in views], buttons=buttons, private=True)


def press(caller: Caller, encounter: UUID, digest: str) -> Document:
    view = caller.call(read_encounter, encounter=encounter)
    pressed = next((each for each in _presses(view) if each.digest == digest), None)
    if pressed is None:
        raise Conflict("That button is someone else's, or the fight has moved on. Use /turn to see where it stands.")
    return take_step(caller, encounter, pressed.operation, pressed.combatant, pressed.body)


def take_step(
    caller: Caller,
    encounter: UUID,
    operation: Callable[..., EncounterView],
    combatant: str,
    body: Document,
    *,
    private: bool = False,
) -> Document:
    """Do something in a fight, and say what came of it. If the players saw nothing of it, only the caller is told."""
    rows = Encounter.objects.filter(pk=encounter)
    log = RollLog(caller, rows.values_list("campaign", flat=True).get())
    anyone = caller.as_any_player(log.campaign_id)
    before = _state(read_encounter(anyone, rows.get()))
    own = caller.call(operation, body, encounter=encounter, combatant=combatant)
    seen, embeds = read_encounter(anyone, rows.get()), log.for_all()
    if private or not (embeds or _state(seen) != before):
        private, seen, embeds = True, own, log.for_the_caller()
    more = " More happened than fits here." if fitting(embeds) != embeds else ""
    text = f"{_state(seen)}{more} [Open the encounter](<{caller.address('encounter', encounter)}>)"
    # A defence's choices are only for its player, who gets them from /turn.
    is_visible = any(each.id == own.turn for each in seen.combatants)
    buttons = _buttons(own) if private or (is_visible and not own.declared) else []
    return said(text, embeds, buttons, private=private)


def _fights_to_show(caller: Caller, campaign: Campaign) -> list[Encounter]:
    """Find the running encounters that the caller's characters are in, or else any."""
    rows = list(running_encounters(campaign))
    own = {str(key) for key in own_characters(caller.user).filter(table=campaign).values_list("pk", flat=True)}
    joined = [
        row for row in rows if any(not row.state["units"][key].get("hidden") for key in own & {*row.state["units"]})
    ]
    return (joined or rows)[:MOST_FIGHTS]


def _presses(view: EncounterView) -> Iterator[Press]:
    # Only one who plays a combatant is given its moment.
    played = {each.id: each for each in view.combatants if each.moment is not None}
    if view.status != "running":
        return
    for waiting in view.declared.waiting if view.declared else ():
        for choice in waiting.choices:
            body = {"choice": choice.value, "moment": played[waiting.combatant].moment}
            yield Press(f"{cut(waiting.name, 30)}: {choice.label}", turns.defend, waiting.combatant, body)
    if view.turn in played and not view.declared:
        label = f"End {cut(played[view.turn].name, LONGEST_NAME)}'s turn"
        yield Press(label, turns.end_turn, view.turn, {"moment": view.moment})


def _buttons(view: EncounterView) -> list[Button]:
    return [Button(each.label, f"fight:{view.id}:{each.digest}") for each in _presses(view)]


def _order(caller: Caller, view: EncounterView) -> Embed:
    order = cut("\n".join(_line(view, each) for each in view.combatants), LONGEST_ORDER)
    return embed(
        escaped(cut(view.name, LONGEST_NAME)), f"{_state(view)}\n\n{order}", url=caller.address("encounter", view.id)
    )


def _state(view: EncounterView) -> str:
    """Say what the fight waits for."""
    deadline = f" Time runs out {moment(view.deadline, 'R')}." if view.deadline else ""
    if declared := view.declared:
        names = listed([_name(each.name) for each in declared.waiting][:5])
        waits = f"Waiting for {names} to choose a defence, with `/turn`." if names else "Waiting for the GM."
        return f"{_name(declared.name)} uses {_name(declared.action)}. {waits}{deadline}"
    name = next((each.name for each in view.combatants if each.id == view.turn), None)
    whose = f"It is **{_name(name)}**'s turn." if name else "Waiting for the GM."
    return f"Round {view.round}. {whose}{deadline}{' Only one side is standing.' if view.winner else ''}"


def _line(view: EncounterView, unit: CombatantView) -> str:
    pool = next(iter(unit.pools.values()), None)
    health = f"{pool.label} {number(pool.current)} / {number(pool.maximum)}" if pool else spaced(unit.condition)
    marks = [word for word, applies in (("fled", unit.fled), ("hidden", unit.hidden or unit.in_fog)) if applies]
    details = escaped(" · ".join([health, *marks, *(each.name for each in unit.statuses.values())]))
    return f"▶ **{_name(unit.name)}** · {details}" if unit.id == view.turn else f"{_name(unit.name)} · {details}"


def _name(text: str) -> str:
    return escaped(cut(" ".join(text.split()), LONGEST_NAME))
