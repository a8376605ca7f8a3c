from django.db.models.functions import Coalesce

from campaigns.access import Access
from campaigns.bestiary import operations as bestiary
from campaigns.models import Npc
from campaigns.pages import Context, PageQuery, frame, numbered
from campaigns.shapes import by_name
from campaigns.world.backlinks import linked_from
from rules.controls import controls


def npc_list(access: Access, query: PageQuery) -> Context:
    shown = numbered(list(bestiary.npc_names(access)), query)
    reusable = bestiary.reusable_npcs(access).exclude(campaign=access.campaign).order_by("-created_at")
    elsewhere = (
        reusable.values_list("pk", Coalesce("character__name", "name"), "campaign__name")[:500] if access.is_gm else []
    )
    return (
        frame(access)
        | shown
        | {
            "npcs": bestiary.npc_views(access, bestiary.NPCS_BY_ID.all(access, ids=shown["rows"])),
            "kinds": bestiary.kind_names(access),
            "roles": {key: role.name for key, role in access.game.roles.items()},
            "has_levels": access.is_gm and "level" in access.game.evaluate(access.game.parse({}), access.ruleset).stats,
            "elsewhere": by_name((key, f"{name} ({campaign})") for key, name, campaign in elsewhere),
        }
    )


def one_npc(access: Access, npc: Npc) -> Context:
    fields = (
        controls(bestiary.block_model(access, npc.kind), npc.block, access.ruleset, "block.") if access.is_gm else []
    )
    shown = {"npc": bestiary.read_npc(access, npc), "backlinks": linked_from(access, npc.pk)}
    return frame(access) | shown | {"controls": fields}
