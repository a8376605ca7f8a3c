"""What a super's requirement asks before it, and takes afterwards."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rules.crystallix.catalog.types import Requirement
from rules.crystallix.combat.calculators import SIDES
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import give_status, suffer
from rules.crystallix.move import Move
from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.wording import counted

FIRST_ROUND = 3
CHARGING, BACKUP, UNRELIABLE, FATIGUE = "slow-charge", "calling-for-backup", "unreliable", "extremely-fatiguing"


class SuperUse:
    """One super's requirement, as things stand for its owner."""

    def __init__(self, user: Fighter, move: Move, needs: Requirement) -> None:
        self.user, self.move, self.needs = user, move, needs

    @property
    def has_arrived(self) -> bool:
        """Backup that was called, and paid for, in an earlier round."""
        return bool(self.needs.delay_die) and self._rounds_to_wait(BACKUP) == 0

    @property
    def reliability(self) -> Fraction:
        return Fraction(100 - self.needs.failure_percent, 100)

    def costs(self) -> dict[str, int]:
        needs = self.needs
        costs = {
            "super_bar": needs.bar.full if needs.bar else 0,
            f"attack_uses.{self.move.id}": int(needs.uses_per_battle is not None),
            f"refills.{self.move.id}": int(needs.refills_carried is not None),
        }
        return {pool: cost for pool, cost in costs.items() if cost}

    def obstacle(self) -> str:
        if failed := self.user.conditions.of_attack(UNRELIABLE, self.move.id):
            return f"It failed. Try again in {counted(failed.rounds or 1, 'round')}."
        if wait := self._rounds_to_wait(BACKUP):
            return f"Backup arrives in {counted(wait, 'round')}."
        if self.needs.charging_rounds and (wait := self._rounds_to_wait(CHARGING)) != 0:
            return f"It is charged in {counted(wait, 'round')}." if wait else "Charge it for a whole round first."
        return ""

    def goes_off(self, scene: Scene, costs: Mapping[str, int]) -> bool:
        """Rolls for failure and delay. If it doesn't go off now, this concludes the scene."""
        actor, needs, statuses = scene.actor, self.needs, self.user.catalog.statuses
        actor.end_statuses(lambda active: active.status in (CHARGING, BACKUP) and active.choice == self.move.id)
        if needs.failure_percent and scene.dice.total(1, SIDES, needs.name) <= needs.failure_percent:
            for pool, cost in costs.items():
                actor.change(pool, cost)
            give_status(actor, statuses[UNRELIABLE], rounds=needs.retry_rounds, attack_id=self.move.id)
            scene.conclude("Nothing happens", success=False, total=0)
            return False
        if needs.delay_die and not self.has_arrived and (delay := scene.dice.total(1, needs.delay_die, "Delay") - 1):
            give_status(actor, statuses[BACKUP], rounds=delay + 1, attack_id=self.move.id)
            scene.conclude(f"Backup arrives in {counted(delay, 'round')}")
            return False
        return True

    def pay_afterwards(self, scene: Scene, dealt: int) -> None:
        actor, needs, statuses = scene.actor, self.needs, self.user.catalog.statuses
        scene.say(f"{needs.name}: {needs.description}")
        if needs.refills_carried is None:
            actor.money -= needs.coins
        suffer(scene, actor, needs.name, dealt * needs.self_damage_percent // 100)
        if needs.actions_lost:
            drained = self.user.conditions.total("actions_drained") + needs.actions_lost
            give_status(actor, statuses[FATIGUE], {"actions_drained": drained})
        if status := statuses.get(needs.recovery_status or ""):
            # What is left of this round isn't one of the rounds of recovery.
            give_status(actor, status, rounds=needs.recovery_rounds + 1)

    def _rounds_to_wait(self, key: str) -> int | None:
        active = self.user.conditions.of_attack(key, self.move.id)
        return (active.rounds or 1) - 1 if active else None


class ChargeSuper(Action):
    group, verb, rolls = "Attacks", "Start", False
    description = "Takes your whole turn. Fire it next round."

    def __init__(self, user: Fighter, move: Move, needs: Requirement) -> None:
        self.user, self.move, self.needs = user, move, needs
        self.key, self.name = f"charge.{move.id}", f"Charge {move.attack.title}"

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {pool: self.user.sheet[pool] for pool in ("agi", "actions")}

    def obstacle(self, answers: Answers) -> str:
        first = FIRST_ROUND - self.needs.charging_rounds
        return (
            f"Start from round {first}, to fire in round {FIRST_ROUND}."
            if self.user.character.play.round < first
            else ""
        )

    def perform(self, scene: Scene, answers: Answers) -> None:
        charging = self.user.catalog.statuses[CHARGING]
        give_status(scene.actor, charging, rounds=self.needs.charging_rounds + 1, attack_id=self.move.id)
        scene.conclude("Charging")


class BuyRefill(Action):
    group, verb, rolls, any_time = "Attacks", "Buy", False, True

    def __init__(self, user: Fighter, move: Move, needs: Requirement) -> None:
        self.pool, self.needs = f"refills.{move.id}", needs
        self.key, self.name = f"refill.{move.id}", f"Refill for {move.attack.title}"
        self.carried, self.description = user.sheet.pools[self.pool], f"Costs {counted(needs.coins, 'coin')}."

    def obstacle(self, answers: Answers) -> str:
        return "You can't carry any more." if self.carried.current >= self.carried.maximum.value else ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.money -= self.needs.coins
        scene.actor.change(self.pool, 1)
        scene.conclude("Bought")


def preparations(user: Fighter, move: Move) -> Iterator[Action]:
    needs = move.requirement(user.catalog)
    if needs and needs.charging_rounds:
        yield ChargeSuper(user, move, needs)
    if needs and needs.refills_carried is not None:
        yield BuyRefill(user, move, needs)
