"""Ending an encounter, with the EXP and mastery that its game's rule proposes."""

from uuid import UUID

from django.urls import reverse

from campaigns.access import Access
from campaigns.awards.operations import give_award
from campaigns.awards.rewards import MasteryGain, Payment, Reward
from campaigns.encounters.moments import Press, require_same_turn
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import encounter_view
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.stepping import stepping
from campaigns.models import Award, Encounter
from campaigns.shapes import View
from rules.documents import dotted
from rules.fields import Keyed, Number
from rules.sheet import Stat
from rules.validation import Malformed
from sheets.news import announce

ENDED = "Ended"


class SpoilsView(View):
    character: UUID
    name: str
    exp: Stat
    mastery: list[MasteryGain]


class EncounterEnd(Press):
    exp: Keyed[Number] = {}
    """By character. Any that is left out gets what was proposed."""
    mastery: bool = True


def read_spoils(access: Access, encounter: Encounter) -> list[SpoilsView]:
    """See what each character would earn for the foes that are down."""
    return spoils_of(OpenEncounter.of(access, encounter))


def end_encounter(access: Access, encounter: Encounter, asked: EncounterEnd) -> EncounterView:
    """End an encounter, and award its EXP and mastery."""
    with stepping(access, encounter) as opened:
        opened.require_running()
        require_same_turn(opened, asked)
        if payments := _payments(opened, asked):
            earlier = _undone_awards(access, encounter)
            encounter.award = give_award(access, payments, f"Encounter: {encounter}", replacing=earlier)
            opened.reload_heroes()
        opened.summary, encounter.status = ENDED, Encounter.Status.ENDED
        opened.battle.finish()
        announce(access.campaign.pk, f"An encounter ended: {encounter}.", reverse("encounter", args=[encounter.pk]))
    return encounter_view(opened)


def spoils_of(opened: OpenEncounter) -> list[SpoilsView]:
    battle, units = opened.battle, opened.battle.state.units
    foes = [key for key in battle.state.in_order() if units[key].side == "foes" and not units[key].summoner]
    beaten = [battle[key] for key in foes if battle.health(key) <= 0]
    beaten += [battle[key] for key, unit in units.items() if unit.controller and unit.side == "party"]
    for key, foe in sorted(battle.state.beaten.items()):
        beaten.append(battle.evaluated(key, battle.game.parse(foe.character), opened.rules_of(foe)))
    views = []
    for key, hero in opened.heroes.items():
        if units[key].side == "party":
            spoils = battle.rules.spoils(battle[key], beaten)
            mastery = [MasteryGain(path=dotted(each.path), name=each.name, gain=each.gain) for each in spoils.mastery]
            views.append(SpoilsView(character=hero.row.pk, name=hero.row.name, exp=spoils.exp, mastery=mastery))
    return views


def _payments(opened: OpenEncounter, asked: EncounterEnd) -> list[Payment]:
    proposed, payments = spoils_of(opened), []
    if strangers := asked.exp.keys() - {str(each.character) for each in proposed}:
        raise Malformed({f"exp.{min(strangers)}": "That character isn't on the party's side of this encounter."})
    for each in proposed:
        key, mastery = str(each.character), each.mastery if asked.mastery else []
        if (exp := asked.exp.get(key, each.exp.value)) or mastery:
            payments.append(Payment(opened.heroes[key], Reward(exp=exp), mastery))
    return payments


def _undone_awards(access: Access, encounter: Encounter) -> list[Award]:
    """Find the awards of the encounter's earlier endings. Whoever was away when one was undone still has it."""
    endings = encounter.steps.filter(undone=True, summary=ENDED).values_list("changes", flat=True)
    ids = [after for changes in endings for path, _, after in changes if path == ["award"]]
    return list(access.campaign.awards.filter(pk__in=ids))
