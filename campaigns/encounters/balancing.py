"""Balancing an encounter: finding the number of one foe that gives the party a chosen chance, and setting it."""

from typing import Annotated
from uuid import UUID

from pydantic import Field

from campaigns.access import Access
from campaigns.encounters.building import add_npcs, npc_to_add
from campaigns.encounters.forecasts import Batch, batch, digest_of, first_batch, no_tactic, signed, unsigned
from campaigns.encounters.opening import OpenEncounter
from campaigns.encounters.reading import encounter_view
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.stepping import stepping
from campaigns.models import Encounter, Npc
from campaigns.shapes import View
from questhall.http.errors import Conflict
from questhall.http.heavy_work import heavy_work
from rules.battle.balancing import Search
from rules.battle.batches import Matchup, search_batch
from rules.battle.battle import MOST_COMBATANTS
from rules.battle.forecast import Tally
from rules.fields import Model
from rules.validation import Malformed
from rules.wording import times
from sheets.characters.shapes import Id

SPARE = "spare"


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
    subject = [digest_of(opened), str(npc.pk), npc.version, asked.chance, asked.seed]
    tallies = {int(count): Tally(**tally) for count, tally in unsigned(asked.after, subject).items()}
    search = Search(wanted, counts, min(max(len(copies), 1), counts[-1]), tallies)
    # One more is added as the bestiary has it, for any further copies to be made from. It is never stored.
    opened.add_npc(SPARE, *npc_to_add(opened, npc), "foes", hidden=False)
    arguments = Matchup.of(str(subject[:3]), opened.battle), asked.seed, search, [*copies, SPARE]
    (search,) = batch(search_batch, [arguments]) if tallies else first_batch(search_batch, arguments)
    tallies = search.tallies
    trials = {
        count: Trial(count=count, fights=tally.fights, chance=tally.chance, margin=tally.margin)
        for count, tally in sorted(tallies.items())
    }
    kept = {count: {"fights": each.fights, "won": each.won, "turns": each.turns} for count, each in tallies.items()}
    return BalanceView(
        npc=npc.pk,
        name=str(npc),
        present=len(copies),
        best=trials[search.closest()],
        trials=list(trials.values()),
        next=None if search.next_count() is None else signed(subject, kept),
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
