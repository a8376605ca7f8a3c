"""Dodging, blocking and parrying an attack whose numbers the GM calls out."""

from collections.abc import Iterator, Mapping

from rules.crystallix.catalog.effects import Defense
from rules.crystallix.combat.attack import Blow, blow_odds
from rules.crystallix.combat.defence import (
    Stance,
    in_words,
    parry_accuracy,
    parrying_moves,
    roll_needed,
    stance_for,
    withstand,
)
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.move import Move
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

    def __init__(self, user: Fighter, kind: Defense | Move) -> None:
        self.user, self.kind = user, kind
        self.multi_hits = user.catalog.modules["multi-hits"].extra_hits_in_top
        asks = [ACCURACY, DAMAGE, Prompt("multi_hits", "Its Multi-Hits", 0, least=0, most=len(self.multi_hits))]
        self.defense: Defense = "parry" if isinstance(kind, Move) else kind
        if isinstance(kind, Move):
            self.key, self.name = f"defend.parry.{kind.id}", f"Parry with {kind.attack.title}"
            self.description = "If it works you take chip damage, and deal this attack's damage."
            self.figures = [parry_accuracy(user, kind), user.sheet.attacks[kind.id].stats["damage"]]
            asks.append(PIERCE)
        elif kind == "dodge":
            self.key, self.name, self.figures = "defend.dodge", "Dodge", [user.sheet.stats["dodge"]]
            self.description = "Free. If it works, you take the roll as a percentage of the damage."
        else:
            self.key, self.name = "defend.block", "Block"
            self.description = "Always works, and you take d75% of the damage. Each Multi-Hit takes another point."
        self.asks = [*asks, CARRIES_STATUS] if user.conditions.get("teiwaz") else asks

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return self._stance(answers).costs

    def obstacle(self, answers: Answers) -> str:
        status = self.user.conditions.denying(self.defense)
        return f"{status.name}: you can't {self.defense}." if status else ""

    def odds(self, answers: Answers) -> Odds:
        odds = blow_odds(self._blow(answers), [self._stance(answers).guard])
        return Odds(1 - odds.chance, odds.mean_damage, odds.distribution, f"to {self.defense}", "damage taken")

    def perform(self, scene: Scene, answers: Answers) -> None:
        blow, stance = self._blow(answers), self._stance(answers)
        if stance.guard.blocks < blow.blocks_needed:
            scene.say(roll_needed(blow, stance.guard))
        landing = withstand(scene, blow, stance, self.user, scene.actor, scene.target)
        scene.conclude(in_words(stance.guard, landing), not landing.hits, landing.damage)

    def _blow(self, answers: Answers) -> Blow:
        pierce = self.user.catalog.modules["pierce"].numbers["parry_chip_percent"].flat
        return Blow(
            answers["accuracy"],
            answers["damage"],
            extra_hits_in_top=self.multi_hits[: answers["multi_hits"]],
            parry_chip_percent=pierce if answers.get("pierce") == "yes" else 0,
            carries_status=answers.get("status") == "yes",
        )

    def _stance(self, answers: Answers) -> Stance:
        return stance_for(self.user, self.user.pools, self._blow(answers), self.kind)


def defenses(user: Fighter) -> Iterator[Defend]:
    yield Defend(user, "dodge")
    yield Defend(user, "block")
    yield from (Defend(user, move) for move in parrying_moves(user))
