"""Dodging, blocking and parrying an attack whose numbers the GM calls out. Book: Stage 4: The Defense Phase."""

from collections.abc import Iterator, Mapping

from rules.crystallix.catalog.modifiers import DefenceKind
from rules.crystallix.combat.attack import AttackRoll, roll_odds
from rules.crystallix.combat.defence import (
    DefenceOption,
    defence_option,
    in_words,
    is_warded,
    parry_accuracy,
    parrying_attacks,
    roll_needed,
)
from rules.crystallix.combat.effects import take_attack
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene

ACCURACY = Prompt("accuracy", "Their accuracy", 40, least=0, shared=True)
DAMAGE = Prompt("damage", "Their damage", 50, least=0, shared=True)
NO_OR_YES = (Choice("no", "No"), Choice("yes", "Yes"))
PIERCE = Prompt("pierce", "It has Pierce", "no", NO_OR_YES)
CARRIES_STATUS = Prompt("status", "It carries a status", "no", NO_OR_YES, shared=True)


class Defend(Action):
    group = "Defend"

    def __init__(self, user: Fighter, kind: DefenceKind | BuiltAttack) -> None:
        self.user, self.kind = user, kind
        self.multi_hits = user.catalog.modules["multi-hits"].extra_hits_in_top
        asks = [ACCURACY, DAMAGE, Prompt("multi_hits", "Its Multi-Hits", 0, least=0, most=len(self.multi_hits))]
        self.defence: DefenceKind = "parry" if isinstance(kind, BuiltAttack) else kind
        if isinstance(kind, BuiltAttack):
            self.key, self.name = f"defend.parry.{kind.id}", f"Parry with {kind.title}"
            self.description = "If it works you take chip damage, and deal this attack's damage."
            self.figures = [parry_accuracy(user, kind), user.sheet.attacks[kind.id].stats["damage"]]
            asks.append(PIERCE)
        elif kind == "dodge":
            self.key, self.name, self.figures = "defend.dodge", "Dodge", [user.sheet.stats["dodge"]]
            self.description = "Free. If it works, you take the roll as a percentage of the damage."
        else:
            self.key, self.name = "defend.block", "Block"
            self.description = "Always works, and you take d75% of the damage. Each Multi-Hit takes another point."
        self.asks = [*asks, CARRIES_STATUS] if is_warded(user) else asks

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return self._option(answers).costs

    def obstacle(self, answers: Answers) -> str:
        cause = self.user.modifiers.forbidden_by(self.defence)
        if cause:
            return f"{cause}: you can't {self.defence}."
        return self.user.attack_obstacle(self.kind) if isinstance(self.kind, BuiltAttack) else ""

    def odds(self, answers: Answers) -> Odds:
        odds = roll_odds(self._attack_roll(answers), [self._option(answers).defence])
        return Odds(1 - odds.chance, odds.mean_damage, odds.distribution, f"to {self.defence}", "damage taken")

    def perform(self, scene: Scene, answers: Answers) -> None:
        attack_roll, option = self._attack_roll(answers), self._option(answers)
        if option.defence.blocks < attack_roll.blocks_needed:
            scene.say(roll_needed(attack_roll, option.defence))
        result = take_attack(scene, attack_roll, option, self.user, scene.actor, scene.target)
        scene.conclude(in_words(option.defence, result), not result.hits, result.damage)

    def _attack_roll(self, answers: Answers) -> AttackRoll:
        pierce = self.user.catalog.modules["pierce"].numbers["parry_chip_percent"].flat
        return AttackRoll(
            answers["accuracy"],
            answers["damage"],
            extra_hits_in_top=self.multi_hits[: answers["multi_hits"]],
            parry_chip_percent=pierce if answers.get("pierce") == "yes" else 0,
            carries_status=answers.get("status") == "yes",
        )

    def _option(self, answers: Answers) -> DefenceOption:
        return defence_option(self.user, self.user.pools, self._attack_roll(answers), self.kind)


def defence_actions(user: Fighter) -> Iterator[Defend]:
    yield Defend(user, "dodge")
    yield Defend(user, "block")
    yield from (Defend(user, attack) for attack in parrying_attacks(user))
