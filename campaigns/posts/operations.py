"""The posts of each kind of subject."""

from campaigns.access import Access, enter
from campaigns.models import Clan, Encounter, Mission, Post
from campaigns.posts.reading import PostView, listing
from campaigns.posts.threads import thread_about
from campaigns.posts.writing import NewPost, add_post
from questhall.http.errors import Conflict
from questhall.http.paging import Listing
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import refuse_if_archived


def list_campaign_posts(access: Access) -> Listing[PostView]:
    """List the posts of the campaign's own thread, newest first."""
    return listing(access, thread_about(access, access.campaign))


def post_to_campaign(access: Access, asked: NewPost) -> PostView:
    """Post in the campaign's own thread."""
    return add_post(access, thread_about(access, access.campaign), asked)


def list_mission_posts(access: Access, mission: Mission) -> Listing[PostView]:
    """List a mission's posts, newest first."""
    return listing(access, thread_about(access, mission))


def post_to_mission(access: Access, mission: Mission, asked: NewPost) -> PostView:
    """Post about a mission."""
    return add_post(access, thread_about(access, mission), asked)


def list_encounter_posts(access: Access, encounter: Encounter) -> Listing[PostView]:
    """List an encounter's posts, newest first."""
    return listing(access, thread_about(access, encounter))


def post_to_encounter(access: Access, encounter: Encounter, asked: NewPost) -> PostView:
    """Post in an encounter."""
    return add_post(access, thread_about(access, encounter), asked)


def list_clan_posts(access: Access, clan: Clan) -> Listing[PostView]:
    """List a clan's posts, newest first."""
    return listing(access, thread_about(access, clan))


def post_to_clan(access: Access, clan: Clan, asked: NewPost) -> PostView:
    """Post on a clan's page."""
    return add_post(access, thread_about(access, clan), asked)


def list_character_posts(opened: OpenCharacter) -> Listing[PostView]:
    """List the posts about a character in its present campaign, newest first."""
    if opened.table is None:
        return Listing(Post.objects.none(), "-created_at", lambda posts: [])
    access = enter(opened.user, opened.table.pk)
    return listing(access, thread_about(access, opened.row))


def post_to_character(opened: OpenCharacter, asked: NewPost) -> PostView:
    """Post about a character, in its campaign."""
    if opened.table is None:
        raise Conflict(f"{opened.row.name} isn't in a campaign, so there is nobody to post to.")
    refuse_if_archived(opened)
    access = enter(opened.user, opened.table.pk)
    return add_post(access, thread_about(access, opened.row), asked)
