"""The avatar that the Summon module leaves behind."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.crystallix.combat.effects import (
    DEFENSE,
    RATING,
    Offensive,
    Volley,
    strike,
)
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.module_effects import blow_of, riders_of
from rules.crystallix.move import Move
from rules.crystallix.sheet.attacks import all_numbers, module_key
from rules.play.actions import Answers
from rules.play.actors import Scene


class AvatarAttack(Offensive):
    """A summoned avatar repeats its attack. It has no statuses, and pays nothing."""

    group, key, asks, any_time = "Attacks", "avatar", (DEFENSE, RATING), True

    def __init__(self, user: Fighter, move: Move, is_last_round: bool) -> None:
        self.user, self.name = user, f"{move.attack.title}: avatar"
        stats = all_numbers(move, user.sheet.stats, user.terms)
        damage, accuracy = (
            stats.get(module_key("summon", f"final_{key}"), stats[key]) if is_last_round else stats[key]
            for key in ("damage", "accuracy")
        )
        self.figures = [damage, accuracy]
        # Repel would hurt the avatar, not its owner.
        blow = replace(blow_of(move, stats, accuracy.value, max(damage.value, 0)), in_melee=False)
        self._volley = Volley(blow, riders=riders_of(move, stats, 1))

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"uses.summon": 1}

    def volley(self, answers: Answers) -> Volley:
        return self._volley

    def perform(self, scene: Scene, answers: Answers) -> None:
        strike(scene, self.user, self._volley, answers)


def avatar_actions(user: Fighter) -> Iterator[AvatarAttack]:
    if summon := user.conditions.get("summon"):
        for move in user.moves:
            if move.id == summon.active.choice and not move.is_self_buff:
                yield AvatarAttack(user, move, summon.active.rounds == 1)
