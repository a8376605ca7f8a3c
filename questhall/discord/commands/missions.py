"""`/missions`, and its buttons for signing up and withdrawing."""

from dataclasses import replace
from uuid import UUID

from campaigns.missions import rosters
from campaigns.missions.operations import MissionView, list_missions, read_mission
from campaigns.models import Mission
from campaigns.webhooks.embeds import prose
from questhall.discord.commands.callers import Caller
from questhall.discord.commands.choosing import campaign_meant, usual_character
from questhall.discord.responses import Button, fitting, said, told
from questhall.http.discord import MOST_EMBEDS, Embed, cut, embed, escaped, moment
from questhall.http.errors import BadInput
from rules.documents import Document
from rules.wording import counted
from sheets.characters.loading import own_characters

LONGEST_PART = 250


def missions(caller: Caller, campaign: str = "", private: bool = False) -> Document:
    chosen = campaign_meant(caller, campaign)
    caller.call(list_missions, campaign=chosen.pk)
    every = list_missions(caller.as_any_player(chosen.pk))
    board = replace(every, rows=every.rows.filter(status=Mission.Status.OPEN))
    shown = board.part(0, MOST_EMBEDS)
    if not shown:
        return told(f"No mission in {chosen.name} is open for sign-ups.")
    embeds = fitting([_notice(caller, each) for each in shown])
    buttons = [Button(f"Sign up: {each.number}. {each.name}", f"signup:{each.id}") for each in shown[: len(embeds)]]
    count = board.rows.count()
    text = f"**{escaped(chosen.name)}** has {counted(count, 'open mission')}."
    if count > len(embeds):
        text += f" [See them all](<{caller.address('missions', chosen.pk)}>)"
    return said(text, embeds, buttons, private=private)


def sign_up(caller: Caller, mission: UUID, character: UUID | None = None) -> Document:
    """Sign up whoever pressed. If it isn't plain which of their characters is meant, give them a button for each."""
    view = caller.call(read_mission, mission=mission)
    if character is None:
        own = dict(
            own_characters(caller.user).filter(table=view.campaign).order_by("sort_name").values_list("pk", "name")
        )
        if not own:
            raise BadInput("You have no character in this mission's campaign. Add one in Questhall.")
        character = next(iter(own)) if len(own) == 1 else usual_character(caller)
        if character not in own:
            buttons = [Button(name, f"signup:{mission}:{key}") for key, name in own.items()]
            return told(f"Who signs up for {view.name}?", buttons)
    leave = [Button("Withdraw", f"withdraw:{mission}:{character}")]
    if place := next((each for each in view.signups if each.character == character), None):
        return told(f"{place.name} has signed up for {view.name} already.", leave)
    place = caller.call(rosters.sign_up, {"character": str(character)}, mission=mission)
    news = "has a place in" if place.status == "confirmed" else "is on the waitlist for"
    return told(f"{place.name} {news} {view.name}.", leave)


def withdraw(caller: Caller, mission: UUID, character: UUID) -> Document:
    view = caller.call(read_mission, mission=mission)
    caller.call(rosters.withdraw, mission=mission, character=character)
    name = next((each.name for each in view.signups if each.character == character), "Your character")
    return told(f"{name} has withdrawn from {view.name}.")


def _notice(caller: Caller, mission: MissionView) -> Embed:
    going = [each.name for each in mission.signups if each.status == "confirmed"]
    waiting = [each.name for each in mission.signups if each.status == "waitlisted"]
    places = f"{len(going)} of {mission.capacity}" if mission.capacity else str(len(going))
    fields = [
        ("Level", str(mission.level)),
        ("When", moment(mission.starts_at) if mission.starts_at else ""),
        ("Reward", _short(", ".join(mission.reward_in_words))),
        (f"Party ({places})", _short(", ".join(going)) or "Nobody yet"),
        ("Waitlist", _short(", ".join(waiting))),
    ]
    title, url = escaped(f"{mission.number} · {mission.name}"), caller.address("mission", mission.id)
    return embed(title, cut(prose(mission.briefing), LONGEST_PART), url=url, fields=fields)


def _short(text: str) -> str:
    return escaped(cut(text, LONGEST_PART))
