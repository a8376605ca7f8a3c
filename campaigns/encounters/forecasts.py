"""A forecast, in batches short enough never to stall a worker. Its tally travels with the client, signed."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from hashlib import sha256
from itertools import zip_longest
from time import thread_time
from typing import Annotated, Any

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
from rules.battle.forecast import Forecast, Tally
from rules.checkpoints import TooMuchWork
from rules.collation import sort_key
from rules.fields import Amount, Model
from rules.validation import Malformed

# The first is short so that figures show at once. The rest are longer, as each has to open the encounter again.
FIRST_BATCH_SECONDS, BATCH_SECONDS = 0.1, 0.4
# No batch takes longer, even to finish one fight.
MOST_SECONDS = 5
TOO_LARGE = "This encounter has too many different attacks, dice or combatants to forecast. Try it with fewer."
MOST_SOURCES = 40
"""The tally keeps this many of the largest sources of damage, so that it fits in an address."""
SALT = "questhall.forecast"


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
    tally, units = Tally(**unsigned(asked.after, [matchup.digest, asked.seed])), opened.battle.state.units

    def fight_once() -> bool:
        _prepared(matchup).fight(asked.seed, tally)
        return not tally.is_complete

    batch(fight_once, is_first=not tally.fights)
    tally.damage = _largest_sources(opened, tally)
    falls = [
        Risk(combatant=key, name=units[key].name, side=units[key].side, chance=count / tally.fights)
        for key, count in tally.falls.items()
    ]
    return ForecastView(
        fights=tally.fights,
        of=tally.expected_fights,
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
        next=None if tally.is_complete else signed([matchup.digest, asked.seed], asdict(tally)),
    )


def no_tactic(opened: OpenEncounter) -> str:
    return "" if opened.battle.rules.has_forecast else f"{opened.access.game.name} has no rules for combat to simulate."


def no_forecast(opened: OpenEncounter) -> str:
    both = opened.battle.standing("party") and opened.battle.standing("foes")
    return no_tactic(opened) or ("" if both else "A forecast needs someone standing on each side.")


def matchup_of(opened: OpenEncounter) -> Matchup:
    battle, campaign = opened.battle, opened.access.campaign
    state = battle.state.model_dump(exclude={"units": {"__all__": {"presses"}}, "beaten": True})
    characters = [battle[key].character for key in sorted(battle.members)]
    blocks = [copy.block for _, copy in sorted(opened.npcs.items())]
    whole = to_json([campaign.house_rules, campaign.homebrew, state, characters, blocks])
    return Matchup(sha256(whole).hexdigest()[:24], battle)


def batch(fight_once: Callable[[], bool], *, is_first: bool) -> None:
    """Fight until the batch's time is up, or `fight_once` says that no more are wanted."""
    fought = False
    try:
        with time_limit(MOST_SECONDS):
            stop = thread_time() + (FIRST_BATCH_SECONDS if is_first else BATCH_SECONDS)
            while fight_once() and thread_time() < stop:
                fought = True
    except TooMuchWork:
        if not fought:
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


@lru_cache(maxsize=2)
def _prepared(matchup: Matchup) -> Forecast:
    """Later batches reuse the sheets and the tactics that earlier ones worked out, where they can."""
    return Forecast(matchup.battle)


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
