"""Suggesting attacks: which kinds a character gets, and what each is for."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf, log
from typing import NamedTuple

from rules.crystallix.builder.attack_design import AttackDesign
from rules.crystallix.builder.attack_names import attack_name
from rules.crystallix.builder.search import WORTHWHILE, Search
from rules.crystallix.builder.sparring import BUILT_ON, Moves, melee_after_a_buff
from rules.crystallix.builder.spelling_out import spelt_out
from rules.crystallix.catalog.elements import ELEMENTS
from rules.crystallix.catalog.modules import PowerSource
from rules.crystallix.catalog.types import AttackTypeKey
from rules.crystallix.character import Attack
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.sheet.attack_rules import LEAST_MODULES, MOST_IN_FULL
from rules.fields import next_order, unused_key
from rules.suggesting.suggester import Candidate
from rules.wording import listed, times

KINDS: tuple[AttackTypeKey, ...] = ("special", "normal", "special", "super", "special", "special", "normal")
"""A character gets these in turn, for as long as the points last."""
CHIEF_ATTACKS = 4
SOURCES: tuple[PowerSource, ...] = ("magic", "tech", "magitek")
GOOD_AT = 0.8
"""A source is tried if it is at least this share of the best."""
SELF_EVIDENT = ("accurate", "damage", "range", "summon", "weapon")
"""A reason needn't explain these modules."""


class Purpose(NamedTuple):
    """What an attack is for."""

    measure: str
    words: str
    needs: tuple[str, ...] = ()
    """Without these modules it would measure nothing."""
    self_buff: bool = False


AFAR = Purpose("ranged", "to hit from any row", ("range",))
UP_CLOSE = Purpose("melee", "to hit hard up close")
HINDERING = Purpose("hindering", "to spoil an enemy's turn")
SUMMONING = Purpose("ranged", "to call up an avatar that repeats the attack each turn", ("summon", "range"))
GUARDING = Purpose("guarding", "to weather the enemy's turn", self_buff=True)
PURPOSES: Mapping[str, Purpose] = {
    "melee": UP_CLOSE,
    "gadgets": AFAR._replace(measure="gadgets"),
    "damage": AFAR,
    "ranged": AFAR,
    "hindering": HINDERING,
    "evasion": Purpose("evasion", "to hit and slip away"),
    "healing": Purpose("healing", "to mend wounds", self_buff=True),
    "guarding": GUARDING,
    "rampage": Purpose("rampage", "to strengthen the blows that follow it", self_buff=True),
}
"""A role that weighs one of these measures gets an attack for it."""


