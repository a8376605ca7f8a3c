"""A forecast, in batches short enough never to stall a worker. Its tally travels with the client, signed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from hashlib import sha256
from itertools import zip_longest
from typing import Annotated, Any, TypeVar

from django.core import signing
from pydantic import Field
from pydantic_core import to_json

from campaigns.access import Access
from campaigns.encounters.opening import OpenEncounter
from campaigns.models import Encounter
from campaigns.shapes import View
from questhall.http.errors import Conflict
from questhall.http.heavy_work import heavy_work
from questhall.http.processes import in_processes, warm_up
from rules.battle.batches import Allowance, Matchup, forecast_batch
from rules.battle.forecast import Tally
from rules.checkpoints import TooMuchWork
from rules.collation import sort_key
from rules.fields import Amount, Model
from rules.validation import Malformed

# The first is short so that figures show at once. The rest are longer, as each has to open the encounter again.
FIRST_BATCH_SECONDS, BATCH_SECONDS = 0.1, 0.8
# No batch takes longer, even to finish one fight.
MOST_SECONDS = 5
PARTS = 2
"""A forecast is this many series of fights, which processes play side by side."""
TOO_LARGE = "This encounter has too many different attacks, dice or combatants to forecast. Try it with fewer."
MOST_SOURCES = 40
"""The tally keeps this many of the largest sources of damage, so that it fits in an address."""
SALT = "questhall.forecast"

T = TypeVar("T")


class Batch(Model):
    seed: Amount = 1
    after: Annotated[str, Field(max_length=8000)] = ""
    """The last reply's `next`."""


class Risk(View):
    combatant: str
    name: str
    side: str
    chance: float


class Ending(View):
    rounds: int
    won: float
    """The share of all fights that the party won after this many rounds."""
    lost: float


class DamageSource(View):
    combatant: str
    name: str
    side: str
    action: str
    damage: float
    """Dealt to the other side, on average in one fight."""


class ForecastView(View):
    fights: int
    of: int
    """How many it will play in all. For long fights it is fewer than usual, and an estimate until the last batch."""
    chance: float
    """That the party wins."""
    margin: float
    """The true chance is within this of it, 19 times in 20."""
    undecided: float
    rounds: float
    falls: list[Risk]
    endings: list[Ending]
    damage: list[DamageSource]
    """The largest first. Copies of an NPC count together, under the first of them."""
    next: str | None
    """Send it as `after` for more fights."""


@heavy_work()
def read_forecast(access: Access, encounter: Encounter, asked: Batch) -> ForecastView:
    """Simulate the encounter from where it stands, a batch of fights at a time.

    If the encounter has changed since the last batch, it starts again.
    """
    opened = OpenEncounter.of(access, encounter)
    if reason := no_forecast(opened):
        raise Conflict(reason)
    matchup, units = Matchup.of(digest_of(opened), opened.battle), opened.battle.state.units
    subject = [matchup.digest, asked.seed]
    so_far = unsigned(asked.after, subject)
    tally = Tally(**so_far.get("tally", {}))
    # Each part needs to know only how far it has got.
    before = [Tally(fights=fights, turns=turns) for fights, turns in so_far.get("parts", [(0, 0)] * PARTS)]
    calls = [(matchup, asked.seed * PARTS + place, part, PARTS) for place, part in enumerate(before)]
    parts = batch(forecast_batch, calls) if so_far else [*first_batch(forecast_batch, calls[0]), *before[1:]]
    tally = sum(parts, replace(tally, fights=0, turns=0))
    tally.damage = _largest_sources(opened, tally)
    is_complete = all(part.completes(PARTS) for part in parts)
    progress = {"tally": asdict(tally), "parts": [(part.fights, part.turns) for part in parts]}
    falls = [
        Risk(combatant=key, name=units[key].name, side=units[key].side, chance=count / tally.fights)
        for key, count in tally.falls.items()
    ]
    return ForecastView(
        fights=tally.fights,
        of=tally.fights if is_complete else tally.expected_fights,
        chance=tally.chance,
        margin=tally.margin,
        undecided=tally.undecided / tally.fights,
        rounds=tally.rounds / tally.fights,
        falls=sorted(falls, key=lambda risk: (risk.side != "party", -risk.chance, sort_key(risk.name))),
        endings=[
            Ending(rounds=rounds, won=won / tally.fights, lost=lost / tally.fights)
            for rounds, (won, lost) in enumerate(zip_longest(tally.won_after, tally.lost_after, fillvalue=0))
            if rounds
        ],
        damage=_sources(opened, tally),
        next=None if is_complete else signed(subject, progress),
    )


