"""What could be added to one attack. Each option is tried out, so its verdict comes from the rules themselves."""

from rules.catalog import Entry
from rules.documents import Document, merge, patch_at
from rules.fields import next_order
from rules.gear import Belongings
from rules.options import Option, new_id, obstacle, shortfall, stat_changes
from rules.sheet import AttackSheet, Sheet
from rules.systopia.catalog.types import BenefitOrDrawback
from rules.systopia.character import Attack
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.attack_rules import evaluate_attack
from rules.systopia.sheet.attacks import BuiltAttack
from rules.validation import Malformed, parse
from rules.wording import counted


class AttackOptions:
    def __init__(self, attack: BuiltAttack, sheet: Sheet, gear: Belongings, rules: SystopiaRules) -> None:
        self.attack, self.sheet, self.gear, self.rules = attack, sheet, gear, rules
        self.findings, self.numbers = self._evaluate(attack.design)

    def benefits(self) -> list[Option]:
        # Element is left out: choosing the attack's element is all it takes.
        entries = [entry for entry in self.rules.catalog.benefits.values() if entry.key != "element"]
        return [self._one_more("benefits", entry, self.attack.design.benefits) for entry in entries]

    def drawbacks(self) -> list[Option]:
        catalog, design = self.rules.catalog, self.attack.design
        reversible = [entry for entry in catalog.benefits.values() if entry.reversed and not self.attack.has(entry.key)]
        return [self._one_more("drawbacks", entry, design.drawbacks) for entry in catalog.drawbacks.values()] + [
            self._try(
                Entry(key=entry.key, name=f"{entry.name}, reversed", description=entry.reversed),
                {"benefits": {entry.key: self.attack.count(entry.key) - 1}},
                group="Reversed benefits",
            )
            for entry in reversible
        ]

    def effects(self) -> list[Option]:
        effects = self.attack.status.effects
        filled = sum(max(effect.levels, 0) for effect in effects.values())
        # A full status gains the rank that the new effect needs.
        rank = {"benefits": {"status-effect": filled + 1}} if filled >= self.attack.status_rank else {}
        return [
            self._try(
                entry,
                rank | {"status": {"effects": {new_id(): {"effect": entry.key, "order": next_order(effects)}}}},
                group="Positive" if entry.positive else "Negative",
            )
            for entry in self.rules.catalog.status_effects.values()
        ]

    def _one_more(self, section: str, entry: BenefitOrDrawback, counts: dict[str, int]) -> Option:
        count = counts.get(entry.key, 0) + 1
        if entry.key == "increase-gauge":
            count = max(count, self.attack.count("overdrive-attack"))
        option = self._try(entry, {section: {entry.key: count}})
        if count > entry.most:
            option.unavailable = "Already taken." if entry.most == 1 else f"Already taken {entry.most} times."
        return option

    def _try(self, entry: Entry, patch: Document, group: str = "") -> Option:
        whole_patch = patch_at(("build", "attacks", self.attack.id), patch)
        option = Option(entry.key, entry.name, whole_patch, entry.description, group=group)
        try:
            findings, numbers = self._evaluate(parse(Attack, merge(self.attack.design.document(), patch)))
        except Malformed:
            option.unavailable = "The attack can hold no more of these."
            return option
        left = _left(self.numbers)
        cost = left - _left(numbers)
        option.cost = f"{'Costs' if cost > 0 else 'Gives'} {counted(abs(cost), 'point')}" if cost else "Free"
        option.effects = stat_changes(self.numbers.stats, numbers.stats)
        option.unavailable = obstacle(findings.worse_than(self.findings))
        warnings = [note for note in findings.notes if note.code in ("default_restriction", "no_effect")]
        cautions = [note.message for note in warnings if note not in self.findings.notes]
        option.caution = " ".join([*cautions, shortfall(cost, left)]).strip()
        return option

    def _evaluate(self, design: Attack) -> tuple[Sheet, AttackSheet]:
        findings = Sheet(stats=self.sheet.stats)
        attack = BuiltAttack(self.attack.id, design, self.rules.catalog, self.attack.from_character)
        return findings, evaluate_attack(findings, attack, self.gear, self.rules)


def _left(attack: AttackSheet) -> int:
    return attack.budget.left if attack.budget else 0
