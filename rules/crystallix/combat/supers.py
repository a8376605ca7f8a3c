"""What a super's requirement asks before it, and takes afterwards. Book: Super Move Activation Requirements."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.crystallix.catalog.types import Requirement, SuperBar
from rules.crystallix.combat.attack import SIDES, RollResult
from rules.crystallix.combat.damage import hurt
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.gear import lose, permanent_gear
from rules.crystallix.combat.notes import note
from rules.crystallix.combat.statuses import give_status
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.play.actions import Answers
from rules.play.actors import Actor, Scene
from rules.play.playbook import NotNow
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
        if self.requirement.needs == "sacrifice" and not permanent_gear(self.user):
            return "You have no permanent equipment to sacrifice."
        return ""

    # Ruling: supers-in-an-encounter.
    def encounter_obstacle(self, answers: Answers, target: str | None) -> str:
        """Say what an encounter knows against it. On the Play tab, the table sees to these."""
        notes = self.user.notes
        match self.requirement.needs:
            case "feud" if not _names(notes.feuds, target):
                return "Final Feud: they must first aim a super at you, or stagger you."
            case "revenge" if not _names(notes.revenge, target):
                return "Revenge: they must first knock you out, and an ally revive you."
            case "partner" if not notes.in_tandem:
                return "Team Super: an ally must just have used a super with another requirement."
            case "power" if answers.get("power") == "none":
                return "There is no power source nearby."
        return ""

    def goes_off(self, scene: Scene, costs: Mapping[str, int], answers: Answers) -> bool:
        """Roll for failure and delay. If it doesn't go off now, this concludes the scene."""
        is_unchecked = not scene.aimed and (scene.battlefield or answers.get("power") == "none")
        if is_unchecked and (reason := self.encounter_obstacle(answers, None)):
            raise NotNow(reason)
        actor, requirement, statuses = scene.actor, self.requirement, self.user.catalog.statuses
        actor.end_statuses(lambda active: active.status in (CHARGING, BACKUP) and active.choice == self.attack.id)
        if requirement.failure_percent and scene.dice.total(1, SIDES, requirement.name) <= requirement.failure_percent:
            for pool, cost in costs.items():
                actor.change(pool, cost)
            give_status(actor, statuses[UNRELIABLE], rounds=requirement.retry_rounds, choice=self.attack.id)
            scene.conclude("Nothing happens", success=False, total=0)
            return False
        if (
            requirement.delay_die
            and not self.has_arrived
            and (delay := scene.dice.total(1, requirement.delay_die, "Delay") - 1)
        ):
            give_status(actor, statuses[BACKUP], rounds=delay + 1, choice=self.attack.id)
            scene.conclude(f"Backup arrives in {counted(delay, 'round')}")
            return False
        return True

    # Ruling: after-a-super.
    def pay_afterwards(self, scene: Scene, dealt: int, answers: Answers) -> None:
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
        if given_up := self.user.gear.get(answers.get("sacrifice", "")):
            lose(actor, given_up)
            scene.say(f"{given_up.name} is destroyed.")
        if scene.battlefield:
            self._keep_the_score(scene, scene.battlefield)

    def _keep_the_score(self, scene: Scene, field: Battlefield) -> None:
        actor, needs = scene.actor, self.requirement.needs
        if needs == "revenge":
            avenged = [target.id for target, _ in scene.aimed] or list(self.user.notes.revenge)[:1]
            note(actor, revenge=dict.fromkeys(avenged))
        if needs == "partner":
            note(actor, in_tandem=None)
            return
        for ally in field.allies(actor.id):
            if "partner" in Fighter(field.combatant(ally), self.user.rules).abilities:
                note(field.actor(ally), in_tandem=True)

    def _rounds_to_wait(self, key: str) -> int | None:
        active = self.user.statuses.of_attack(key, self.attack.id)
        return (active.rounds or 1) - 1 if active else None


def _names(foes: Mapping[str, int], target: str | None) -> bool:
    """A super with no target needs only someone to be named."""
    return bool(foes) if target is None else target in foes


# Ruling: the-super-bar.
def fill_super_bar(actor: Actor[Any], user: Fighter, results: Iterable[RollResult], emptied: SuperBar | None) -> None:
    """The super that has just emptied the bar fills it faster than any other attack."""
    if "super_bar" not in actor.pools:
        return
    bar = next(each.bar for attack in user.attacks if (each := attack.requirement(user.catalog)) and each.bar)
    for_a_hit, for_a_chip = (emptied.super_hit, emptied.super_chip) if emptied else (bar.hit, bar.chip)
    touched = (each for each in results if not (each.warded_off or each.is_clean_miss))
    actor.change("super_bar", sum(for_a_hit if each.hits else for_a_chip for each in touched))