class SuggestedAttacks:
    def __init__(self, search: Search, kept: int) -> None:
        """Every attack after a character's first leaves `kept` Allocation Points."""
        self.search, self.kept, self.catalog = search, kept, search.ruleset.catalog
        self.element = search.random.choice(list(ELEMENTS))
        weights = search.role.weights
        least = max(weights.get(key, 0) for key in PURPOSES) / 4
        keys = sorted((key for key in PURPOSES if weights.get(key, 0) > least), key=lambda key: -weights[key])
        own = [PURPOSES[key] for key in keys]
        self.main = next((each for each in own if not each.self_buff), AFAR)
        job = [PURPOSES[key] for key in keys if key == search.role.job]
        others = sorted((HINDERING, SUMMONING, AFAR), key=lambda each: search.liking(each.words))
        # A second attack to the same end would come out alike.
        others = [each for each in others if each.words not in [mine.words for mine in own]]
        purposes = dict.fromkeys([self.main, *job, *own, *others, UP_CLOSE])
        # The specials that were given are taken to serve the first purposes.
        self.waiting = list(purposes)[min(sum(each.type == "special" for each in self._allocated), len(own)) :]

    def points_kept(self) -> int:
        """Give the Allocation Points that spells must leave, so that there is a normal and a special."""
        kinds = [each.type for each in self._allocated]
        return self.kept + sum(self._cost(kind) for kind in ("normal", "special") if kind not in kinds)

    def add(self, count: int = len(KINDS)) -> None:
        """Add whichever of the first few `KINDS` the character lacks."""
        for place, kind in enumerate(KINDS[:count]):
            have = sum(each.type == kind for each in self._allocated)
            if have > KINDS[:place].count(kind):
                continue
            if self._cost(kind) <= self.search.left("allocation") - (self.kept if self._allocated else 0):
                any(map(self.search.take, self._designs(kind)))
            elif place >= CHIEF_ATTACKS:
                # Skills are a better use of the last points than a second normal.
                return

    def complete_those_given(self) -> None:
        unfinished = [(key, each) for key, each in self.search.build.attacks.items() if _is_unfinished(each)]
        for key, start in unfinished[:CHIEF_ATTACKS]:
            purpose = GUARDING if start.self_buff else AFAR if start.modules.get("range") else UP_CLOSE
            if design := self._designer(purpose, start).completed(start):
                self.search.take(self._candidate(key, design, purpose))

    def uses(self) -> Iterator[Candidate]:
        for kind in dict.fromkeys(KINDS):
            if candidate := next(self._designs(kind), None):
                yield candidate

    @property
    def _allocated(self) -> list[Attack]:
        return [each for each in self.search.build.attacks.values() if each.allocated]

    def _cost(self, kind: str) -> int:
        return self.catalog.attack_types[kind].allocation

    def _designs(self, kind: AttackTypeKey) -> Iterator[Candidate]:
        """Design an attack for each purpose that is next in line, until one is taken."""
        attacks = self.search.build.attacks
        if self._cost(kind) > self.search.left("allocation") or len(self._allocated) >= MOST_IN_FULL:
            return
        for purpose in self._purposes(kind):
            designs = (self._designer(purpose, start).design(start) for start in self._starts(kind, purpose))
            if design := next((each for each in designs if each and self._is_worth_having(each, purpose)), None):
                words = {word for each in attacks.values() for word in each.name.split()}
                named = design.model_copy(update={"name": attack_name(design, self.search.random, words)})
                yield self._candidate(unused_key(kind, attacks), named, purpose)

    def _purposes(self, kind: AttackTypeKey) -> Iterator[Purpose]:
        if kind != "special":
            yield self.main
        while kind == "special" and self.waiting:
            yield self.waiting.pop(0)

    def _starts(self, kind: AttackTypeKey, purpose: Purpose) -> Iterator[Attack]:
        """List the bare attacks to build on, one for each source that the character is good at."""
        order, sheet = next_order(self.search.build.attacks), self.search.now.sheet
        if kind == "normal":
            ranges = [each.range for each in self._allocated if each.type == "normal"]
            is_long = "long" not in ranges if ranges else "range" in purpose.needs and bool(self._weapon)
            yield Attack(order=order, range="long" if is_long else "close")
            return
        sources = [each for each in SOURCES if purpose.measure != "gadgets" or each != "magic"]
        best = max(sheet[each] for each in sources)
        for source in sorted(sources, key=lambda each: -sheet[each] * self.search.liking(each)):
            if sheet[source] >= GOOD_AT * best and all(
                self.catalog.modules[key].suits(source) for key in purpose.needs
            ):
                yield Attack(
                    order=order,
                    type=kind,
                    source=source,
                    self_buff=purpose.self_buff,
                    modules=dict.fromkeys(purpose.needs, 1),
                    element=None if source == "tech" or purpose.self_buff else self.element,
                )

    def _is_worth_having(self, design: Attack, purpose: Purpose) -> bool:
        """The best design for a purpose may be one that the character has, or a self-buff that achieves nothing."""
        if any(_are_alike(design, each) for each in self._allocated):
            return False
        if not design.self_buff:
            return True
        sparring, fighter, key = self.search.sparring, self.search.now.fighter, purpose.measure
        have = sparring.moves(fighter) if key in BUILT_ON else Moves()
        moves = sparring.attack(self.search.sketch(self.search.now, attacks={"a": design}), "a")
        before, after = (sparring.measure(fighter, each, [key])[key] for each in (have, have.plus(moves)))
        return after > before * (1 + WORTHWHILE)

    @property
    def _weapon(self) -> str | None:
        weapons = Fighter(self.search.now.fighter, self.search.ruleset).weapons.values()
        held = [each for each in weapons if each.equipped]
        return max(held, key=lambda each: sum(each.bonuses.values())).id if held else None

    def _designer(self, purpose: Purpose, start: Attack) -> AttackDesign:
        aims = {"damage": 0.3, purpose.measure: 1.0}
        if start.type == "normal":
            aims = {"damage": 1.0}
        elif start.type == "super":
            # A finisher has room for a status besides, and must hurt even if the role is to hinder.
            aims = {"hindering": 0.2} | aims | {"damage": 1.0 if purpose.measure in ("hindering", "evasion") else 0.3}
        allocated = self._allocated
        in_use = {key for each in allocated for key in (*each.modules, each.requirement or "")}
        return AttackDesign(
            self.catalog,
            lambda designs: self._judge(designs, aims),
            lambda key: self.search.liking(f"{len(allocated)}:{key}"),
            self._weapon,
            in_use,
        )

    def _judge(self, designs: Sequence[Attack], aims: Mapping[str, float]) -> list[float]:
        """Add how well each design serves its aims to what it would add to the character."""
        search, sparring, fighter = self.search, self.search.sparring, self.search.now.fighter
        attacks = {f"a{place}": each for place, each in enumerate(designs)}
        sketch, have = search.sketch(search.now, attacks=attacks), sparring.moves(fighter)
        sheet = sketch.sheet
        # Too few modules are no fault while more are to come.
        faults = [each.path for each in sheet.problems if not each.path.endswith(".modules")]
        faults += [each.path for each in sheet.notes]
        faulty = {path.split(".")[1] for path in faults if path.startswith("attacks.")}

        def score(key: str, design: Attack) -> float:
            # A self-buff has to leave half of the turn for an attack.
            if key in faulty or (design.self_buff and 2 * sheet.attacks[key].stats["agi"].value > sheet["agi"]):
                return -inf
            moves = sparring.attack(sketch, key)
            served = sparring.measure(fighter, moves, aims)
            if "rampage" in aims:
                served["rampage"] = melee_after_a_buff(fighter, Moves(have.options, moves.stances))
            fitness = sum(weight * log(served[aim] + search.measures[aim].slight) for aim, weight in aims.items())
            return fitness + search.score_with(fighter, have.plus(moves)) / 2

        return [score(key, design) for key, design in attacks.items()]

    def _candidate(self, attack_id: str, design: Attack, purpose: Purpose) -> Candidate:
        patch = {"build": {"attacks": {attack_id: design.document()}}}
        why, cost = self._why(design, purpose), self._cost(design.type)
        return Candidate(f"build.attacks.{attack_id}", design.title, patch, why, cost)

    def _why(self, design: Attack, purpose: Purpose) -> str:
        if design.type == "normal":
            reach = "reaches any row" if design.range == "long" else "reaches the next row"
            return f"A normal attack {reach}, takes very little of a turn, and can also parry."
        known = self.catalog.modules
        modules = {key: copies for key, copies in design.modules.items() if key in known and copies > 0}
        names = [times(known[key].name, copies) for key, copies in modules.items()]
        made = f"uses {listed(names)} {purpose.words}" if names else f"is made {purpose.words}"
        if design.type == "super" and (catch := self.catalog.requirements.get(design.requirement or "")):
            what, lesson = "super, a finisher for round 3 onwards,", f"Its catch is {catch.name}: {catch.description}"
        else:
            what = "special, which you use on your own side," if design.self_buff else "special attack"
            telling = next((known[key] for key in modules if key not in SELF_EVIDENT), None)
            lesson = f"{telling.name}: {telling.description}" if telling else ""
        return spelt_out(f"This {what} {made}. {lesson}".strip())


def _is_unfinished(attack: Attack) -> bool:
    lacks_modules = attack.type == "special" and sum(attack.modules.values()) < LEAST_MODULES
    return attack.allocated and (lacks_modules or (attack.type == "super" and attack.requirement is None))


def _are_alike(one: Attack, other: Attack) -> bool:
    return (one.type, one.range, one.modules.keys()) == (other.type, other.range, other.modules.keys())
