"""What a super's requirement asks before it, and takes afterwards. Book: Super Move Activation Requirements."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from rules.crystallix.catalog.types import Requirement, SuperBar
from rules.crystallix.combat.attack import SIDES, RollResult
from rules.crystallix.combat.damage import hurt
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import give_status
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.play.actors import Actor, Scene
from rules.wording import counted

# Book: Super Attacks.
FIRST_ROUND = 3
CHARGING, BACKUP, UNRELIABLE, FATIGUE = "slow-charge", "calling-for-backup", "unreliable", "extremely-fatiguing"


class SuperUse:
    """One super's requirement, as things stand for its owner."""

    def __init__(self, user: Fighter, attack: BuiltAttack, requirement: Requirement) -> None:
        self.user, self.attack, self.requirement = user, attack, requirement

    @property
    def has_arrived(self) -> bool:
        """Whether backup that was called, and paid for, in an earlier round is here."""
        return bool(self.requirement.delay_die) and self._rounds_to_wait(BACKUP) == 0

    @property
    def reliability(self) -> Fraction:
        return Fraction(100 - self.requirement.failure_percent, 100)

    def costs(self) -> dict[str, int]:
        requirement = self.requirement
        costs = {
            "super_bar": requirement.bar.full if requirement.bar else 0,
            f"attack_uses.{self.attack.id}": int(requirement.uses_per_battle is not None),
            f"refills.{self.attack.id}": int(requirement.refills_carried is not None),
        }
        return {pool: cost for pool, cost in costs.items() if cost}

    def obstacle(self) -> str:
        if failed := self.user.statuses.of_attack(UNRELIABLE, self.attack.id):
            return f"It failed. Try again in {counted(failed.rounds or 1, 'round')}."
        if wait := self._rounds_to_wait(BACKUP):
            return f"Backup arrives in {counted(wait, 'round')}."
        if self.requirement.charging_rounds and (wait := self._rounds_to_wait(CHARGING)) != 0:
            return f"It is charged in {counted(wait, 'round')}." if wait else "Charge it for a whole round first."
        return ""

    def goes_off(self, scene: Scene, costs: Mapping[str, int]) -> bool:
        """Roll for failure and delay. If it doesn't go off now, this concludes the scene."""
        actor, requirement, statuses = scene.actor, self.requirement, self.user.catalog.statuses
        actor.end_statuses(lambda active: active.status in (CHARGING, BACKUP) and active.choice == self.attack.id)
        if requirement.failure_percent and scene.dice.total(1, SIDES, requirement.name) <= requirement.failure_percent:
            for pool, cost in costs.items():
                actor.change(pool, cost)
            give_status(actor, statuses[UNRELIABLE], rounds=requirement.retry_rounds, attack_id=self.attack.id)
            scene.conclude("Nothing happens", success=False, total=0)
            return False
        if (
            requirement.delay_die
            and not self.has_arrived
            and (delay := scene.dice.total(1, requirement.delay_die, "Delay") - 1)
        ):
            give_status(actor, statuses[BACKUP], rounds=delay + 1, attack_id=self.attack.id)
            scene.conclude(f"Backup arrives in {counted(delay, 'round')}")
            return False
        return True

    # Ruling: after-a-super.
    def pay_afterwards(self, scene: Scene, dealt: int) -> None:
        actor, requirement, statuses = scene.actor, self.requirement, self.user.catalog.statuses
        scene.say(f"{requirement.name}: {requirement.description}")
        if requirement.refills_carried is None:
            actor.money -= requirement.coins
        hurt(scene, actor, requirement.name, dealt * requirement.self_damage_percent // 100)
        if requirement.actions_lost:
            drained = self.user.statuses.number(FATIGUE, "actions_drained") + requirement.actions_lost
            give_status(actor, statuses[FATIGUE], {"actions_drained": drained})
        if status := statuses.get(requirement.recovery_status or ""):
            # What is left of this round isn't one of the rounds of recovery.
            give_status(actor, status, rounds=requirement.recovery_rounds + 1)

    def _rounds_to_wait(self, key: str) -> int | None:
        active = self.user.statuses.of_attack(key, self.attack.id)
        return (active.rounds or 1) - 1 if active else None


# Ruling: the-super-bar.
def fill_super_bar(actor: Actor[Any], user: Fighter, results: Iterable[RollResult], emptied: SuperBar | None) -> None:
    """The super that has just emptied the bar fills it faster than any other attack."""
    if "super_bar" not in actor.pools:
        return
    bar = next(each.bar for attack in user.attacks if (each := attack.requirement(user.catalog)) and each.bar)
    for_a_hit, for_a_chip = (emptied.super_hit, emptied.super_chip) if emptied else (bar.hit, bar.chip)
    actor.change("super_bar", sum(for_a_hit if each.hits else for_a_chip for each in results if not each.warded_off))
