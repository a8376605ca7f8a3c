"""A forecast, in batches short enough never to stall a worker. Its tally travels with the client, signed."""

from dataclasses import asdict, dataclass, field
from functools import lru_cache
from hashlib import sha256
from time import sleep, thread_time
from typing import Annotated

from django.core import signing
from pydantic import Field
from pydantic_core import to_json

from campaigns.access import Access
from campaigns.encounters.opening import OpenEncounter
from campaigns.models import Encounter
from campaigns.shapes import Shown
from questhall.http.errors import Conflict
from rules.battle.battle import Battle
from rules.battle.forecast import FIGHTS, Forecast, Tally
from rules.fields import Amount, Model
from rules.validation import Malformed

# The first is short so that figures show at once. The rest are longer, as each has to open the encounter again.
FIRST_BATCH_SECONDS, BATCH_SECONDS = 0.04, 0.2
SALT = "questhall.forecast"


class Batch(Model):
    seed: Amount = 1
    after: Annotated[str, Field(max_length=4000)] = ""
    """The last reply's `next`."""


class Risk(Shown):
    combatant: str
    name: str
    side: str
    chance: float


class ForecastView(Shown):
    fights: int
    of: int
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
    """Equal whenever the same fight would be fought."""

    digest: str
    battle: Battle = field(compare=False)


def read_forecast(access: Access, encounter: Encounter, asked: Batch) -> ForecastView:
    """Simulate the encounter from where it stands, a batch of fights at a time.

    If the encounter has changed since the last batch, it starts again.
    """
    opened = OpenEncounter.of(access, encounter)
    if reason := no_forecast(opened):
        raise Conflict(reason)
    matchup = matchup_of(opened)
    forecast, tally = _prepared(matchup), _so_far(asked, matchup)
    stop = thread_time() + (BATCH_SECONDS if tally.fights else FIRST_BATCH_SECONDS)
    while tally.fights < FIGHTS:
        forecast.fight(asked.seed, tally)
        if thread_time() >= stop:
            break
        # Lets another request's thread run, which Python would otherwise keep waiting 5 ms each time it asks.
        sleep(0)
    (low, high), chance, units = tally.interval(), tally.won / tally.fights, opened.battle.state.units
    falls = [
        Risk(combatant=key, name=units[key].name, side=units[key].side, chance=count / tally.fights)
        for key, count in tally.falls.items()
    ]
    token = signing.dumps([matchup.digest, asked.seed, asdict(tally)], salt=SALT, compress=True)
    return ForecastView(
        fights=tally.fights,
        of=FIGHTS,
        chance=chance,
        margin=max(chance - low, high - chance),
        undecided=tally.undecided / tally.fights,
        rounds=tally.rounds / tally.fights,
        falls=sorted(falls, key=lambda risk: (risk.side != "party", -risk.chance, risk.name)),
        next=token if tally.fights < FIGHTS else None,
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


@lru_cache(maxsize=8)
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
