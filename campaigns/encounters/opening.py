"""An encounter as a `Battle`, and storing what was done to it as one step."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from uuid import UUID

from django.conf import settings
from django.db.models import Max
from pydantic import BaseModel

from campaigns.access import Access
from campaigns.models import Encounter, Step
from campaigns.saving import save, save_campaign
from questhall.http.errors import AgainstRules, Conflict, Forbidden, NotFound
from questhall.live.publishing import publish
from rules.battle.battle import Battle, Happening
from rules.battle.state import BattleState
from rules.documents import Document, differences, with_values
from rules.play.playbook import NotNow
from rules.ruleset import AnyRuleset
from rules.validation import parse
from rules.wording import listed
from sheets.legality import refuse_unless_affordable
from sheets.loading import OpenCharacter
from sheets.models import MAX_SUMMARY, LoggedRoll, Revision
from sheets.storing import Record, check_size, store
from sheets.tables import lock_all, open_all, party_at

MAX_ENCOUNTER_KB = 2048


class NpcCopy(BaseModel):
    """An encounter's own copy, so that the bestiary can change meanwhile."""

    npc: UUID
    kind: str
    block: Document
    character: Document

    def rules(self, access: Access) -> AnyRuleset:
        model = access.game.stat_blocks.get(self.kind)
        rules: AnyRuleset = parse(model, self.block).own_rules(access.ruleset) if model else access.ruleset
        return rules


@dataclass
class OpenEncounter:
    """A character's unit has the character's id."""

    access: Access
    row: Encounter
    battle: Battle
    npcs: dict[str, NpcCopy]
    heroes: dict[str, OpenCharacter]
    summary: str = ""

    @classmethod
    def of(cls, access: Access, row: Encounter, *, lock: bool = False) -> "OpenEncounter":
        game, state = access.game, BattleState.model_validate(row.state)
        battle = Battle(game, game.battle_rules(access.playbook), settings.ROLL_DIE, state)
        npcs = {key: NpcCopy.model_validate(copy) for key, copy in row.npcs.items()}
        rows = party_at(access.campaign.pk).filter(pk__in=state.units.keys() - npcs.keys())
        opened = lock_all(access.user, rows) if lock else open_all(access.user, access.role, rows)
        heroes = {str(each.row.pk): each for each in opened}
        for key, unit in state.units.items():
            if key in npcs:
                battle.load(key, game.parse(npcs[key].character), npcs[key].rules(access))
            elif key in heroes:
                unit.name = heroes[key].row.name
                battle.load(key, heroes[key].seen, access.ruleset)
            else:
                # It has left the campaign, and stays in the order as one of the fallen.
                battle.load(key, game.parse({"name": unit.name, "play": {access.playbook.health: 0}}), access.ruleset)
        return cls(access, row, battle, npcs, heroes)

    @cached_property
    def revealed(self) -> set[UUID]:
        return set(self.access.campaign.npcs.filter(revealed=True).values_list("pk", flat=True))

    def name(self, unit: str) -> str:
        return self.battle.state.units[unit].name

    def sees(self, unit: str) -> bool:
        units = self.battle.state.units
        return unit in units and (self.access.is_gm or not units[unit].hidden)

    def is_public(self, unit: str) -> bool:
        """Whether players may know its numbers."""
        return unit not in self.npcs or self.npcs[unit].npc in self.revealed

    def knows(self, unit: str) -> bool:
        return self.access.is_gm or self.is_public(unit)

    def owns(self, unit: str) -> bool:
        return unit in self.heroes and self.heroes[unit].row.owner_id == self.access.user.pk

    def find(self, unit: str) -> str:
        if not self.sees(unit):
            raise NotFound("There is no such combatant.")
        return unit

    def require_control(self, unit: str) -> None:
        if not self.owns(self.find(unit)) and not self.access.is_gm:
            raise Forbidden(f"Only its player or a GM plays {self.name(unit)}.")

    def require_turn(self, unit: str) -> None:
        """A GM can act for anyone at any time."""
        self.require_control(unit)
        self.require_running()
        if self.battle.state.turn != unit and not self.access.is_gm:
            raise Conflict(f"It isn't {self.name(unit)}'s turn.")

    def require_running(self) -> None:
        if self.row.status != Encounter.Status.RUNNING:
            raise Conflict("The encounter hasn't started." if self.row.is_secret else "The encounter has ended.")


