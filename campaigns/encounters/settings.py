"""An encounter's name, and how it runs when nobody is looking."""

from typing import Annotated

from pydantic import Field

from campaigns.access import Access
from campaigns.encounters.deadlines import schedule
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.stepping import waited_on
from campaigns.encounters.unattended import after_the_foes
from campaigns.models import Encounter
from campaigns.saving import assign, changing, fields_of
from campaigns.shapes import Title
from campaigns.versions import VersionedPatch
from questhall.live.postponing import publishing_last
from questhall.live.publishing import tell_inboxes
from rules.fields import Model

TurnLimit = Annotated[int, Field(ge=1, le=30 * 24 * 60 * 60)]


class EncounterSettings(Model):
    name: Title
    auto_foes: bool = False
    """Whether the foes' turns play themselves."""
    turn_limit: TurnLimit | None = None
    """In seconds. A turn that runs out is played by its combatant's `standing_order`, and a defence as usual."""


@publishing_last()
def rename_encounter(access: Access, encounter: Encounter, patch: VersionedPatch[EncounterSettings]) -> EncounterView:
    """Rename an encounter, or set how it runs by itself. A new turn limit counts from now."""
    settings = patch.merged(encounter, EncounterSettings, lambda row: fields_of(row, EncounterSettings))
    changed = {name for name, value in settings if value != getattr(encounter, name)}
    opened = OpenEncounter.of(access, encounter)
    with changing(encounter):
        assign(encounter, settings)
        encounter.turn_limit = settings.turn_limit
        if changed - {"name"}:
            encounter.unattended = 0
            schedule(opened, restart_clock="turn_limit" in changed)
            tell_inboxes({*waited_on(opened), *opened.gms}, encounter.campaign_id)
    return after_the_foes(opened)
