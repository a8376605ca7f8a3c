"""What each kind of delivery says. It is made from a plain player's view, and is None if they can't see it now."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.conf import settings
from django.urls import reverse

from campaigns.access import Access, as_any_player
from campaigns.awards.operations import award_view
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import encounter_view
from campaigns.links.syntax import links_in
from campaigns.missions.operations import MissionView, read_mission
from campaigns.models import Encounter, Mission, Webhook
from campaigns.posts.commands import PostRoll
from campaigns.posts.reading import post_view, posts_in
from campaigns.posts.threads import link_to, visible_threads
from campaigns.rolls.foes import is_good_news, made_by_foes
from campaigns.rolls.operations import roll_view, visible_rolls
from campaigns.visibility import visible_missions
from campaigns.webhooks.causes import awaits_defence, turn_in
from campaigns.webhooks.topics import TOPICS
from questhall.http import discord, markdown
from questhall.http.discord import Embed, escaped
from rules.play.actors import Report
from rules.play.rolling import Roll
from rules.wording import listed

Cause = dict[str, Any]
GOLD, BLUE, VIOLET, GREEN, RED, GREY = 0xD9A441, 0x3B82C4, 0x8B6BC7, 0x3E9B5F, 0xC7483B, 0x8A8F98
STATUS_COLOURS = {"open": GOLD, "under_way": BLUE, "completed": GREEN, "failed": RED}
ROLL_COLOURS = {True: GREEN, False: RED, None: GREY}
# These leave room in the message for a mission's roster and a post's rolls.
LONGEST_BRIEFING, LONGEST_POST = 1500, 4000


@dataclass
class Reader:
    """A webhook, which reads its campaign as a player who has no character and wrote nothing."""

    webhook: Webhook

    @cached_property
    def access(self) -> Access:
        return as_any_player(self.webhook.campaign)

    @property
    def origin(self) -> str:
        return str(settings.PUBLIC_URL or self.webhook.origin)

    def embed(self, title: str, lines: Iterable[str], path: str, colour: int, **more: Any) -> Embed:
        """`title` is plain text, and `lines` are escaped already."""
        text, footer = "\n".join(filter(None, lines)), self.webhook.campaign.name
        return discord.embed(escaped(title), text, url=self.origin + path, colour=colour, footer=footer, **more)

    def mission(self, cause: Cause) -> MissionView | None:
        row = visible_missions(self.access).filter(pk=cause["mission"]).first()
        return read_mission(self.access, row) if row else None

    def encounter(self, cause: Cause) -> Encounter | None:
        row = self.access.campaign.encounters.filter(pk=cause["encounter"]).first()
        return row if row and not row.is_secret else None


def trial(reader: Reader, cause: Cause) -> Embed:
    topics = listed([TOPICS[topic][0].lower() for topic in reader.webhook.topics])
    lines = [f"This channel will hear of {topics}." if topics else "No topic is chosen yet."]
    return reader.embed("Questhall is connected", lines, reverse("campaign", args=[reader.access.campaign.pk]), GOLD)


def mission_notice(reader: Reader, cause: Cause) -> Embed | None:
    if not (mission := reader.mission(cause)):
        return None
    names = defaultdict(list)
    for place in mission.signups:
        names[place.status].append(escaped(f"{place.name} ({place.player})"))
    is_over = mission.status in ("completed", "failed")
    roster = ("Went", names["attended"]) if is_over else (f"Signed up: {_places(mission)}", names["confirmed"])
    fields = [
        ("Status", Mission.Status(mission.status).label),
        ("Level", "★" * mission.level + "☆" * (5 - mission.level)),
        ("When", discord.moment(mission.starts_at) if mission.starts_at else _offered_times(mission)),
        ("From", escaped(mission.giver)),
        ("Run by", escaped(mission.gm_name)),
        ("Reward", escaped(listed(mission.reward_in_words))),
        ("Against", escaped(mission.rival_name)),
        (roster[0], "\n".join(roster[1]) or ("Nobody" if is_over else "Nobody yet")),
        ("Waitlist", "\n".join(names["waitlisted"])),
    ]
    briefing = discord.cut(prose(mission.briefing), LONGEST_BRIEFING)
    return reader.embed(_title(mission), [briefing], _link(mission), STATUS_COLOURS[mission.status], fields=fields)


def withdrawn_notice(reader: Reader) -> Embed:
    """This replaces the notice of a mission that has gone in the bin, or is a draft again."""
    return reader.embed("A mission was withdrawn", [], reverse("missions", args=[reader.access.campaign.pk]), GREY)


def mission_news(reader: Reader, cause: Cause) -> Embed | None:
    if not (mission := reader.mission(cause)):
        return None
    news = cause["news"]
    if cause["status"] == Mission.Status.FAILED and not mission.rival_won:
        # The rival that it named may have been hidden since.
        news = "failed"
    lines = [discord.moment(mission.starts_at)] if mission.starts_at and cause["status"] == Mission.Status.OPEN else []
    title = f"{_title(mission)} {news.removesuffix('.')}"
    return reader.embed(title, lines, _link(mission), STATUS_COLOURS[cause["status"]])


def roster_change(reader: Reader, cause: Cause) -> Embed | None:
    if not (mission := reader.mission(cause)):
        return None
    return reader.embed(_title(mission), map(escaped, cause["lines"]), _link(mission), GOLD)


def roll(reader: Reader, cause: Cause) -> Embed | None:
    if not (row := visible_rolls(reader.access).filter(pk=cause["roll"]).first()):
        return None
    shown, path = roll_view(reader.access, row), reverse("rolls", args=[reader.access.campaign.pk])
    if "encounter" in cause:
        if not reader.encounter(cause):
            return None
        path = reverse("encounter", args=[cause["encounter"]])
    title = f"{shown.name}: {shown.report.title}{' (undone)' if shown.undone else ''}"
    colour = ROLL_COLOURS[is_good_news(shown.report.success, by_foe=bool(made_by_foes(reader.access, [row])))]
    return reader.embed(title, _account(shown.report), path, colour, at=shown.created_at)


def post(reader: Reader, cause: Cause) -> Embed | None:
    thread = visible_threads(reader.access).filter(posts=cause["post"]).first()
    if not thread or not (row := posts_in(reader.access, thread).filter(pk=cause["post"]).first()):
        return None
    shown = post_view(reader.access, row)
    rolls, speaker = shown.rolls, shown.speaker
    if cause["has_action"] and "rolls" in reader.webhook.topics and speaker and speaker.character and rolls[-1].faces:
        # It has gone already, from the roll log.
        rolls = rolls[:-1]
    words = discord.cut(prose(shown.words), LONGEST_POST)
    if not (words or rolls):
        return None
    author = shown.author or "Someone who has left"
    title = (f"{speaker.name} ({author})" if speaker else author) + (f" in {thread.about}" if thread.about else "")
    fields = [(escaped(_roll_name(each)), "\n".join(_account(each.report))) for each in rolls]
    path = f"{link_to(thread)}?around={shown.id}#post:{shown.id}"
    return reader.embed(title, [words], path, VIOLET, fields=fields, at=shown.created_at)


def encounter_news(reader: Reader, cause: Cause) -> Embed | None:
    row = reader.encounter(cause)
    if not row or (cause["ended"] and row.status != Encounter.Status.ENDED):
        return None
    title = f"{row} has {'ended' if cause['ended'] else 'begun'}"
    return reader.embed(title, [], reverse("encounter", args=[row.pk]), BLUE)


def awaited(reader: Reader, cause: Cause) -> Embed | None:
    """Say whose turn or defence a fight waits for, unless that has been taken meanwhile."""
    row, is_defence = reader.encounter(cause), cause["kind"] == "defence"
    if not row or row.status != Encounter.Status.RUNNING or turn_in(row.state) != cause["turn"]:
        return None
    if is_defence != awaits_defence(row.state):
        return None
    opened = OpenEncounter.of(reader.access, row)
    shown = encounter_view(opened)
    waiting = [each.combatant for each in shown.declared.waiting] if shown.declared else []
    names = {each.id: each.name for each in shown.combatants if each.id in (waiting if is_defence else [shown.turn])}
    if not names:
        return None
    players = [opened.player_of(key) for key in names]
    who = listed(list(dict.fromkeys(reader.access.member_names[each] if each else "the GM" for each in players)))
    title = f"{listed(list(names.values()))}'s turn in {row}"
    if is_defence and shown.declared:
        title = f"{listed(list(names.values()))} must defend against {shown.declared.name}'s {shown.declared.action}"
    lines = [f"Round {shown.round}. Over to {escaped(who)}."]
    lines += [f"Time runs out {discord.moment(shown.deadline, 'R')}."] if shown.deadline else []
    return reader.embed(title, lines, reverse("encounter", args=[row.pk]), BLUE)


def award(reader: Reader, cause: Cause) -> Embed | None:
    if not (row := reader.access.campaign.awards.filter(pk=cause["award"]).first()):
        return None
    shown, path = award_view(row), reverse("awards", args=[row.campaign_id])
    if cause["taken_back"]:
        names = escaped(listed([share.name for share in shown.shares]))
        return reader.embed(f"Taken back: {shown.reason}", [f"From {names}."], path, RED)
    lines = [f"**{escaped(share.name)}** {escaped(listed(share.in_words(reader.access)))}." for share in shown.shares]
    return reader.embed(f"Award: {shown.reason}", lines, path, GREEN)


BY_KIND: dict[str, Callable[[Reader, Cause], Embed | None]] = {
    "test": trial,
    "mission_news": mission_news,
    "roster": roster_change,
    "roll": roll,
    "post": post,
    "encounter": encounter_news,
    "turn": awaited,
    "defence": awaited,
    "award": award,
}
"""A mission's notice isn't among these, as it is a message of its own."""


def prose(text: str) -> str:
    """Turn Markdown into its words, line by line. Of a link only the label is left."""
    pieces, position = [], 0
    for (start, end), link in links_in(text):
        pieces += [text[position:start], markdown.escaped(link.words)]
        position = end
    return escaped(markdown.plain_lines("".join([*pieces, text[position:]])))


def faces(roll: Roll) -> str:
    dice = f"{len(roll.faces) if len(roll.faces) > 1 else ''}d{roll.sides}: {', '.join(map(str, roll.faces))}"
    return f"{roll.label + ' · ' if roll.label else ''}{dice}{' (typed in)' if roll.typed else ''}"


def _account(report: Report) -> list[str]:
    lines = map(escaped, [*map(faces, report.rolls), " ".join(report.lines), " · ".join(report.changes)])
    return list(filter(None, [report.result and f"**{escaped(report.result)}**", *lines]))


def _roll_name(each: PostRoll) -> str:
    name = f"{each.label} ({each.roll})" if each.label and each.roll else each.label or each.roll
    return f"{name} (undone)" if each.undone else name


def _title(mission: MissionView) -> str:
    return f"Mission {mission.number:03} {mission.name}"


def _link(mission: MissionView) -> str:
    return reverse("mission", args=[mission.id])


def _places(mission: MissionView) -> str:
    taken = sum(place.status == "confirmed" for place in mission.signups)
    return f"{taken} of {mission.capacity}" if mission.capacity else str(taken)


def _offered_times(mission: MissionView) -> str:
    times = sorted(each.at for each in mission.times.values() if each.at) if mission.status == "open" else []
    return "\n".join(["Vote on a time:", *map(discord.moment, times)]) if times else ""
