"""Using an ability by itself, and buying one at a table that charges for them."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from rules.advancement import MASTERY
from rules.battle.battlefield import Battlefield
from rules.dice_pools import SIDES
from rules.modifiers import Modifiers
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.actions.areas import reach_all
from rules.saluna.actions.checks import DIFFICULTY, WHEN, Check
from rules.saluna.actions.levels import PROGRESS
from rules.saluna.actions.prompts import LUCK
from rules.saluna.catalog.types import Ability
from rules.saluna.character import Training
from rules.saluna.combat.areas import Spread, only
from rules.saluna.combat.fighter import Fighter
from rules.saluna.combat.mastery import lend, train
from rules.saluna.combat.statuses import give_status
from rules.saluna.sheet.abilities import price_of
from rules.saluna.sheet.stats import house_numbers, sources_of
from rules.sheet import Stat
from rules.wording import counted

SKILLS = "Skills"
LEVEL = Prompt("level", "Their level", 5, least=0, shared=True, target_stat="level")
AUDIENCES = (Choice("allies", "Allies"), Choice("foes", "Foes"))


# Book: Abilities.
class UseAbility(Action):
    """Use an ability that has no roll of its own. The table says when it has succeeded."""

    group, verb, rolls = SKILLS, "Use", False

    def __init__(self, user: Fighter, ability: Ability) -> None:
        self.user, self.ability = user, ability
        self.key, self.name, self.description = f"ability.{ability.key}", ability.name, ability.description
        if ability.set_exp and user.abilities.gains_exp(ability.key):
            self.stock = f"{user.abilities.exp(ability.key)} of {MASTERY} EXP"
            # A roll is logged for the GM to see. Without one, the EXP would rest on the player's word alone.
            self.needs_gm = not self.rolls

    def perform(self, scene: Scene, answers: Answers) -> None:
        self.attempt(scene, answers)
        if scene.report.success and self.ability.set_exp:
            train(scene, scene.actor, self.ability, self.user.rules)
        if scene.report.success and self.user.in_battle and self.description and not self.ability.applied:
            scene.say(self.description[:200])
        lend(scene, scene.actor, self.ability, self.user.rules)

    def attempt(self, scene: Scene, answers: Answers) -> None:
        scene.conclude("It worked", success=True)


class AbilityCheck(Check):
    def __init__(self, user: Fighter, ability: Ability) -> None:
        self.ability, self.asks = ability, (LEVEL if ability.against == "level" else DIFFICULTY, WHEN, LUCK)
        super().__init__(user, ability.check)

    def bonus(self, answers: Answers) -> Stat:
        bonus = super().bonus(answers)
        if self.in_battle(answers):
            return bonus
        own, numbers = Modifiers(sources_of([self.ability])), house_numbers(self.user.rules.house)
        return own.apply(bonus, "own_check", numbers, self.user.abilities.loadout.circumstances)

    def needed(self, answers: Answers) -> int:
        return int(answers[self.asks[0].key])


class RollAbility(UseAbility):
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


# Book: Unlucky.
class Unlucky(UseAbility):
    """Rolls made here have their 1 rolled again by themselves. This is for a die that was rolled some other way."""

    verb, rolls = "Roll", True

    def odds(self, answers: Answers) -> Odds:
        return Odds(Fraction(SIDES - 1, SIDES), chance_of="to better a 1")

    def attempt(self, scene: Scene, answers: Answers) -> None:
        face = scene.dice.total(1, SIDES)
        scene.conclude(f"The 1 becomes a {face}" if face > 1 else "Another 1", face > 1, face)


# Book: Nightingale.
# Book: Rondelle.
class Song(UseAbility):
    asks = (Prompt("side", "For", "allies", AUDIENCES),)

    def attempt(self, scene: Scene, answers: Answers) -> None:
        reach_all(scene, self, answers, self.spread, self._reach)

    # Ruling: walls.
    def spread(self, field: Battlefield, targets: Sequence[str], answers: Answers) -> Spread:
        singer, for_allies = self.user.id, answers["side"] == "allies"
        return only(
            field, [singer, *field.allies(singer, field.length)] if for_allies else field.foes(singer, field.length)
        )

    def _reach(self, scene: Scene, answers: Answers) -> None:
        for_allies = answers["side"] == "allies"
        condition = self.user.catalog.conditions[self.ability.songs[0 if for_allies else -1]]
        hearer = scene.target or (scene.actor if for_allies else None)
        give_status(scene, hearer, condition, 1, self.user.rules, until=scene.until(scene.actor, "start"))
        scene.conclude(condition.name if self.user.in_battle else f"All {answers['side']} are {condition.name}")


def ability_actions(user: Fighter, own_actions: Mapping[str, type[UseAbility]]) -> Iterator[UseAbility]:
    """`own_actions` has the abilities that are used in a way of their own."""
    for key, ability in user.abilities.usable.items():
        if key in own_actions:
            yield own_actions[key](user, ability)
        elif ability.against:
            yield RollAbility(user, ability)
        elif ability.songs:
            yield Song(user, ability)
        elif ability.set_exp and ability.choice != "craft":
            yield UseAbility(user, ability)


# Ruling: bought-abilities.
class BuyAbility(Action):
    key, name, group, verb = "learn", "A new ability", PROGRESS, "Buy"
    rolls, any_time = False, True

    def __init__(self, user: Fighter, choices: list[Choice]) -> None:
        self.user, self.asks = user, [Prompt("ability", "Ability", choices[0].value, choices)]
        self.stock = counted(user.rules.house.ability_price, "credit")
        self.description = "Paid once. Setting it aside and taking it up again are free."

    def perform(self, scene: Scene, answers: Answers) -> None:
        ability = self.user.catalog.abilities[answers["ability"]]
        has_room = self.user.sheet.budgets["equipment_slots"].left > 0
        scene.actor.money -= price_of(ability, self.user.rules)
        scene.actor.write(("build", "abilities", ability.key), Training(equipped=has_room).document())
        scene.conclude(ability.name)
        if not has_room:
            scene.say("Every slot is full, so it is set aside until you free one.")


def learning_actions(user: Fighter) -> Iterator[Action]:
    if not user.rules.house.ability_price:
        return
    choices = [
        Choice(key, ability.name)
        for key, ability in user.catalog.abilities.items()
        if key not in user.abilities.trainings and not user.abilities.unmet(key) and price_of(ability, user.rules)
        if key not in user.rules.retired
    ]
    if choices:
        yield BuyAbility(user, choices)
