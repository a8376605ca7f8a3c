"""Storing what was done to an encounter as one step, and telling those who can see the difference."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.db.models import UUIDField
from django.utils import timezone

from campaigns.access import Access
from campaigns.encounters.deadlines import awaited, has_stopped, schedule
from campaigns.encounters.fog import settle_fog
from campaigns.encounters.opening import MAX_ENCOUNTER_KB, OpenEncounter
from campaigns.encounters.reading import in_sight
from campaigns.encounters.reports import in_words, logged
from campaigns.expeditions import encounters_by_combatant, require_free, running_encounters
from campaigns.models import Encounter, Step
from campaigns.saving import save, save_campaign
from campaigns.webhooks import causes
from questhall.databases.compiled_queries import CompiledQuery, Parameter
from questhall.http.errors import AgainstRules, Conflict
from questhall.live.publishing import publish, tell_inboxes
from rules.character import Character
from rules.documents import Document, differences, with_values
from rules.play.playbook import NotNow
from sheets.characters.legality import refuse_unless_affordable
from sheets.characters.storing import Record, check_size, store
from sheets.models import MAX_SUMMARY, LoggedRoll, Revision

FIRST_VERSION_SHOWN = 1000
"""A start rounds the version up to a multiple of this, so that it doesn't count the GM's preparations."""
_STEPS = Step.objects.filter(encounter=Parameter("encounter", UUIDField()))
_LAST_STEP = CompiledQuery(lambda: _STEPS.order_by("-number").values_list("number", flat=True)[:1])


@contextmanager
def stepping(access: Access, row: Encounter, *, unattended: bool = False) -> Iterator[OpenEncounter]:
    """Store whatever is done to the encounter inside the block as one step."""
    if row.status == Encounter.Status.ENDED:
        raise Conflict("The encounter has ended. Undo that to go on.")
    opened, before = OpenEncounter.of(access, row, lock=True), tracked(row)
    seen_before, awaited_before, was_up = in_sight(opened), awaited(opened.battle.state), waited_on(opened)
    asked_before = [each.number for each in opened.battle.state.judgements]
    heroes_before = set(opened.heroes) if row.status == Encounter.Status.RUNNING else set()
    try:
        yield opened
        settle_fog(opened)
    except NotNow as reason:
        raise AgainstRules(str(reason), problems=[]) from None
    battle = opened.battle
    if row.status == Encounter.Status.RUNNING and opened.heroes.keys() - heroes_before:
        require_free(encounters_by_combatant(access.campaign), opened.heroes.values(), but=row)
    for key, summoned in battle.state.summoned.items():
        summoned.character = battle[key].character.document()
    row.state = battle.state.model_dump(mode="json", exclude_none=True)
    row.npcs = {
        key: copy.model_dump(mode="json") | {"character": battle[key].character.document()}
        for key, copy in opened.npcs.items()
        if key in battle.members
    }
    check_size(row.npcs, "An encounter's NPCs", MAX_ENCOUNTER_KB)
    if not opened.summary and battle.log:
        opened.summary = in_words(opened, battle.log[-1])
    revisions = _store_heroes(opened)
    rolls = [logged(opened, each) for each in battle.log]
    changes = list(differences(before, tracked(row)))
    if changes or revisions or rolls:
        number = max(_LAST_STEP.all(encounter=row.pk), default=0) + 1
        summary = opened.summary[:MAX_SUMMARY]
        step = Step.objects.create(encounter=row, number=number, summary=summary, changes=changes, revisions=revisions)
        links = [Step.rolls.through(step=step, loggedroll=roll) for roll in LoggedRoll.objects.bulk_create(rolls)]
        Step.rolls.through.objects.bulk_create(links)
        noticed = bool(revisions) or any(not roll.gm_only for roll in rolls) or in_sight(opened) != seen_before
        row.unattended = row.unattended + 1 if unattended else 0
        moved_on = awaited(battle.state) != awaited_before
        row.waiting_since = timezone.now() if moved_on else row.waiting_since
        schedule(opened, restart_clock=moved_on)
        causes.encounter_stepped(row, before, rolls)
        save_encounter(access, row, before["status"], noticed=noticed)
        if heroes_before and heroes_before != battle.members.keys() & opened.heroes.keys():
            # Their sheets are locked or unlocked by it.
            save_campaign(access.campaign)
        now_up, asked = waited_on(opened), [each.number for each in battle.state.judgements]
        if now_up != was_up or moved_on or asked != asked_before:
            tell_inboxes(was_up | now_up, row.campaign_id)


def waited_on(opened: OpenEncounter) -> set[UUID]:
    """Find the users whom the fight waits for."""
    state = opened.battle.state
    units = state.declared.waiting if state.declared else [state.turn] if state.turn else []
    players = [opened.player_of(unit) for unit in units]
    needs_gm = state.judgements or None in players or has_stopped(opened.row)
    return {each for each in players if each} | set(opened.gms if needs_gm else ())


def tracked(row: Encounter) -> Document:
    """Gather all that a step can change on the encounter itself."""
    return {"status": row.status, "state": row.state, "npcs": row.npcs, "award": row.award_id and str(row.award_id)}


def save_encounter(access: Access, row: Encounter, status_before: str, *, noticed: bool) -> None:
    """Players get no event and no new version for a step that changed nothing that they can see."""
    was_secret = status_before == Encounter.Status.PREPARING
    if was_secret and not row.is_secret:
        row.version += -(row.version + 1) % FIRST_VERSION_SHOWN
        row.save(update_fields=["version"])
    if noticed or row.is_secret:
        save(row, was_secret=was_secret)
    else:
        row.save()
        publish("encounter", row.pk, row.version, row.campaign_id, secret=True)
    if status_before != row.status:
        access.campaign.in_encounter = running_encounters(access.campaign).exists()
        save_campaign(access.campaign)


def _is_same(before: Character, after: Character) -> bool:
    """Tell quickly of most who took no part in a step that they haven't changed."""
    return all(value is getattr(after, name) for name, value in before)


def _store_heroes(opened: OpenEncounter) -> dict[str, int]:
    versions = {}
    for key, hero in opened.heroes.items():
        member = opened.battle.members.get(key)
        now = member.fighter.character if member else hero.seen
        changes = [] if _is_same(hero.seen, now) else list(differences(hero.seen.document(), now.document()))
        if member and (changes or member.money):
            if opened.row.is_secret:
                require_free(encounters_by_combatant(opened.access.campaign), [hero], but=opened.row)
            refuse_unless_affordable(hero, -member.money)
            after = replace(
                hero, content=hero.parse(with_values(hero.state, ((each.path, each.after) for each in changes)))
            )
            # Anyone at the table reads a sheet's history, so it mustn't name a hidden combatant or a secret encounter.
            record = Record(
                Revision.Kind.BATTLE, "In an encounter" if opened.row.is_secret else opened.row.name, member.money
            )
            versions[key] = store(after, record, changes).row.version
    return versions
