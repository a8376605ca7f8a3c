"""Spends one attack's benefit points, by trying each benefit on a character who has no other attack."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from math import log

from rules.checkpoints import checkpoint
from rules.documents import Document, merge
from rules.fields import next_order, unused_key
from rules.gear import belongings
from rules.play.actors import Combatant
from rules.sheet import AttackSheet, Sheet
from rules.suggesting.suggester import NO_GAIN, Trial
from rules.systopia.builder.sparring import SystopiaSparring
from rules.systopia.catalog.modifiers import StatKey
from rules.systopia.catalog.types import BenefitOrDrawback
from rules.systopia.character import Attack, Effect, Status, SystopiaCharacter
from rules.systopia.sheet.abilities import character_sources
from rules.systopia.sheet.attack_rules import count_range, evaluate_attack
from rules.systopia.sheet.attacks import BuiltAttack, built_attacks
from rules.systopia.sheet.pools import evaluate_pools
from rules.validation import parse

ROUNDS = 4
"""One attack gets about this many of a fight's rounds."""
MOST_STEPS = 16
MOST_EFFECTS = 2
MOST_LOSS = 0.2
"""A drawback may take about this share of an attack's worth."""
WORTH_A_DRAWBACK = 0.03
"""What its points buy must leave the attack better by about this share."""
DRAWBACKS_TRIED = 3
LEFT_TO_PLAYERS = ("combo", "random-attack", "defender", "throw-attack", "grab", "extra-element", "increase-gauge")
"""These only make sense as part of a plan for several attacks."""
ONLY_FOR = {"healing": "healing", "area-effect": "crowd"}
"""Each of these changes what kind of attack it is, so it is taken only for this measure."""
NEEDED = ("ranged", *ONLY_FOR)
"""These are no worse for being on another attack too."""
AGAIN, ELSEWHERE = 0.8, 0.5
"""For variety, a benefit seems this much as good for each time that this attack has it, and another of its family."""
SAVES = ("agility", "mental", "endurance")

Purpose = Mapping[str, float]
"""The weight of each measure, for one attack."""


@dataclass
class Draft:
    """An attack as it would be."""

    attack: BuiltAttack
    numbers: AttackSheet
    findings: Sheet
    score: float = 0

    @property
    def left(self) -> int:
        return self.numbers.budget.left if self.numbers.budget else 0

    @cached_property
    def document(self) -> Document:
        return self.attack.design.document()


