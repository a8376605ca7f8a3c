"""Balancing an encounter: finding the number of one foe that gives the party a chosen chance, and setting it."""

from functools import cache
from typing import Annotated
from uuid import UUID

from pydantic import Field

from campaigns.access import Access
from campaigns.encounters.building import add_npcs, npc_to_add
from campaigns.encounters.forecasts import Batch, batch, matchup_of, no_tactic, signed, unsigned
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import EncounterView, encounter_view
from campaigns.encounters.stepping import stepping
from campaigns.models import Encounter, Npc
from campaigns.shapes import View
from questhall.http.errors import Conflict
from questhall.http.heavy_work import heavy_work
from rules.battle.balancing import closest, next_count
from rules.battle.battle import MOST_COMBATANTS
from rules.battle.forecast import Forecast, Tally
from rules.fields import Model
from rules.validation import Malformed
from rules.wording import times
from sheets.characters.shapes import Id


class BalanceBatch(Batch):
    npc: Id | None = None
    """The foe, from the bestiary. By default, the first that was added. The other combatants stay as they are."""
    chance: Annotated[int, Field(ge=1, le=99)] = 75
    """The party's wanted chance of winning, in percent."""


class Trial(View):
    count: int
    fights: int
    chance: float
    margin: float


class BalanceView(View):
    npc: Id
    name: str
    present: int
    """The encounter has this many now."""
    best: Trial
    """The count that comes closest so far."""
    trials: list[Trial]
    next: str | None
    """Send it as `after` to go on with the search."""


class FoeCount(Model):
    npc: Id
    count: Annotated[int, Field(ge=0, le=MOST_COMBATANTS)]


@heavy_work()
def read_balance(access: Access, encounter: Encounter, asked: BalanceBatch) -> BalanceView:
    """Search for the number of a foe that comes closest to a chance of winning, a batch of fights at a time."""
    opened = OpenEncounter.of(access, encounter)
    if reason := no_balance(opened):
        raise Conflict(reason)
    npc, wanted = _npc(access, asked.npc or first_foe(opened)), asked.chance / 100
    copies = _copies(opened, npc)
    others = [key for key in opened.battle.members if key not in copies]
    counts = range(0 if set(opened.battle.standing("foes")) - set(copies) else 1, MOST_COMBATANTS - len(others) + 1)
    if not counts:
        raise Conflict(f"An encounter can have {MOST_COMBATANTS} combatants at most.")
    copy, character = npc_to_add(opened, npc)
    search = [matchup_of(opened).digest, str(npc.pk), npc.version, asked.chance, asked.seed]
    tallies = {int(count): Tally(**tally) for count, tally in unsigned(asked.after, search).items()}
    first = max(len(copies), 1) if len(counts) > 1 else counts.start

    @cache
    def forecast_with(count: int) -> Forecast:
        battle = opened.battle.copy(opened.battle.source)
        for key in copies[count:]:
            battle.remove(key)
        for place in range(len(copies), count):
            battle.add(f"more-{place}", "foes", character, opened.rules_of(copy), temperament=opened.temperament(copy))
        return Forecast(battle)

    def fight_once() -> bool:
        count = next_count(tallies, wanted, first, counts)
        if count is not None:
            tally = tallies.get(count, Tally())
            forecast_with(count).fight(asked.seed, tally)
            tallies[count] = tally
        return count is not None

    batch(fight_once, is_first=not tallies)
    trials = {
        count: Trial(count=count, fights=tally.fights, chance=tally.chance, margin=tally.margin)
        for count, tally in sorted(tallies.items())
    }
    kept = {count: {"fights": each.fights, "won": each.won, "turns": each.turns} for count, each in tallies.items()}
    return BalanceView(
        npc=npc.pk,
        name=str(npc),
        present=len(copies),
        best=trials[closest(tallies, wanted)],
        trials=list(trials.values()),
        next=None if next_count(tallies, wanted, first, counts) is None else signed(search, kept),
    )


def set_foe_count(access: Access, encounter: Encounter, asked: FoeCount) -> EncounterView:
    """Add or remove copies of an NPC, so that the foes have this many of it."""
    with stepping(access, encounter) as opened:
        _require_preparing(opened)
        npc = _npc(access, asked.npc)
        copies = _copies(opened, npc)
        for key in copies[asked.count :]:
            opened.battle.remove(key)
        if asked.count > len(copies):
            add_npcs(opened, npc, str(asked.count - len(copies)), "foes")
        opened.summary = f"Balanced it with {times(str(npc), asked.count) if asked.count else f'no {npc}'}"
    return encounter_view(opened)


def no_balance(opened: OpenEncounter) -> str:
    if opened.row.status != Encounter.Status.PREPARING:
        return "An encounter is balanced before it starts."
    return no_tactic(opened) or ("" if opened.battle.standing("party") else "Add someone to the party's side first.")


def first_foe(opened: OpenEncounter) -> UUID | None:
    units = opened.battle.state.units
    foes = [(units[key].arrival, copy.npc) for key, copy in opened.npcs.items() if units[key].side == "foes"]
    return min(foes)[1] if foes else None


def _require_preparing(opened: OpenEncounter) -> None:
    if opened.row.status != Encounter.Status.PREPARING:
        raise Conflict(no_balance(opened))


def _npc(access: Access, npc_id: UUID | None) -> Npc:
    if npc := access.campaign.npcs.select_related("character").filter(pk__in=[npc_id]).first():
        return npc
    raise Malformed({"npc": "The bestiary has no such NPC." if npc_id else "Choose a foe from the bestiary."})


def _copies(opened: OpenEncounter, npc: Npc) -> list[str]:
    units = opened.battle.state.units
    copies = [key for key, copy in opened.npcs.items() if copy.npc == npc.pk and units[key].side == "foes"]
    return sorted(copies, key=lambda key: units[key].arrival)
