"""Designing one attack for one purpose, a module at a time."""

from collections.abc import Callable, Collection, Sequence
from math import inf, log

from rules.crystallix.builder.search import WORTHWHILE
from rules.crystallix.catalog.modules import Module
from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.character import Attack
from rules.crystallix.combat.avatars import SUMMON
from rules.crystallix.sheet.attack_rules import LEAST_MODULES
from rules.crystallix.sheet.attacks import SUPER_FREE_AGI

MOST_MODULES, MOST_COPIES, SHORTLIST = 5, 3, 7
REPETITION = 0.12
"""A module that another attack has already counts for this much less, so that the attacks differ."""
SHARES, FIRST_SHARE = (50, 60, 70, 80, 90), 70

Judge = Callable[[Sequence[Attack]], list[float]]
"""Scores some designs. One that breaks a rule, or is wasteful, scores minus infinity."""


class AttackDesign:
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
            return self._with_best_split(armed)
        if start.type == "special" and not start.self_buff:
            start = start.model_copy(update={"damage_share": FIRST_SHARE})
        design = self.completed(start)
        return design and (self._with_best_split(design) if design.type == "special" else design)

    def completed(self, start: Attack) -> Attack | None:
        """Add modules and a requirement. Nothing else changes."""
        if start.type == "super" and start.requirement is None:
            usable = [each for each in self.catalog.requirements.values() if not (each.needs or each.coins)]
            options = {each.key: start.model_copy(update={"requirement": each.key}) for each in usable}
            if not (ranked := self._ranked(options)):
                return None
            start = options[ranked[0][1]]
        return self._with_modules(start)

    def _with_best_split(self, design: Attack) -> Attack | None:
        if design.self_buff:
            return design
        options = [design.model_copy(update={"damage_share": share}) for share in SHARES]
        if design.type == "normal" and not design.weapons:
            options += [each.model_copy(update={"unarmed_bonus": "accuracy"}) for each in options]
        score, best = max(zip(self.judge(options), options, strict=True), key=lambda each: each[0])
        return best if score > -inf else None

    def _with_modules(self, design: Attack) -> Attack | None:
        """Every module is tried first, and after that only the few that did best."""
        modules = [each for each in self.catalog.modules.values() if self._suits(each, design)]
        least, (score,) = SUPER_FREE_AGI if design.type == "super" else LEAST_MODULES, self.judge([design])
        while (count := sum(max(copies, 0) for copies in design.modules.values())) < MOST_MODULES:
            options = {each.key: self._adding(design, each) for each in modules if self._has_room(design, each)}
            ranked = self._ranked(options)
            if not ranked or (count >= least and ranked[0][2] < score + WORTHWHILE):
                break
            _, key, score = ranked[0]
            design, modules = options[key], [self.catalog.modules[key] for _, key, _ in ranked[:SHORTLIST]]
        return design if score > -inf and (design.type == "super" or count >= LEAST_MODULES) else None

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
        # A super comes too late in a fight for an avatar to pay.
        return module.suits(design.source) and not (module.key == SUMMON and design.type == "super")

    def _has_room(self, design: Attack, module: Module) -> bool:
        most = 1 if module.key == "weapon" or not module.copies_add else min(module.most, MOST_COPIES)
        return design.modules.get(module.key, 0) < most

    def _adding(self, design: Attack, module: Module) -> Attack:
        modules = design.modules | {module.key: max(design.modules.get(module.key, 0), 0) + 1}
        linked = {"weapons": design.weapons or [self.weapon]} if self.weapon and module.key == "weapon" else {}
        return design.model_copy(update={"modules": modules, **linked})
