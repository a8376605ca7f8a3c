"""Getting a super ready: charging it, and buying its fuel. Book: Super Move Activation Requirements."""

from collections.abc import Iterator, Mapping

from rules.crystallix.catalog.types import Requirement
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import give_status
from rules.crystallix.combat.supers import CHARGING, FIRST_ROUND
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.wording import counted


class ChargeSuper(Action):
    group, verb, rolls = "Attacks", "Start", False
    description = "Takes your whole turn. Fire it next round."

    def __init__(self, user: Fighter, attack: BuiltAttack, requirement: Requirement) -> None:
        self.user, self.attack, self.requirement = user, attack, requirement
        self.key, self.name = f"charge.{attack.id}", f"Charge {attack.title}"

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {pool: self.user.sheet[pool] for pool in ("agi", "actions")}

    def obstacle(self, answers: Answers) -> str:
        if reason := self.user.attack_obstacle(self.attack):
            return reason
        first = FIRST_ROUND - self.requirement.charging_rounds
        return (
            f"Start from round {first}, to fire in round {FIRST_ROUND}."
            if self.user.character.play.round < first
            else ""
        )

    def perform(self, scene: Scene, answers: Answers) -> None:
        charging = self.user.catalog.statuses[CHARGING]
        give_status(scene.actor, charging, rounds=self.requirement.charging_rounds + 1, choice=self.attack.id)
        scene.conclude("Charging")


class BuyRefill(Action):
    group, verb, rolls, any_time = "Attacks", "Buy", False, True

    def __init__(self, user: Fighter, attack: BuiltAttack, requirement: Requirement) -> None:
        self.pool, self.requirement = f"refills.{attack.id}", requirement
        self.key, self.name = f"refill.{attack.id}", f"Refill for {attack.title}"
        self.carried, self.description = user.sheet.pools[self.pool], f"Costs {counted(requirement.coins, 'coin')}."

    def obstacle(self, answers: Answers) -> str:
        return "You can't carry any more." if self.carried.current >= self.carried.maximum.value else ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.money -= self.requirement.coins
        scene.actor.change(self.pool, 1)
        scene.conclude("Bought")


def preparations(user: Fighter, attack: BuiltAttack) -> Iterator[Action]:
    requirement = attack.requirement(user.catalog)
    if requirement and requirement.charging_rounds:
        yield ChargeSuper(user, attack, requirement)
    if requirement and requirement.refills_carried is not None:
        yield BuyRefill(user, attack, requirement)
