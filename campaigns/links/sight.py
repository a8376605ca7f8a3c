"""The one answer to which of a campaign's indexed things a member may see, and where each is read."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from django.db import models

from campaigns.access import Access
from campaigns.links.naming import batches
from campaigns.models import ALL, Campaign, Link, Mission, Page, Picture, Post, Proposal, WorldMap
from campaigns.posts.threads import LINKS, NAMING, in_sight, link_to, seen_by
from campaigns.queries import MemberQuery
from campaigns.shapes import View
from campaigns.visibility import visible_clans, visible_journal, visible_missions, visible_npcs
from campaigns.world.audiences import visible
from questhall.databases.compiled_queries import IDS
from questhall.http.jinja import url
from sheets.characters.tables import party_at

PAGE_NAMES = {
    "page": "page",
    "character": "sheet",
    "npc": "npc",
    "mission": "mission",
    "clan": "clan",
    "world_map": "world-map",
}
TITLES = {"page": "title", "journal_entry": "title", "mission": "plan__name", "picture": "path", "world_map": "title"}
SECRET_IF = {
    "page": ~models.Q(shown_to=ALL),
    "world_map": ~models.Q(shown_to=ALL),
    "npc": models.Q(revealed=False),
    "clan": models.Q(revealed=False),
    "mission": models.Q(status=Mission.Status.DRAFT),
    "journal_entry": models.Q(shared=False),
}

Typed = tuple[str, UUID]


class Target(View):
    type: str
    id: UUID
    title: str
    link: str
    secret: bool = False
    """Whether it is hidden from any player. Only a GM is told."""


def visible_rows(access: Access, kind: str) -> models.QuerySet[Any]:
    """Find the rows of one of `texts.MODELS` that a member may see. For pictures, use `visible_pictures`.

    Its SQL is kept, so it must depend only on the campaign's and the user's ids, and whether they are a GM.
    """
    campaign, is_gm = access.campaign, access.is_gm
    match kind:
        case "page":
            return visible(access, Page.objects.filter(campaign=campaign))
        case "world_map":
            return visible(access, WorldMap.objects.filter(campaign=campaign))
        case "character":
            return party_at(campaign.pk).order_by()
        case "npc":
            return visible_npcs(access)
        case "clan":
            return visible_clans(access)
        case "mission":
            return visible_missions(access)
        case "journal_entry":
            return visible_journal(access)
        case "post":
            return seen_by(access, campaign.posts.filter(in_sight(is_gm=is_gm, through="thread__"), removed_by=""))
        case "proposal":
            return Proposal.objects.filter(campaign=campaign)
        case "campaign":
            return Campaign.objects.filter(pk=campaign.pk)
    raise KeyError(kind)


def visible_pictures(access: Access, ids: Collection[UUID]) -> models.QuerySet[Picture]:
    """Of these pictures, find those that a member added, or that stand in a text or a map that they may see."""
    pictures = Picture.objects.filter(campaign=access.campaign, pk__in=ids)
    if access.is_gm:
        return pictures
    uses = list(Link.objects.filter(target__in=ids, secret=False).values_list("source_type", "source", "target"))
    seen = targets(access, [(kind, source) for kind, source, _ in uses])
    in_texts = models.Q(pk__in={use[2] for use in uses if use[1] in seen})
    of_maps = models.Q(pk__in=visible_rows(access, "world_map").values("picture"))
    return pictures.filter(models.Q(author=access.user) | in_texts | of_maps)


def targets(access: Access, wanted: Iterable[Typed]) -> dict[UUID, Target]:
    """Look up those of these things that a member may see, in one query for each kind."""
    by_kind: defaultdict[str, set[UUID]] = defaultdict(set)
    for kind, key in wanted:
        by_kind[kind].add(key)
    found = (each for kind, keys in by_kind.items() for some in batches(keys) for each in _targets(access, kind, some))
    return {target.id: target for target in found}


def _targets(access: Access, kind: str, keys: list[UUID]) -> list[Target]:
    if kind == "post":
        return [post_target(access, post) for post in _posts.all(access, ids=keys)]
    is_picture = kind == "picture"
    rows = _titled(access, kind, visible_pictures(access, keys)) if is_picture else _titles.all(access, kind, ids=keys)
    return [
        Target(type=kind, id=key, title=str(title), link=link_of(access, kind, key), secret=is_secret)
        for key, title, is_secret in rows
    ]


def _titled(access: Access, kind: str, rows: models.QuerySet[Any]) -> models.QuerySet[Any, Any]:
    secret = SECRET_IF[kind] if access.is_gm and kind in SECRET_IF else models.Value(False)
    titled: models.QuerySet[Any, Any] = rows.annotate(secret=secret).values_list(
        "pk", TITLES.get(kind, "name"), "secret"
    )
    return titled


@MemberQuery
def _titles(access: Access, kind: str) -> models.QuerySet[Any, Any]:
    return _titled(access, kind, visible_rows(access, kind).filter(pk__in=IDS))


@MemberQuery
def _posts(access: Access) -> models.QuerySet[Post]:
    # SQLite would otherwise read through all of the campaign's posts to find a few.
    seen = visible_rows(access, "post").filter(pk=models.OuterRef("pk"))
    posts = Post.objects.filter(models.Exists(seen), pk__in=IDS).select_related(*(f"thread__{name}" for name in LINKS))
    return posts.only(*(f"thread__{name}" for name in NAMING))


def link_of(access: Access, kind: str, key: UUID) -> str:
    """Give the address at which anything but a post is read."""
    campaign = access.campaign.pk
    match kind:
        case "picture":
            return f"/api/v1/pictures/{key}/"
        case "journal_entry":
            return f"{url('sessions', campaign)}?entry={key}#entry:{key}"
        case "proposal":
            return f"{url('missions', campaign)}#proposal:{key}"
        case "campaign":
            return url("campaign", campaign)
    return url(PAGE_NAMES[kind], key)


def post_target(access: Access, post: Post) -> Target:
    link = f"{link_to(post.thread)}?around={post.pk}#post:{post.pk}"
    return Target(type="post", id=post.pk, title=f"A post in {post.thread.about or access.campaign}", link=link)
