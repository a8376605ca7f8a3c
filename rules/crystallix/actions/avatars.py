"""Ordering an avatar to attack, and summoning a captured essence. Book: Magical Modules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.crystallix.actions.prompts import DEFENCE, RATING, AttackAction
from rules.crystallix.actions.turns import Utility
from rules.crystallix.combat.avatars import CAPTURE, SUMMON, summon_essence
from rules.crystallix.combat.declared import DeclaredAttack, attack_fields, roll_of
from rules.crystallix.combat.effects import strike
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.sheet.attacks import BuiltAttack, main_and_module_numbers, module_key
from rules.play.actions import Action, Answers, Prompt
from rules.play.actors import Scene


# Ruling: avatars.
class AvatarAttack(AttackAction):
    """An avatar repeats its attack, with none of its summoner's statuses. In an encounter it spends its next turn."""

    group, key = "Attacks", "avatar"

    def __init__(self, user: Fighter, attack: BuiltAttack, is_last_round: bool) -> None:
        self.user, self.name = user, f"{attack.title}: avatar"
        # One that has turns of its own doesn't need its summoner's orders.
        self.any_time = not user.notes.has_avatar
        stats = main_and_module_numbers(attack, user.sheet.stats, user.terms)
        damage, accuracy = (
            stats.get(module_key(SUMMON, f"final_{key}"), stats[key]) if is_last_round else stats[key]
            for key in ("damage", "accuracy")
        )
        self.figures = [damage, accuracy]
        roll = replace(roll_of(attack, stats, accuracy.value, max(damage.value, 0)), in_melee=False)
        self._declared = replace(DeclaredAttack(roll, **attack_fields(attack, stats)), weapons=(), is_super=False)

    def prompts(self) -> Sequence[Prompt]:
        return DEFENCE, RATING

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"uses.summon": 1}

    def attack_with(self, answers: Answers) -> DeclaredAttack:
        return self._declared

    def declare(self, answers: Answers) -> DeclaredAttack:
        """Its numbers go by the rounds that are left, so they aren't kept with the sheet."""
        return self._declared

    def perform(self, scene: Scene, answers: Answers) -> None:
        user, field = self.user, scene.battlefield
        if field and (summons := field.summons_of(user.id)):
            scene = replace(scene, actor=field.actor(summons[0]))
            scene.actor.change("actions", -1)
            user = user.other(scene.actor)
        strike(scene, user, self._declared, answers)


class SummonEssence(Utility):
    key, name, group, verb = "essence", "Summon the essence", "Spells", "Summon"
    description = "What you captured fights for you in an encounter, until it falls or the battle ends."

    def __init__(self, user: Fighter) -> None:
        self.user = user

    def perform(self, scene: Scene, answers: Answers) -> None:
        summon_essence(scene, self.user)
        scene.conclude("Summoned")


def avatar_actions(user: Fighter) -> Iterator[Action]:
    if summon := user.statuses.get(SUMMON):
        for attack in user.attacks:
            if attack.id == summon.active.choice and not attack.is_self_buff:
                yield AvatarAttack(user, attack, summon.active.rounds == 1)
    if user.statuses.get(CAPTURE):
        yield SummonEssence(user)
