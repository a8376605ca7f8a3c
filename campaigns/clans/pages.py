from campaigns.access import Access
from campaigns.bestiary import operations as bestiary
from campaigns.bin import operations as bin
from campaigns.bin import unbinning
from campaigns.clans import operations as clans
from campaigns.clans import rivals, treasury
from campaigns.home import party
from campaigns.models import Clan
from campaigns.pages import A_PAGE, Context, PageQuery, frame, paged


def clan_list(access: Access) -> Context:
    return frame(access) | {
        "clans": clans.list_clans(access),
        "party": party.party_names(access),
        "disbanded": [
            bin.bin_item_view(item) for item in unbinning.disbanded_clans(access).order_by("-created_at")[:A_PAGE]
        ],
    }


def one_clan(access: Access, clan: Clan, query: PageQuery) -> Context:
    enlisted = {member.id for each in clans.list_clans(access) for member in each.members}
    recruits = [] if clan.rival else [each for each in party.party_names(access) if each.yours or access.is_gm]
    npcs = bestiary.npc_names(access.campaign.npcs.all()) if access.is_gm else {}
    names = {each.id: each.name for each in recruits} | npcs
    return (
        frame(access)
        | paged(treasury.list_clan_entries(access, clan), query)
        | {
            "clan": clans.read_clan(access, clan),
            "recruits": {str(key): name for key, name in names.items() if key not in enlisted},
            "growth": rivals.read_growth(access, clan) if access.is_gm else [],
        }
    )
