"""A forecast, in batches short enough never to stall a worker. Its tally travels with the client, signed."""

from dataclasses import asdict, dataclass, field
from functools import lru_cache
from hashlib import sha256
from time import thread_time
from typing import Annotated

from django.core import signing
from pydantic import Field
from pydantic_core import to_json

from campaigns.access import Access
from campaigns.encounters.opening import OpenEncounter
from campaigns.models import Encounter
from campaigns.shapes import View
from questhall.http.errors import Conflict
from questhall.http.heavy_work import heavy_work
from questhall.http.time_limits import time_limit
from rules.battle.battle import Battle
from rules.battle.forecast import FIGHTS, Forecast, Tally
from rules.checkpoints import TooMuchWork
from rules.collation import sort_key
from rules.fields import Amount, Model
from rules.validation import Malformed

# The first is short so that figures show at once. The rest are longer, as each has to open the encounter again.
FIRST_BATCH_SECONDS, BATCH_SECONDS = 0.04, 0.2
# No batch takes longer, even to finish one fight.
MOST_SECONDS = 2
TOO_LARGE = "This encounter has too many different attacks, dice or combatants to forecast. Try it with fewer."
SALT = "questhall.forecast"


class Batch(Model):
    seed: Amount = 1
    after: Annotated[str, Field(max_length=4000)] = ""
    """The last reply's `next`."""


class Risk(View):
    combatant: str
    name: str
    side: str
    chance: float


class ForecastView(View):
    fights: int
    of: int
    """Fewer than usual if the fights are very long."""
    chance: float
    """That the party wins."""
    margin: float
    """The true chance is within this of it, 19 times in 20."""
    undecided: float
    rounds: float
    falls: list[Risk]
    next: str | None
    """Send it as `after` for more fights."""


@dataclass(frozen=True)
class Matchup:
    """All that a forecast depends on. Two are equal when the same fight would be fought."""

    digest: str
    battle: Battle = field(compare=False)


@heavy_work()
def read_forecast(access: Access, encounter: Encounter, asked: Batch) -> ForecastView:
    """Simulate the encounter from where it stands, a batch of fights at a time.

    If the encounter has changed since the last batch, it starts again.
    """
    opened = OpenEncounter.of(access, encounter)
    if reason := no_forecast(opened):
        raise Conflict(reason)
    matchup = matchup_of(opened)
    tally = _so_far(asked, matchup)
    _fight_a_batch(matchup, asked.seed, tally)
    (low, high), chance, units = tally.interval(), tally.won / tally.fights, opened.battle.state.units
    falls = [
        Risk(combatant=key, name=units[key].name, side=units[key].side, chance=count / tally.fights)
        for key, count in tally.falls.items()
    ]
    token = signing.dumps([matchup.digest, asked.seed, asdict(tally)], salt=SALT, compress=True)
    return ForecastView(
        fights=tally.fights,
        of=tally.fights if tally.is_complete else FIGHTS,
        chance=chance,
        margin=max(chance - low, high - chance),
        undecided=tally.undecided / tally.fights,
        rounds=tally.rounds / tally.fights,
        falls=sorted(falls, key=lambda risk: (risk.side != "party", -risk.chance, sort_key(risk.name))),
        next=None if tally.is_complete else token,
    )


def no_forecast(opened: OpenEncounter) -> str:
    if not opened.battle.rules.has_forecast:
        return f"{opened.access.game.name} has no rules for combat to simulate."
    both = opened.battle.standing("party") and opened.battle.standing("foes")
    return "" if both else "A forecast needs someone standing on each side."


def matchup_of(opened: OpenEncounter) -> Matchup:
    battle, campaign = opened.battle, opened.access.campaign
    units = [(key, unit.side, unit.position, battle[key].character) for key, unit in sorted(battle.state.units.items())]
    blocks = [copy.block for _, copy in sorted(opened.npcs.items())]
    return Matchup(sha256(to_json([campaign.house_rules, campaign.homebrew, units, blocks])).hexdigest()[:24], battle)


def _fight_a_batch(matchup: Matchup, seed: int, tally: Tally) -> None:
    fought = tally.fights
    try:
        with time_limit(MOST_SECONDS):
            forecast = _prepared(matchup)
            stop = thread_time() + (BATCH_SECONDS if fought else FIRST_BATCH_SECONDS)
            while not tally.is_complete:
                forecast.fight(seed, tally)
                if thread_time() >= stop:
                    break
    except TooMuchWork:
        if tally.fights == fought:
            raise Conflict(TOO_LARGE) from None


@lru_cache(maxsize=4)
def _prepared(matchup: Matchup) -> Forecast:
    """Working out every pair's odds takes longer than a batch, so later batches reuse it where they can."""
    return Forecast(matchup.battle)


def _so_far(asked: Batch, matchup: Matchup) -> Tally:
    if not asked.after:
        return Tally()
    try:
        digest, seed, tally = signing.loads(asked.after, salt=SALT)
    except signing.BadSignature:
        raise Malformed({"after": "That isn't the `next` of a forecast."}) from None
    return Tally(**tally) if (digest, seed) == (matchup.digest, asked.seed) else Tally()
