from typing import Any, get_args

from campaigns.access import Access
from campaigns.bestiary import operations as bestiary
from campaigns.bin import operations as bin
from campaigns.bin import unbinning
from campaigns.clans import members, rivals, treasury
from campaigns.clans import operations as clans
from campaigns.clans.standings import standings_of
from campaigns.models import Clan
from campaigns.pages import A_PAGE, Context, PageQuery, frame, paged
from campaigns.posts.pages import BESIDE_ITS_SUBJECT, thread_on_page
from campaigns.world.backlinks import linked_from
from questhall.http.patches import Patch
from sheets.characters.tables import open_all, party_at

MOST_CARRIERS = 4


def clan_list(access: Access) -> Context:
    listed = clans.list_clans(access)
    return frame(access) | {
        "clans": listed,
        "standings": standings_of(listed),
        "party": access.own_characters,
        "disbanded": [
            bin.bin_item_view(item) for item in unbinning.disbanded_clans(access).order_by("-created_at")[:A_PAGE]
        ],
    }


def one_clan(access: Access, clan: Clan, address: Patch[Any]) -> Context:
    """`open` is the member whose rank is being edited."""
    shown, query = clans.read_clan(access, clan), address.onto(PageQuery)
    everyone = [] if clan.rival else access.party
    enlisted = members.enlisted(access)
    recruits = [each for each in everyone if each.yours or access.is_gm]
    own = [each.id for each in shown.members if each.yours and not each.is_npc]
    theirs = party_at(access.campaign.pk).filter(pk__in=own[:MOST_CARRIERS])
    carriers = open_all(access.user, access.role, theirs) if own else []
    npcs = bestiary.npc_names(access) if access.is_gm else {}
    names = {each.id: each.name for each in recruits} | npcs
    return (
        frame(access)
        | paged(treasury.list_clan_entries(access, clan), query)
        | thread_on_page(access, clan, address.typed, BESIDE_ITS_SUBJECT)
        | {
            "clan": shown,
            "open": query.open,
            "backlinks": linked_from(access, clan.pk),
            "invitable": [each for each in everyone if each.id not in enlisted],
            "carriers": carriers,
            "emblem_choices": {name: get_args(field.annotation) for name, field in clans.Emblem.model_fields.items()},
            "recruits": {str(key): name for key, name in names.items() if key not in enlisted},
            "growth": rivals.read_growth(access, clan) if access.is_gm else [],
        }
    )
