"""Using a written ability, which earns mastery EXP when it succeeds."""

from collections.abc import Iterator

from rules.advancement import MASTERY
from rules.fields import in_order
from rules.play.actions import Action, Answers, Odds
from rules.play.actors import Scene
from rules.sheet import Sheet
from rules.soluna.actions.checks import PlainCheck
from rules.soluna.actions.judgements import ask_for_effect
from rules.soluna.actions.turns import TurnAction
from rules.soluna.character import Ability, SolunaBuild
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.abilities import EXP_A_USE
from rules.wording import number


# Ruling: rolling-for-an-ability.
class UseAbility(TurnAction):
    """Without a check, the table has already agreed that it worked."""

    group = "Abilities"

    def __init__(self, ability_id: str, ability: Ability, check: PlainCheck | None, rules: SolunaRules) -> None:
        self.ability_id, self.exp, self.check, self.rules = ability_id, ability.exp, check, rules
        self.key, self.name = f"ability.{ability_id}", ability.name or "Unnamed ability"
        self.description = ability.description
        self.stock = "Mastered" if ability.exp >= MASTERY else f"{number(ability.exp)} of {MASTERY} EXP"
        if check:
            self.asks, self.figures = check.asks, check.figures
            self.stock = f"{check.name} · {self.stock}"
        else:
            self.verb, self.rolls = "Use", False

    def odds(self, answers: Answers) -> Odds | None:
        return self.check.odds(answers) if self.check else None

    def perform(self, scene: Scene, answers: Answers) -> None:
        if self.check:
            self.check.perform(scene, answers)
        else:
            scene.conclude("Used", success=True)
        if scene.report.success and self.exp < MASTERY:
            exp = min(self.exp + EXP_A_USE, MASTERY)
            scene.actor.write(("build", "abilities", self.ability_id, "exp"), exp)
            scene.say(f"Mastery EXP {number(self.exp)} → {number(exp)}{': mastered' if exp == MASTERY else ''}.")
        if scene.report.success:
            ask_for_effect(scene, self.name, self.rules)


def ability_actions(build: SolunaBuild, sheet: Sheet, rules: SolunaRules) -> Iterator[Action]:
    checks = {key: PlainCheck(sheet, rules, entry) for key, entry in rules.catalog.rollable.items()}
    for ability_id, ability in in_order(build.abilities):
        yield UseAbility(ability_id, ability, checks.get(ability.rolls or ""), rules)
