"""Acts spent on getting ready, and the breath that a Ryth charges."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rules.play.actions import Action, Answers, Odds
from rules.play.actors import Scene
from rules.saluna.actions.attacks import ATTACKS
from rules.saluna.catalog.effects import Dice, Effect
from rules.saluna.combat.effects import WEAKNESS, Delivery
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.pools import BREATH, SURE_SHOT


class Charge(Action):
    verb, rolls = "Ready", False

    def __init__(self, user: Fighter, pool: str, name: str, description: str, group: str = ATTACKS) -> None:
        self.pool_key, self.pool = pool, user.sheet.pools[pool]
        self.key, self.name = pool.replace("uses", "ready", 1), name
        self.description, self.group = description, group
        self.stock = f"{self.pool.current} of {self.pool.maximum}"

    def obstacle(self, answers: Answers) -> str:
        return "You are as ready as you can be." if self.pool.current >= self.pool.maximum.value else ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.change(self.pool_key, 1)
        scene.conclude(f"{self.pool.current + 1} of {self.pool.maximum}")


class Breathe(Action):
    key, group, asks = "breath", ATTACKS, (WEAKNESS,)

    def __init__(self, user: Fighter) -> None:
        trait, breath = user.catalog.traits["elemental-breath"], user.character.build.breath
        self.rules, self.charges, self.cone = user.rules, user.held(BREATH), trait.cone
        self.name, self.description = trait.name, f"One die of damage to everyone in a cone of {trait.cone} spaces."
        damage = Dice(count=1, sides=trait.charge_dice[max(self.charges, 1) - 1])
        self.effect = Effect(damage=damage, element="ice" if breath == "frost" else breath)
        self.stock = str(damage)

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {BREATH: self.charges}

    def obstacle(self, answers: Answers) -> str:
        return "" if self.charges else "Charge it first."

    def odds(self, answers: Answers, guard: Fighter | None = None) -> Odds:
        return self._delivery(answers).odds({1: Fraction(1)}, guard)

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.at_each_target(answers, lambda each, own: self._delivery(own).reach(each, each.target))

    def _delivery(self, answers: Answers) -> Delivery:
        return Delivery(self.effect, self.rules, answers["weakness"] == "yes")


def charged_actions(user: Fighter) -> Iterator[Action]:
    if SURE_SHOT in user.sheet.pools:
        yield Charge(user, SURE_SHOT, "Take aim", "A main act: one more charge of Sure Shot. Moving loses them all.")
    if BREATH in user.sheet.pools:
        yield Breathe(user)
        yield Charge(user, BREATH, "Charge your breath", "Each charge after the first makes its die larger.")
