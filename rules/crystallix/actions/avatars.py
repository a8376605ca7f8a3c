"""The avatar that the Summon module leaves behind. Book: Magical Modules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.crystallix.actions.prompts import DEFENCE, RATING, AttackAction
from rules.crystallix.catalog.types import Status
from rules.crystallix.combat.effects import DeclaredAttack, hit_effects_of, roll_of, strike
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import give_status
from rules.crystallix.sheet.attacks import BuiltAttack, main_and_module_numbers, module_key
from rules.play.actions import Answers
from rules.play.actors import Scene
from rules.wording import counted


class AvatarAttack(AttackAction):
    """A summoned avatar repeats its attack. It has no statuses, and pays nothing."""

    group, key, asks, any_time = "Attacks", "avatar", (DEFENCE, RATING), True

    def __init__(self, user: Fighter, attack: BuiltAttack, is_last_round: bool) -> None:
        self.user, self.name = user, f"{attack.title}: avatar"
        stats = main_and_module_numbers(attack, user.sheet.stats, user.terms)
        damage, accuracy = (
            stats.get(module_key("summon", f"final_{key}"), stats[key]) if is_last_round else stats[key]
            for key in ("damage", "accuracy")
        )
        self.figures = [damage, accuracy]
        # Repel would hurt the avatar, not its owner.
        roll = replace(roll_of(attack, stats, accuracy.value, max(damage.value, 0)), in_melee=False)
        self._declared = DeclaredAttack(roll, effects=hit_effects_of(attack, stats, 1))

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"uses.summon": 1}

    def declare(self, answers: Answers) -> DeclaredAttack:
        return self._declared

    def perform(self, scene: Scene, answers: Answers) -> None:
        strike(scene, self.user, self._declared, answers)


def summon_avatar(scene: Scene, status: Status, attack: BuiltAttack, numbers: Mapping[str, int]) -> None:
    """A new avatar replaces the old."""
    scene.actor.end_statuses(lambda active: active.status == status.key)
    scene.say(f"Your avatar stays for {counted(numbers['rounds'], 'round')}.")
    if numbers["rounds"] > 0:
        # It starts next round, as this round's attack has just been made.
        give_status(scene.actor, status, numbers, rounds=numbers["rounds"] + 1, attack_id=attack.id)
        scene.actor.write(("play", "uses", "summon"), 0)


def avatar_actions(user: Fighter) -> Iterator[AvatarAttack]:
    if summon := user.statuses.get("summon"):
        for attack in user.attacks:
            if attack.id == summon.active.choice and not attack.is_self_buff:
                yield AvatarAttack(user, attack, summon.active.rounds == 1)
