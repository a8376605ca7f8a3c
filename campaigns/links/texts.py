"""What each kind of thing in a campaign is called and says, for links and search. `sight.py` says who may see it."""

from typing import NamedTuple
from uuid import UUID

from django.db import models

from campaigns.models import ALL, Campaign, Clan, JournalEntry, Mission, Npc, Page, Picture, Post, Proposal, WorldMap
from campaigns.world.secrets import split
from campaigns.world.tags import tidied
from sheets.models import Character

MODELS: dict[str, type[models.Model]] = {
    "page": Page,
    "character": Character,
    "npc": Npc,
    "mission": Mission,
    "clan": Clan,
    "world_map": WorldMap,
    "picture": Picture,
    "journal_entry": JournalEntry,
    "proposal": Proposal,
    "post": Post,
    "campaign": Campaign,
}
"""Of several things with one name, a link prefers the kind that comes first."""
TYPES = {model: name for name, model in MODELS.items()}
STORY = ("concept", "appearance", "background", "notes")


class Written(NamedTuple):
    id: UUID
    type: str
    title: str
    names: tuple[str, ...]
    """By which links can reach it. After the first, they are aliases."""
    text: str
    """What anyone who may see it can read."""
    secret_text: str = ""
    """What only GMs can."""
    by_gm: bool = False
    """Whether a GM is known to have written it, and so may use secret pictures and folders in it."""
    tags: tuple[str, ...] = ()


def written(row: models.Model, *, by_gm: bool = False, with_passages: bool = True) -> Written:
    """It takes a while to find a page's secret passages, which a player's excerpt can do without."""

    def of(title: str, names: tuple[str, ...], text: list[str], secret: list[str], by_gm: bool) -> Written:
        return Written(row.pk, TYPES[type(row)], title, names, _joined(text), _joined(secret), by_gm)

    match row:
        case Page():
            names = () if row.kind == Page.Kind.FOLDER else (row.title, *row.aliases)
            secret = split(row.text).secret_text if with_passages and row.text != row.players_text else ""
            tags = tuple(tidied(row.tags + row.text_tags))
            return of(row.title, names, [row.players_text], [secret], by_gm)._replace(tags=tags)
        case Character():
            story = row.build.get("story", {})
            return of(row.name, (row.name,), [story.get(name, "") for name in STORY], [], False)
        case Npc():
            return of(row.name, (row.name,), [row.description], [row.gm_notes], True)
        case Clan():
            return of(row.name, (row.name,), [row.motto, row.description], [row.gm_notes], False)
        case Mission():
            return of(row.plan["name"], (row.plan["name"], str(row)), *_mission_texts(row), True)
        case WorldMap():
            return of(row.title, (row.title,), *_labels(row), False)
        case Picture():
            return of(str(row), (row.path,), [], [], False)
        case JournalEntry():
            return of(row.title, (), [row.text], [], True)
        case Proposal():
            return of(row.name, (), [row.briefing], [], False)
        case Post():
            return of("", (), [row.text], [], False)
        case Campaign():
            return of(row.name, (), [row.description], [], True)
    raise TypeError(f"{type(row).__name__} has no text to index.")


def _mission_texts(mission: Mission) -> tuple[list[str], list[str]]:
    plan = mission.plan
    text, secret = [plan.get(name, "") for name in ("giver", "briefing", "dossier")], [plan.get("gm_notes", "")]
    for _, scene in sorted(plan.get("scenes", {}).items()):
        (text if scene.get("revealed") else secret).extend([scene.get("name", ""), scene.get("text", "")])
        secret.append(scene.get("gm_notes", ""))
    return text, secret


def _labels(world_map: WorldMap) -> tuple[list[str], list[str]]:
    """A label with a target is as secret as that is, so only plain labels for everyone count as the map's own text."""
    pins = list(world_map.pins.exclude(label="").order_by("created_at"))
    public = {pin for pin in pins if pin.shown_to == ALL and not pin.target_id}
    return [pin.label for pin in pins if pin in public], [pin.label for pin in pins if pin not in public]


def _joined(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts))