def no_tactic(opened: OpenEncounter) -> str:
    return "" if opened.battle.rules.has_forecast else f"{opened.access.game.name} has no rules for combat to simulate."


def no_forecast(opened: OpenEncounter) -> str:
    both = opened.battle.standing("party") and opened.battle.standing("foes")
    return no_tactic(opened) or ("" if both else "A forecast needs someone standing on each side.")


def digest_of(opened: OpenEncounter) -> str:
    """Sum up all that a forecast depends on."""
    battle, campaign = opened.battle, opened.access.campaign
    state = battle.state.model_dump(exclude={"units": {"__all__": {"presses"}}, "beaten": True})
    characters = [battle[key].character for key in sorted(battle.members)]
    blocks = [copy.block for _, copy in sorted(opened.npcs.items())]
    whole = to_json([campaign.house_rules, campaign.homebrew, state, characters, blocks])
    return sha256(whole).hexdigest()[:24]


def first_batch(function: Callable[..., T], arguments: Sequence[Any]) -> list[T]:
    """Do a short batch in this thread, and start the processes for the next."""
    with _refusing_too_much():
        done = function(*arguments, Allowance(FIRST_BATCH_SECONDS, MOST_SECONDS))
    warm_up()
    return [done]


def batch(function: Callable[..., T], calls: Sequence[Sequence[Any]]) -> list[T]:
    with _refusing_too_much():
        return in_processes(function, [(*arguments, Allowance(BATCH_SECONDS, MOST_SECONDS)) for arguments in calls])


@contextmanager
def _refusing_too_much() -> Iterator[None]:
    try:
        yield
    except TooMuchWork:
        raise Conflict(TOO_LARGE) from None


def signed(subject: list[Any], progress: Mapping[Any, Any]) -> str:
    return signing.dumps([subject, progress], salt=SALT, compress=True)


def unsigned(token: str, subject: list[Any]) -> dict[str, Any]:
    """Read the progress in a reply's `next`. There is none if it was made for another subject."""
    try:
        its_subject, *_, progress = signing.loads(token, salt=SALT) if token else (None, {})
    except signing.BadSignature:
        raise Malformed({"after": "That isn't the `next` of a forecast."}) from None
    return progress if its_subject == subject else {}


def _largest_sources(opened: OpenEncounter, tally: Tally) -> dict[str, dict[str, int]]:
    """Count the copies of an NPC on one side together, and drop the smallest sources past the limit."""
    units, totals = opened.battle.state.units, Counter[tuple[str, str]]()
    firsts: dict[object, str] = {}
    for key in sorted(units, key=lambda key: units[key].arrival):
        first = firsts.setdefault((opened.npcs[key].npc, units[key].side) if key in opened.npcs else key, key)
        totals.update({(first, action): damage for action, damage in tally.damage.get(key, {}).items()})
    largest: dict[str, dict[str, int]] = {}
    for (key, action), damage in totals.most_common(MOST_SOURCES):
        largest.setdefault(key, {})[action] = damage
    return largest


def _sources(opened: OpenEncounter, tally: Tally) -> list[DamageSource]:
    sources = []
    for key, by_action in tally.damage.items():
        unit, copy = opened.battle.state.units[key], opened.npcs.get(key)
        name = opened.bestiary[copy.npc].name if copy and copy.npc in opened.bestiary else unit.name
        sources += [
            DamageSource(combatant=key, name=name, side=unit.side, action=action, damage=damage / tally.fights)
            for action, damage in by_action.items()
        ]
    return sorted(sources, key=lambda source: (-source.damage, sort_key(source.name), source.action))