@contextmanager
def stepping(access: Access, row: Encounter) -> Iterator[OpenEncounter]:
    """Whatever is done inside is stored as one step."""
    if row.status == Encounter.Status.ENDED:
        raise Conflict("The encounter has ended. Undo that to go on.")
    opened, before = OpenEncounter.of(access, row, lock=True), tracked(row)
    try:
        yield opened
    except NotNow as reason:
        raise AgainstRules(str(reason), problems=[]) from None
    battle = opened.battle
    row.state = battle.state.model_dump(mode="json", exclude_none=True)
    row.npcs = {
        key: copy.model_dump(mode="json") | {"character": battle[key].character.document()}
        for key, copy in opened.npcs.items()
        if key in battle.members
    }
    check_size(row.npcs, "An encounter's NPCs", MAX_ENCOUNTER_KB)
    if not opened.summary and battle.log:
        opened.summary = _in_words(opened, battle.log[-1])
    revisions = _store_heroes(opened)
    rolls = [_logged(opened, each) for each in battle.log if each.unit in battle.members]
    changes = list(differences(before, tracked(row)))
    if changes or revisions or rolls:
        number = (row.steps.aggregate(last=Max("number"))["last"] or 0) + 1
        summary = opened.summary[:MAX_SUMMARY]
        step = Step.objects.create(encounter=row, number=number, summary=summary, changes=changes, revisions=revisions)
        step.rolls.set(LoggedRoll.objects.bulk_create(rolls))
        save_encounter(access, row, before, noticed=bool(revisions) or any(not roll.gm_only for roll in rolls))


def tracked(row: Encounter) -> Document:
    """All that a step can change on the encounter itself."""
    return {"status": row.status, "state": row.state, "npcs": row.npcs, "award": row.award_id and str(row.award_id)}


def save_encounter(access: Access, row: Encounter, before: Document, *, noticed: bool) -> None:
    """Players get no event and no new version for a step that touched only hidden combatants."""
    was_secret = before["status"] == Encounter.Status.PREPARING
    if noticed or _public(before) != _public(tracked(row)):
        save(row, was_secret=was_secret)
    else:
        row.save()
        publish("encounter", row.pk, row.version, row.campaign_id, secret=True)
    if before["status"] != row.status:
        access.campaign.in_encounter = row.status == Encounter.Status.RUNNING
        save_campaign(access.campaign)


def _public(encounter: Document) -> Document:
    hidden = [key for key, unit in encounter["state"].get("units", {}).items() if unit["hidden"]]
    return with_values(encounter, ((path, None) for key in hidden for path in (("state", "units", key), ("npcs", key))))


def _store_heroes(opened: OpenEncounter) -> dict[str, int]:
    versions = {}
    for key, hero in opened.heroes.items():
        member = opened.battle.members.get(key)
        changes = list(differences(hero.seen.document(), member.fighter.character.document())) if member else []
        if member and (changes or member.money):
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


def _in_words(opened: OpenEncounter, happening: Happening) -> str:
    report = happening.report
    return f"{opened.name(happening.unit)}: {_title(opened, happening)}" + (
        f". {report.result}" if report.result else ""
    )


def _title(opened: OpenEncounter, happening: Happening) -> str:
    targets = [opened.name(target) for target in happening.targets if target != happening.unit]
    return happening.report.title + (f" at {listed(targets)}" if targets else "")


def _logged(opened: OpenEncounter, happening: Happening) -> LoggedRoll:
    units, access = opened.battle.state.units, opened.access
    report = replace(happening.report, title=_title(opened, happening))
    if not opened.is_public(happening.unit):
        report.changes = []
    secret = opened.row.is_secret or any(units[each].hidden for each in (happening.unit, *happening.targets))
    secret = secret or (report.title == "Initiative" and not opened.is_public(happening.unit))
    hero = None if secret else opened.heroes.get(happening.unit)
    return LoggedRoll(
        table_id=access.campaign.pk,
        character=hero.row if hero else None,
        # Its author would see it, and that may be the player whose turn ended.
        author=None if secret else access.user,
        name=opened.name(happening.unit),
        gm_only=secret,
        report=asdict(report),
    )
