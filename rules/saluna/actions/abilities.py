"""Abilities that are used by themselves, and the mastery that a success brings."""

from collections.abc import Iterator
from fractions import Fraction

from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.actions.checks import DIFFICULTY, WHEN, Check
from rules.saluna.actions.levels import train
from rules.saluna.catalog.types import Ability
from rules.saluna.combat.damage import inflict
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.abilities import MASTERY
from rules.saluna.sheet.gear import FACES
from rules.sheet import Stat

SKILLS = "Skills"
LEVEL = Prompt("level", "Their level", 5, least=0, shared=True, target_stat="level")
SIDES = (Choice("allies", "Allies"), Choice("foes", "Foes"))


class Feat(Action):
    """With no roll of its own, the table says when it has succeeded."""

    group, verb, rolls = SKILLS, "Use", False

    def __init__(self, user: Fighter, ability: Ability) -> None:
        self.user, self.ability = user, ability
        self.key, self.name, self.description = f"ability.{ability.key}", ability.name, ability.description
        if ability.set_exp and user.repertoire.gains_exp(ability.key):
            self.stock = f"{user.repertoire.exp(ability.key)} of {MASTERY} EXP"
            # A roll is logged for the GM to see. Without one, the EXP would rest on the player's word alone.
            self.needs_gm = not self.rolls

    def perform(self, scene: Scene, answers: Answers) -> None:
        self.attempt(scene, answers)
        if scene.report.success and self.ability.set_exp:
            train(scene, self.user, self.ability)
        if scene.report.success and self.user.in_battle and self.description and not self.ability.songs:
            scene.say(f"For the GM to apply: {self.description[:200]}")

    def attempt(self, scene: Scene, answers: Answers) -> None:
        scene.conclude("It worked", success=True)


class AbilityCheck(Check):
    def __init__(self, user: Fighter, ability: Ability) -> None:
        self.ability, self.asks = ability, (LEVEL if ability.against == "level" else DIFFICULTY, WHEN)
        super().__init__(user, ability.check)

    def bonus(self, answers: Answers) -> Stat:
        bonus, own = super().bonus(answers), self.ability.outside_battle_bonus
        return bonus.add(self.ability.name, own) if own and not self.in_battle(answers) else bonus

    def needed(self, answers: Answers) -> int:
        return int(answers[self.asks[0].key])


class CheckedFeat(Feat):
    verb, rolls = "Roll", True

    def __init__(self, user: Fighter, ability: Ability) -> None:
        super().__init__(user, ability)
        self.check = AbilityCheck(user, ability)
        self.asks, self.figures = self.check.asks, self.check.figures

    def obstacle(self, answers: Answers) -> str:
        return self.check.obstacle(answers)

    def odds(self, answers: Answers) -> Odds | None:
        return self.check.odds(answers)

    def attempt(self, scene: Scene, answers: Answers) -> None:
        self.check.perform(scene, answers)


class Unlucky(Feat):
    verb, rolls = "Roll", True

    def odds(self, answers: Answers) -> Odds:
        return Odds(Fraction(FACES - 1, FACES), chance_of="to better a 1")

    def attempt(self, scene: Scene, answers: Answers) -> None:
        face = scene.dice.total(1, FACES)
        scene.conclude(f"The 1 becomes a {face}" if face > 1 else "Another 1", face > 1, face)


class Song(Feat):
    asks = (Prompt("side", "For", "allies", SIDES),)

    def attempt(self, scene: Scene, answers: Answers) -> None:
        scene.at_each_target(answers, self._reach)

    def _reach(self, scene: Scene, answers: Answers) -> None:
        for_allies = answers["side"] == "allies"
        condition = self.user.catalog.conditions[self.ability.songs[0 if for_allies else -1]]
        inflict(scene, scene.target or (scene.actor if for_allies else None), condition, 1, self.user.rules)
        scene.conclude(condition.name if self.user.in_battle else f"All {answers['side']} are {condition.name}")


def feats(user: Fighter) -> Iterator[Feat]:
    for key, ability in user.repertoire.working.items():
        if ability.against:
            yield CheckedFeat(user, ability)
        elif ability.songs:
            yield Song(user, ability)
        elif ability.set_exp and ability.choice != "craft":
            yield (Unlucky if key == "unlucky" else Feat)(user, ability)
