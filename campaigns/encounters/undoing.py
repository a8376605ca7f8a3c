"""Taking an encounter back to before any step."""

from collections import defaultdict
from copy import copy
from dataclasses import replace
from time import thread_time

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access import Access
from campaigns.awards.reversals import take_award_back
from campaigns.encounters.deadlines import schedule
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import encounter_view, in_sight
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.stepping import save_encounter, tracked, waited_on
from campaigns.expeditions import encounters_by_combatant, require_free
from campaigns.models import Encounter, Step
from campaigns.shapes import View
from campaigns.webhooks import causes
from questhall.http.errors import Conflict
from questhall.http.paging import Listing
from questhall.live.publishing import tell_inboxes
from rules.documents import Document, differences, value_at, with_value, with_values
from rules.fields import Amount, Model
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import Record, store
from sheets.characters.tables import lock_all
from sheets.history.revisions import changes_of
from sheets.models import LoggedRoll, Revision

REWIND_SECONDS = 1.5


class StepView(View):
    number: int
    summary: str


class Rewind(Model):
    step: Amount | None = None
    """It is undone with all that followed it. By default, the latest."""
    latest: Amount | None = None
    """The latest step that you saw. The answer is 409 if it is no longer the latest."""


def list_steps(access: Access, encounter: Encounter) -> Listing[StepView]:
    """List the steps that can be undone, newest first."""
    steps = encounter.steps.filter(undone=False).defer("changes")
    return Listing(steps, "-number", lambda page: [StepView.model_validate(step) for step in page])


def undo_steps(access: Access, encounter: Encounter, asked: Rewind) -> EncounterView:
    """Undo a step, on the encounter and on every sheet. Its rolls stay in the log, marked."""
    standing = encounter.steps.filter(undone=False).order_by("-number")
    latest = standing.values_list("number", flat=True).first()
    if asked.latest not in (None, latest):
        raise Conflict("The fight has changed since you last saw it, so nothing was undone.")
    first = latest if asked.step is None else asked.step
    if first is None or not standing.filter(number=first).exists():
        raise Conflict("There is no such step to undo.")
    steps = standing.filter(number__gte=first)

    before, document = copy(encounter), _rewound(tracked(encounter), steps)
    if encounter.award and not encounter.award.reversed_at:
        take_award_back(access, encounter.award)
    touched = _undo_on_sheets(access, steps)
    # As one nested query, PostgreSQL can take minutes over this while its statistics say that the tables are empty.
    links = Step.rolls.through.objects.filter(step__in=list(steps.values_list("pk", flat=True)))
    rolls = LoggedRoll.objects.filter(pk__in=list(links.values_list("loggedroll", flat=True)))
    rolls.update(taken_back=True)
    noticed = touched or rolls.filter(gm_only=False).exists()
    steps.update(undone=True)
    encounter.status, encounter.award = document["status"], None
    encounter.state, encounter.npcs = document.get("state", {}), document.get("npcs", {})
    opened = OpenEncounter.of(access, encounter)
    undone = OpenEncounter.of(access, before)
    if touched or before.status != Encounter.Status.PREPARING:
        heroes = (undone.heroes | opened.heroes).values()
        require_free(encounters_by_combatant(access.campaign), heroes, but=encounter)
    noticed = noticed or in_sight(opened) != in_sight(undone)
    encounter.unattended = 0
    # A clock that started again would tell players of a step that they never saw.
    encounter.waiting_since = timezone.now() if noticed else encounter.waiting_since
    # Foes that played themselves would only do it again.
    schedule(opened, restart_clock=noticed, paused=True)
    causes.encounter_stepped(encounter, tracked(before))
    save_encounter(access, encounter, before.status, noticed=noticed)
    tell_inboxes(waited_on(undone) | waited_on(opened) if noticed else opened.gms, encounter.campaign_id)
    return encounter_view(opened)


def _rewound(document: Document, steps: QuerySet[Step]) -> Document:
    """Rewind the steps, a few at a time, as one that adds combatants can be large."""
    end = thread_time() + REWIND_SECONDS
    for changes in steps.values_list("changes", flat=True).iterator(chunk_size=5):
        if thread_time() > end:
            raise Conflict("That is too much to undo at once. Undo the later steps first.")
        document = with_values(document, ((tuple(path), old) for path, old, _ in changes))
    return document


def _undo_on_sheets(access: Access, steps: QuerySet[Step]) -> bool:
    versions = defaultdict(list)
    for made in steps.values_list("revisions", flat=True):
        for character_id, version in made.items():
            versions[character_id].append(version)
    for hero in lock_all(access.user, access.campaign.characters.filter(pk__in=versions)):
        revisions = hero.row.revisions.filter(version__in=versions[str(hero.row.pk)])
        _revert(hero, list(revisions.order_by("-version")))
        revisions.update(undone=True)
    return bool(versions)


def _revert(hero: OpenCharacter, revisions: list[Revision]) -> None:
    """Pools and statuses go back whatever has happened since. Gear that was bought or sold meanwhile is left alone."""
    state = hero.state
    for change in (change for revision in revisions for change in changes_of(revision)):
        is_gone = len(change.path) > 2 and value_at(state, change.path[:-1]) is None
        if not is_gone and (change.path[0] == "play" or value_at(state, change.path) == change.after):
            state = with_value(state, change.path, change.before)
    after = replace(hero, content=hero.parse(state))
    record = Record(Revision.Kind.UNDO, "The GM undid part of an encounter", -sum(each.money for each in revisions))
    store(after, record, list(differences(hero.state, after.state)))
