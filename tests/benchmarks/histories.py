"""Rows for other campaigns in every table that a page reads, so that a query that reads through one shows."""

from uuid import uuid4

from django.utils import timezone

from campaigns import models
from sheets.models import LoggedRoll, NewsItem


def give_histories(missions, characters):
    """Takes one mission and one character of each campaign."""
    rows = [_history(mission, character) for mission, character in zip(missions, characters, strict=True)]
    for alike in zip(*rows, strict=True):
        type(alike[0])._base_manager.bulk_create(alike, 2000)


def _history(mission, character):
    campaign, user = mission.campaign_id, character.owner_id
    here = {"campaign_id": campaign}
    clan, page = models.Clan(name="Others", **here), models.Page(title="Elsewhere", shown_to="all", **here)
    thread, world_map = models.Thread(subject=mission.pk, mission=mission, **here), models.WorldMap(title="Far", **here)
    post = models.Post(thread=thread, author_id=user, text="[[Elsewhere]]", **here)
    link = {"address": "Elsewhere", "key": "elsewhere", "target": page.pk, "target_type": "page"}
    return [
        *(clan, page, thread, world_map, post),
        models.Addressee(post=post, user_id=user, whispered=False),
        models.Link(source=post.pk, source_type="post", secret=False, **link, **here),
        models.Pin(world_map=world_map, page=page, x=0.5, y=0.5, **here),
        models.ClanMember(clan=clan, character=character, accepted=False),
        models.ClanInvitation(clan=clan, character=character),
        models.ClanEntry(clan=clan, reason="Won", mission=mission, won=True),
        models.Signup(mission=mission, character=character, attended=True),
        models.Award(reason="Well played", mission=mission, shares=[], **here),
        models.GameSession(
            number=1, mission=mission, attendance={str(uuid4()): "Wren"}, ended_at=timezone.now(), **here
        ),
        models.JournalEntry(title="Day one", **here),
        models.Proposal(name="Go on", **here),
        models.Npc(name="Foe", kind="stat-block", **here),
        NewsItem(table_id=campaign, text="It began."),
        LoggedRoll(table_id=campaign, report={}),
    ]