class AttackDesigner:
    def __init__(
        self,
        trial: Trial[SystopiaCharacter],
        attack_id: str,
        purpose: Purpose,
        sparring: SystopiaSparring,
        taste: Callable[[str], float],
    ) -> None:
        self.trial, self.id, self.purpose, self.sparring, self.taste = trial, attack_id, purpose, sparring, taste
        self.rules, self.catalog, character = sparring.ruleset, sparring.ruleset.catalog, trial.character
        self.gear = belongings(character.gear, self.rules.items)
        attacks = built_attacks(character.build.attacks, self.catalog, character_sources(character, self.catalog))
        self.attack = attacks.pop(attack_id)
        self.drafts = 0
        self.others = list(attacks.values())
        self.siblings = [each for each in self.others if each.type.family == self.attack.type.family]
        self.taken = Counter(key for each in self.siblings for key in each.counts if key not in NEEDED)
        # Items would hide what the attack itself does.
        self.alone = character.model_copy(
            update={"gear": {key: each.entry for key, each in self.gear.items() if each.kind != "item"}}
        )

    def designs(self, changes: Document, *, with_a_drawback: bool = False) -> list[Draft]:
        """Make the changes, then spend the points. Gives the attack after each step, of which the last is the whole."""
        start = self._scored(self._draft(parse(Attack, merge(self.attack.design.document(), changes))))
        plain = self._filled(start)
        worse = islice(self._with_drawbacks(plain[-1]), DRAWBACKS_TRIED if with_a_drawback else 0)
        traded = [each for each in (self._filled(draft)[-1] for draft in worse) if not each.left]
        best = max(traded, key=lambda each: each.score, default=plain[-1])
        return [*plain, best] if best.score > plain[-1].score + WORTH_A_DRAWBACK else plain

    def _filled(self, draft: Draft) -> list[Draft]:
        steps = [draft]
        useless: set[str] = set()
        while len(steps) <= MOST_STEPS and (step := self._best_step(steps[-1], useless)):
            steps.append(step)
        return steps

    def _best_step(self, draft: Draft, useless: set[str]) -> Draft | None:
        """Find the best benefit for its points. One that gained nothing is tried again only if all else fails."""
        steps = dict(self._steps(draft))
        rated: list[tuple[tuple[bool, bool, float, float], Draft]] = []
        for keys in ([key for key in steps if key not in useless], [key for key in steps if key in useless]):
            for key in keys:
                after = self._legal(steps[key], draft)
                if after is None or after.left < 0:
                    continue
                gain = self._scored(after).score - draft.score
                if key in ONLY_FOR and gain <= NO_GAIN:
                    continue
                if gain <= NO_GAIN and key != "flurry":
                    useless.add(key)
                liking = self.taste(f"{self.id}:{key}") ** (3 if key.startswith("effect:") else 1)
                liking *= AGAIN ** max(draft.attack.count(key), 0) * ELSEWHERE ** self.taken[key]
                is_a_copy = not after.left and any(_is_alike(after.attack, each) for each in self.siblings)
                rate = gain * liking / max(draft.left - after.left, 1) if abs(gain) > NO_GAIN else 0
                rated.append(((gain > -NO_GAIN, not is_a_copy, rate, liking), after))
            if any(is_new and rate > 0 for (_, is_new, rate, _), _ in rated):
                break
        return max(rated, key=lambda each: each[0])[1] if rated else None

    def _steps(self, draft: Draft) -> Iterator[tuple[str, Attack]]:
        attack = draft.attack
        for key, entry in self.catalog.benefits.items():
            is_open = key not in (*LEFT_TO_PLAYERS, "status-effect") and ONLY_FOR.get(key) in (None, *self.purpose)
            if is_open and 0 < entry.points <= draft.left and self._may_add(entry, attack):
                counts = attack.design.benefits | {key: attack.count(key) + 1}
                yield key, attack.design.model_copy(update={"benefits": counts})
        has_room = sum(each.levels for each in attack.effects()) < attack.status_rank
        if has_room or (draft.left > 0 and ("hindering" in self.purpose or "boosting" in self.purpose)):
            yield from self._statuses(attack, has_room=has_room)

    def _may_add(self, entry: BenefitOrDrawback, attack: BuiltAttack) -> bool:
        # A reversed benefit is its player's choice, which adding to it would take back.
        has_room = 0 <= attack.count(entry.key) < count_range(entry, attack)[1]
        is_for_specials = entry.for_specials_by_default and self.rules.house.specials_only
        return has_room and all(map(attack.has, entry.needs)) and (attack.special or not is_for_specials)

    def _statuses(self, attack: BuiltAttack, *, has_room: bool) -> Iterator[tuple[str, Attack]]:
        design, helps = attack.design, "boosting" in self.purpose
        status = design.status or Status(target="ally" if helps else "enemy")
        if status.save is None and not helps:
            status = status.model_copy(update={"save": max(SAVES, key=lambda key: self.taste(f"{self.id}:{key}"))})
        given = {each.effect for other in self.others for each in other.effects()}
        own = {each.effect: key for key, each in status.effects.items()}
        benefits = design.benefits | {"status-effect": attack.status_rank + (0 if has_room else 1)}
        for key, entry in self.catalog.status_effects.items():
            # An element's worth depends on who else is in the fight.
            if entry.positive != helps or key in given or entry.choice == "element":
                continue
            if key not in own and len(own) >= MOST_EFFECTS and not has_room:
                continue
            if key in own:
                effect = status.effects[own[key]]
                effects = {own[key]: effect.model_copy(update={"levels": effect.levels + 1})}
            else:
                stat: StatKey | None = "strength" if entry.choice else None
                effects = {
                    unused_key(key, status.effects): Effect(effect=key, stat=stat, order=next_order(status.effects))
                }
            more = status.model_copy(update={"effects": status.effects | effects})
            yield f"effect:{key}", design.model_copy(update={"benefits": benefits, "status": more})

    def _with_drawbacks(self, draft: Draft) -> Iterator[Draft]:
        """Add each drawback that no other attack has, and whose whole price shows in the odds of one fight."""
        design = draft.attack.design
        for key in sorted(self.catalog.drawbacks, key=lambda key: self.taste(f"{self.id}:{key}")):
            if any(each.has(key) for each in self.others):
                continue
            after = self._legal(design.model_copy(update={"drawbacks": {key: 1}}), draft)
            # A number of its own, such as uses a mission, is a price that outlasts the fight.
            if after is None or after.numbers.stats.keys() - draft.numbers.stats.keys():
                continue
            if NO_GAIN < draft.score - self._scored(after).score < MOST_LOSS:
                yield after

    def _legal(self, design: Attack, before: Draft) -> Draft | None:
        after = self._draft(design)
        noted = {(each.code, each.path) for each in before.findings.notes}
        has_a_new_note = any((each.code, each.path) not in noted for each in after.findings.notes)
        return None if has_a_new_note or after.findings.worse_than(before.findings) else after

    def _draft(self, design: Attack) -> Draft:
        checkpoint()
        self.drafts += 1
        findings = Sheet(stats=self.trial.sheet.stats)
        attack = BuiltAttack(self.id, design, self.catalog, self.attack.from_character)
        return Draft(attack, evaluate_attack(findings, attack, self.gear, self.rules), findings)

    def _scored(self, draft: Draft) -> Draft:
        build = self.alone.build.model_copy(update={"attacks": {self.id: draft.attack.design}})
        character = self.alone.model_copy(update={"build": build})
        sheet = replace(draft.findings, attacks={self.id: draft.numbers}, pools={})
        evaluate_pools(sheet, character, self.catalog)
        # Lucky and the like would flatter it.
        sheet.pools = {key: pool for key, pool in sheet.pools.items() if not key.startswith("uses.")}
        fighter = Combatant("actor", character, sheet)
        measure = self.sparring.support if "healing" in self.purpose else self.sparring.offence
        measured, measures = measure(fighter, ROUNDS), self.sparring.measures
        draft.score = sum(weight * log(measured[key] + measures[key].slight) for key, weight in self.purpose.items())
        # A throw, a counter or a locked move is never made alone, so only its damage can be compared.
        draft.score += draft.numbers.stats["damage"].value / 10_000
        return draft


def _is_alike(one: BuiltAttack, other: BuiltAttack) -> bool:
    return (one.type, one.counts, one.effects()) == (other.type, other.counts, other.effects())
