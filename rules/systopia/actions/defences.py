"""Defender moves: what the target of an attack can answer a miss with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from rules.arithmetic import round_half_up
from rules.play.actions import Answers, Intent
from rules.play.actors import Actor, Combatant, Scene
from rules.play.playbook import why_not
from rules.systopia.combat.attack import FAST, FAST_DEFENSE, Swing, Swung, in_the_blast
from rules.systopia.combat.calculators import AttackQuestion, resolve
from rules.systopia.combat.fighter import elements_of, reach_of, resistance_to
from rules.systopia.sheet.move import Move
from rules.wording import number

if TYPE_CHECKING:
    from rules.systopia.actions.attacks import UseAttack
    from rules.systopia.actions.playbook import SystopiaPlaybook

Kind = Literal["counter", "deflect", "absorb-hp", "absorb-sp"]

NO_DEFENCE = "none"
PURPOSES = {"counter": "hit back", "deflect": "send it back", "absorb-hp": "gain HP", "absorb-sp": "gain SP"}
SHIELD_MARGIN = 5
SHIELD_PENALTY, DEFLECTOR_PENALTY = 2, 6


@dataclass(frozen=True)
class Reply:
    action: "UseAttack"
    kind: Kind
    fast: bool
    """Paid for before the roll, for Fast Defense's bonus."""

    @property
    def value(self) -> str:
        return f"{FAST * self.fast}{self.kind}-{self.action.move.id}"

    @property
    def is_shield(self) -> bool:
        return self.kind != "counter" and (self.kind != "deflect" or self.action.move.has("deflect-shield"))

    @property
    def label(self) -> str:
        costs = self.action.costs(self.action.usual_answers())
        price = ", ".join(f"{number(costs[pool])} {pool.upper()}" for pool in ("tp", "sp", "hp") if pool in costs)
        miss = f"a miss by {SHIELD_MARGIN}" if self.is_shield else "a miss"
        when = f"paid now, for +{FAST_DEFENSE} Evasion" if self.fast else "only if used"
        return f"{self.action.name}: {PURPOSES[self.kind]} on {miss} ({price or 'no cost'} {when})"


def shot_kind(user: Combatant[Any], move: Move) -> str:
    """A spell, or a shot with an element, is energy."""
    if reach_of(move) is not None:
        return ""
    return "energy" if move.type.spell or elements_of(user.character, move) else "physical"


def replies(playbook: "SystopiaPlaybook", defender: Combatant[Any], answers: Answers) -> Iterator[Reply]:
    """Those that suit the attack, and that they can pay for."""
    attacks = defender.character.build.attacks.values()
    if in_the_blast(answers) or not any(each.benefits.get("defender") for each in attacks):
        return
    for action in playbook.attacks(defender):
        if action.move.has("defender") and not why_not(playbook, defender, action, action.usual_answers()):
            for kind in _kinds(action, answers):
                yield Reply(action, kind, fast=False)
                # Evasion is no help against a spell.
                if action.move.has("fast-defense") and "evasion" in answers:
                    yield Reply(action, kind, fast=True)


def _kinds(action: "UseAttack", answers: Answers) -> Iterator[Kind]:
    move, energy = action.move, answers["shot"] == "energy"
    if energy and move.has("absorb-shield"):
        yield from ("absorb-hp", "absorb-sp")
    if (energy and move.has("deflect-shield")) or (answers["shot"] and move.has("deflector")):
        yield "deflect"
    reach = reach_of(move)
    in_reach = action.is_friendly or reach is None or answers["distance"] <= reach
    if in_reach and not move.has("deflect-shield") and not move.has("absorb-shield"):
        yield "counter"


def answer(attack: "UseAttack", scene: Scene, swing: Swing, strikes: Sequence[Swung]) -> None:
    """The target's chosen reply, once however many of the strikes missed."""
    defender, playbook = scene.target, attack.playbook
    if defender is None or swing.answers.get("defence", NO_DEFENCE) == NO_DEFENCE:
        return
    offered = replies(playbook, Combatant(defender.id, defender.character, defender.sheet), swing.answers)
    reply = next((each for each in offered if each.value == swing.answers["defence"]), None)
    if reply is None:
        return
    opening = any(not each.hit and each.missed_by >= SHIELD_MARGIN * reply.is_shield for each in strikes)
    opening &= defender.pools["hp"] > 0
    if not opening and not reply.fast:
        return
    costs = reply.action.costs(reply.action.usual_answers())
    for pool, cost in costs.items():
        defender.change(pool, -cost)
    own = scene.answered_by(defender, "no opening")
    if reply.action.is_friendly:
        own.target = None
    if opening:
        _carry_out(reply, own, scene.actor, attack, swing)
    playbook.afterwards(own, costs)
    scene.retell(f"{defender.character.name}'s {reply.action.name}", own)


def _carry_out(reply: Reply, scene: Scene, attacker: Actor[Any], attack: "UseAttack", swing: Swing) -> None:
    action, damage = reply.action, max(swing.damage, 0) * swing.charge
    if reply.kind == "counter":
        answers = action.answers(Intent(action=action.key), attacker.sheet)
        action.perform(scene, {**answers, **action.weak_points(attacker)})
    elif reply.kind == "absorb-hp":
        _absorb(scene, "hp", round_half_up(Fraction(damage, 2)))
    elif reply.kind == "absorb-sp":
        _absorb(scene, "sp", attack.costs(swing.answers).get("sp", 0))
    else:
        spikes = action.stats.get("shield_damage")
        question = AttackQuestion.model_construct(
            accuracy=scene.actor.sheet["agility_mod"] - (SHIELD_PENALTY if reply.is_shield else DEFLECTOR_PENALTY),
            evasion=attacker.sheet["evasion"],
            damage=damage + (spikes.value if spikes else 0),
            defense=attacker.sheet["defense"],
            resistance=resistance_to(attacker, elements_of(attacker.character, swing.move)),
        )
        hit, dealt = resolve(question, scene.dice.total(1, 20, "To send it back"), action.playbook.rules.house)
        scene.conclude(f"Sent back for {number(dealt)}" if hit else "Sent back, wide")
        action.playbook.hurt(scene, attacker, dealt)


def _absorb(scene: Scene, pool: str, most: int) -> None:
    gained = scene.actor.change(pool, most)
    scene.conclude(f"Absorbs {number(gained)} {pool.upper()}", numbers_of=[scene.actor], otherwise="Absorbs it")
