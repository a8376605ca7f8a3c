"""Designing one attack for one purpose, a module at a time."""

from collections.abc import Callable, Collection, Iterable, Sequence
from math import inf, log

from rules.crystallix.catalog.modules import Module
from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.character import Attack
from rules.crystallix.sheet.attack_rules import LEAST_MODULES
from rules.crystallix.sheet.attacks import SUPER_FREE_AGI
from rules.wording import listed, times

MOST_MODULES, MOST_COPIES, SHORTLIST = 5, 3, 7
WORTH_A_MODULE = 0.02
"""A module that adds less than this to the score only clutters the attack."""
REPETITION = 0.12
"""A module that another attack has already counts for this much less, so that the attacks differ."""
SHARES = (50, 60, 70, 80, 90)
PURPOSES = {
    "power": "to hit hard",
    "damage": "to hit hard",
    "ranged": "to hit from any row",
    "melee": "to hit hard up close",
    "gadgets": "to hit from any row",
    "hindering": "to spoil an enemy's turn",
    "healing": "to heal",
    "guarding": "to weather the enemy's turn",
    "evasion": "to hit and slip away",
}
"""An attack can be designed for these measures."""
SELF_BUFFS = ("healing", "guarding")

Judge = Callable[[Sequence[Attack]], list[float]]
"""Scores some designs. One that breaks a rule, or is wasteful, scores minus infinity."""


class AttackSearch:
    def __init__(
        self,
        catalog: CrystallixCatalog,
        judge: Judge,
        taste: Callable[[str], float],
        weapon: str | None,
        in_use: Collection[str],
    ) -> None:
        """`in_use` has the modules and requirements of the character's other attacks."""
        self.catalog, self.judge, self.taste, self.weapon, self.in_use = catalog, judge, taste, weapon, in_use

    def design(self, start: Attack) -> Attack | None:
        if start.type == "normal":
            armed = start.model_copy(update={"weapons": [self.weapon]}) if self.weapon else start
            return self.with_best_split(armed)
        design = self.completed(start)
        return design and (self.with_best_split(design) if design.type == "special" else design)

    def completed(self, start: Attack) -> Attack | None:
        """Add modules and a requirement. Nothing else changes."""
        if start.type == "super" and start.requirement is None:
            usable = [each for each in self.catalog.requirements.values() if not (each.needs or each.coins)]
            options = {each.key: start.model_copy(update={"requirement": each.key}) for each in usable}
            if not (ranked := self._ranked(options)):
                return None
            start = options[ranked[0][1]]
        return self._with_modules(start)

    def with_best_split(self, design: Attack) -> Attack | None:
        options = [design.model_copy(update={"damage_share": share}) for share in SHARES]
        if design.self_buff:
            return design
        if design.type == "normal" and not design.weapons:
            options += [each.model_copy(update={"unarmed_bonus": "accuracy"}) for each in options]
        score, best = max(zip(self.judge(options), options, strict=True), key=lambda each: each[0])
        return best if score > -inf else None

    def _with_modules(self, design: Attack) -> Attack | None:
        """Every module is tried first, and after that only the few that did best."""
        modules = [each for each in self.catalog.modules.values() if self._suits(each, design)]
        least, score = SUPER_FREE_AGI if design.type == "super" else LEAST_MODULES, -inf
        while (count := sum(max(copies, 0) for copies in design.modules.values())) < MOST_MODULES:
            options = {each.key: self._adding(design, each) for each in modules if self._has_room(design, each)}
            ranked = self._ranked(options)
            if not ranked or (count >= least and ranked[0][2] < score + WORTH_A_MODULE):
                break
            _, key, score = ranked[0]
            design, modules = options[key], [self.catalog.modules[key] for _, key, _ in ranked[:SHORTLIST]]
        return design if design.type == "super" or count >= LEAST_MODULES else None

    def _ranked(self, options: dict[str, Attack]) -> list[tuple[float, str, float]]:
        """List the legal options, the most liked first, each with its key and its score."""
        scored = zip(options, self.judge(list(options.values())), strict=True)
        liked = (
            (score + log(self.taste(key)) / 2 - REPETITION * (key in self.in_use), key, score) for key, score in scored
        )
        return sorted((each for each in liked if each[2] > -inf), reverse=True)

    def _suits(self, module: Module, design: Attack) -> bool:
        """The odds can't show what a copy, a hazard, a scan or a theft is worth, nor what Fury costs."""
        if module.does or "self_damage" in module.numbers or (module.key == "weapon" and not self.weapon):
            return False
        return module.suits(design.source)

    def _has_room(self, design: Attack, module: Module) -> bool:
        most = 1 if module.key == "weapon" or not module.copies_add else min(module.most, MOST_COPIES)
        return design.modules.get(module.key, 0) < most

    def _adding(self, design: Attack, module: Module) -> Attack:
        modules = design.modules | {module.key: max(design.modules.get(module.key, 0), 0) + 1}
        linked = {"weapons": design.weapons or [self.weapon]} if module.key == "weapon" else {}
        return design.model_copy(update={"modules": modules, **linked})


def why_this_attack(design: Attack, purpose: str, catalog: CrystallixCatalog) -> str:
    if design.type == "normal":
        reach = "reaches any row" if design.range == "long" else "reaches the next row"
        return f"A normal attack that {reach} and takes so little of a turn that it fits beside anything, or parries."
    modules = listed(list(_module_names(design, catalog)))
    made = f"built from the {modules} modules {PURPOSES[purpose]}" if modules else f"made {PURPOSES[purpose]}"
    if requirement := catalog.requirements.get(design.requirement or "") if design.type == "super" else None:
        return f"A super attack for round 3 onwards, {made}, at the price of its {requirement.name} requirement."
    return f"A {design.source} {'move that needs no enemy' if design.self_buff else 'special attack'}, {made}."


def _module_names(design: Attack, catalog: CrystallixCatalog) -> Iterable[str]:
    known = catalog.modules
    return (times(known[key].name, copies) for key, copies in design.modules.items() if key in known and copies > 0)
