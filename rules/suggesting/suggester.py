"""The search that finishes a character. A game lists what could be bought, and the rules judge each choice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, log
from random import Random
from typing import Any, Generic, Literal

from rules.character import CharacterT
from rules.checkpoints import checkpoint
from rules.documents import Document, merge
from rules.game import AnyGame
from rules.homebrew import mentioned
from rules.play.actors import Combatant
from rules.roles import CharacterRole
from rules.ruleset import RulesetT
from rules.sheet import Sheet
from rules.suggesting.sparring import Measure, Sparring, foes_for
from rules.validation import Malformed
from rules.wording import listed

Leave = Literal["points", "draft", "npc"]
"""What a suggestion may choose. With "points", nothing that is earned. A "draft" also gets what a player picks at
creation, such as an origin and bought gear. An "npc" also gets what dice or a GM would grant, such as health rolls."""

TASTE = 0.15
"""A seed makes each choice seem up to this much better or worse, so that close calls go differently."""
NO_GAIN = 1e-9


@dataclass(frozen=True)
class Candidate:
    """Something that could be chosen."""

    path: str
    """Where it goes, as in `build.stats.strength`. Choices at one path share one reason."""
    name: str
    """What the character would then have, as in "Strength 24"."""
    patch: Document
    why: str = ""
    """A sentence for a newcomer on what it does. The measured gain is added to it."""
    cost: float = 1
    """Its cost in the points that are being spent, for comparing with the others."""
    price: int = 0


@dataclass
class Reason:
    path: str
    pick: str
    reason: str


@dataclass(eq=False)
class Trial(Generic[CharacterT]):
    """A character as it would be. Its measures are worked out when first asked for."""

    document: Document
    character: CharacterT
    sheet: Sheet
    measured: Mapping[str, float] | None = None

    @cached_property
    def fighter(self) -> Combatant[CharacterT]:
        return Combatant("actor", self.character, self.sheet)


@dataclass
class _Taken:
    candidate: Candidate
    gains: dict[str, float] = field(default_factory=dict)


class Suggester(ABC, Generic[CharacterT, RulesetT]):
    """A game's subclass spends each budget in `finish`. Given the same seed it must choose the same, so it never reads
    the clock, walks a set or calls `new_id`."""

    foe_strengths: tuple[str, ...] = ("standard",)
    """The character is measured against the ready-made foes of these strengths."""

    def __init__(
        self,
        game: AnyGame,
        ruleset: RulesetT,
        character: CharacterT,
        role: CharacterRole,
        *,
        seed: int = 0,
        money: int = 0,
        leave: Leave = "draft",
        is_ready: bool = False,
    ) -> None:
        self.game, self.ruleset, self.role, self.seed, self.leave = game, ruleset, role, seed, leave
        self.is_ready = is_ready
        """A ready sheet will gain `Game.records` of the change, which can lower what it may spend."""
        self.money = 0 if leave == "points" else money
        self.random = Random(f"{role.key}:{seed}")
        # Wounds and statuses pass, so they mustn't sway the choices.
        document: Document = character.document() | {"play": {}}
        rested = game.parse(document)
        self.given = self.now = Trial[CharacterT](document, rested, game.evaluate(rested, ruleset))
        self._barred = ruleset.retired - mentioned(document) if ruleset.retired else frozenset()
        self._taken: dict[str, _Taken] = {}

    @abstractmethod
    def finish(self) -> None:
        """Spend what is left, by calls to `spend`, `choose` and `take`. A number may rise; nothing given may go."""

    @abstractmethod
    def uses(self) -> Iterable[Candidate]:
        """List ways to use the points that are left, each complete in itself, of which the best three are shown."""

    @cached_property
    def sparring(self) -> Sparring:
        exp = self.given.document["build"]["exp"]
        return Sparring(self.game, self.ruleset, foes_for(self.game, self.ruleset, exp, self.foe_strengths))

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        """Name everything that `measure` gives. Extend both for a measure of the game's own."""
        return self.sparring.measures

    def measure(self, trial: Trial[CharacterT]) -> Mapping[str, float]:
        sparring, fighter = self.sparring, trial.fighter
        return sparring.offence(fighter) | sparring.defence(fighter) | sparring.support(fighter)

    def measured(self, trial: Trial[CharacterT]) -> Mapping[str, float]:
        if trial.measured is None:
            trial.measured = self.measure(trial)
        return trial.measured

    def score(self, measured: Mapping[str, float]) -> float:
        """Add up logarithms, as worth is a product: twice the damage is as good as lasting twice as long."""
        weights = self.role.weights
        return sum(weights[key] * log(max(measured.get(key, 0), 0) + self.measures[key].slight) for key in weights)

    def trial(self, patch: Document, base: Trial[CharacterT] | None = None) -> Trial[CharacterT] | None:
        """Try a patch on the character as it now is. Gives None if it breaks a rule, or takes retired homebrew."""
        checkpoint()
        base = base or self.now
        if self._barred and self._barred & mentioned(patch):
            return None
        document = merge(base.document, patch)
        try:
            character = self.game.parse(document)
        except Malformed:
            return None
        sheet = self.game.evaluate(character, self.ruleset)
        return None if sheet.worse_than(base.sheet) else Trial(document, character, sheet)

    def taste(self, subject: str) -> float:
        """Give this seed's liking for something, as a factor near 1."""
        return 1 + TASTE * Random(f"{self.role.key}:{self.seed}:{subject}").uniform(-1, 1)

    def gain(self, candidate: Candidate) -> tuple[float, Trial[CharacterT] | None]:
        """Work out how much a candidate would add to the score. One that can't be had gives no trial."""
        trial = self.trial(candidate.patch) if candidate.price <= self.money else None
        if trial is None:
            return -inf, None
        return self.score(self.measured(trial)) - self.score(self.measured(self.now)), trial

    def take(self, candidate: Candidate, trial: Trial[CharacterT] | None = None, *, measuring: bool = True) -> bool:
        """Make a choice, if it is legal and affordable. Without `measuring` it is quicker, but gives no figures."""
        if candidate.price > self.money or (trial := trial or self.trial(candidate.patch)) is None:
            return False
        taken = self._taken.setdefault(candidate.path, _Taken(candidate))
        taken.candidate = candidate
        if measuring:
            for key, gain in self._gains(trial).items():
                taken.gains[key] = taken.gains.get(key, 0) + gain
        self.now, self.money = trial, self.money - candidate.price
        return True

    def choose(self, candidates: Iterable[Candidate]) -> Candidate | None:
        """Take the best of some alternatives, even if it gains nothing."""
        tried = [(*self.gain(each), each) for each in candidates]
        legal = [(gain * self.taste(each.name), trial, each) for gain, trial, each in tried if trial]
        if not legal:
            return None
        _, trial, best = max(legal, key=lambda each: (each[0], self.taste(each[2].name)))
        self.take(best, trial)
        return best

    def spend(self, offers: Callable[[], Iterable[Candidate]]) -> None:
        """Keep taking the offer that gains most for its cost, until none gains. Each offer needs a path of its own.

        Gains mostly shrink as a character grows, so an offer is tried again only while its last rate is the best.
        """
        rates: dict[str, float] = {}
        while True:
            offered = {each.path: each for each in offers()}
            fresh: dict[str, Trial[CharacterT] | None] = {}
            while True:
                best = max(offered.values(), key=lambda each: rates.get(each.path, inf), default=None)
                if best is None or rates.get(best.path, inf) <= NO_GAIN:
                    return
                if best.path in fresh:
                    break
                gain, fresh[best.path] = self.gain(best)
                rates[best.path] = gain * self.taste(best.path) / max(best.cost, 0.01)
            self.take(best, fresh[best.path])

    def best_uses(self, count: int) -> list[tuple[Candidate, Reason]]:
        """Find the uses that gain most, each at a different path."""
        tried = [(*self.gain(each), each) for each in self.uses()]
        best: dict[str, tuple[Candidate, Reason]] = {}
        for _, trial, each in sorted(tried, key=lambda each: -each[0]):
            if trial and len(best) < count and each.path not in best:
                best[each.path] = each, self._reason(_Taken(each, self._gains(trial)))
        return list(best.values())

    @property
    def reasons(self) -> list[Reason]:
        return [self._reason(taken) for taken in self._taken.values()]

    def _gains(self, trial: Trial[CharacterT]) -> dict[str, float]:
        before = self.measured(self.now)
        return {key: value - before.get(key, 0) for key, value in self.measured(trial).items()}

    def _reason(self, taken: _Taken) -> Reason:
        """Word the two gains that matter most to the role."""
        now, weights = self.measured(self.now), self.role.weights
        shares = {
            key: weights.get(key, 0) * gain / (now.get(key, 0) + self.measures[key].slight)
            for key, gain in taken.gains.items()
            if round(gain, 1) > 0
        }
        # One gain often shows in two measures, such as damage and damage from afar.
        chief: dict[str, str] = {}
        for key in sorted((key for key in shares if shares[key] > 0), key=lambda key: -shares[key]):
            chief.setdefault(f"{taken.gains[key]:,.1f}", self.measures[key].words)
        gains = listed([f"{gain} more {words}" for gain, words in chief.items()][:2])
        candidate = taken.candidate
        text = " ".join(filter(None, [candidate.why, gains and f"That is {gains}."]))
        return Reason(candidate.path, candidate.name, text or "It was the best use of what was left.")


AnySuggester = Suggester[Any, Any]
