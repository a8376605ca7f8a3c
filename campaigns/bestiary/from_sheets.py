"""The bestiary as a character's sheet sees it: foes to try an attack against."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from campaigns.access import Access, enter
from campaigns.bestiary.operations import block_of, builds_of, npc_names
from campaigns.visibility import visible_npcs
from rules.battle.battle_rules import AnyCombatant
from rules.battle.matchups import foe_from
from sheets.characters.loading import OpenCharacter


@dataclass(frozen=True)
class VisibleBestiary:
    access: Access

    @cached_property
    def names(self) -> dict[str, str]:
        return {str(key): name for key, name in npc_names(self.access).items()}

    def foe(self, npc_id: str) -> AnyCombatant | None:
        access = self.access
        npc = visible_npcs(access).filter(pk=npc_id).first()
        if npc is None:
            return None
        if npc.character_id is None:
            return foe_from(access.game, access.ruleset, npc.name, block_of(access, npc))
        built = builds_of(access, [npc])[npc.character_id]
        return replace(built.patched({"play": None}).combatant, id="target")


def find_bestiary(opened: OpenCharacter, **signal: Any) -> VisibleBestiary | None:
    return VisibleBestiary(enter(opened.user, opened.table.pk)) if opened.table else None
