"""Using an attack: its costs, its rolls, and what follows for both sides."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules.arithmetic import round_half_up
from rules.fields import in_order
from rules.odds import AttackOdds, Outcome
from rules.options import Choice
from rules.play.actions import Action, Answers, Ask, Odds
from rules.play.actors import Actor, Combatant, Scene
from rules.play.playbook import AnyPlaybook
from rules.systopia.build import SystopiaCharacter
from rules.systopia.combat import D20, AttackQuestion, resolve
from rules.systopia.elements import resistance_key
from rules.systopia.healing import RECIPIENT, heal
from rules.systopia.links import links_from
from rules.systopia.move import Move
from rules.systopia.status import status_of, target_of
from rules.wording import counted, listed, number

EVASION = Ask("evasion", "Their Evasion", 14, shared=True, target_stat="evasion")
SAVE = Ask("save", "Their Agility mod", 4, shared=True, target_stat="agility_mod")
DEFENSE = Ask("defense", "Their Defense", 0, shared=True, target_stat="defense")
CHARGES = {"1": 1, "2": 2, "3": 4}
"""Damage multipliers, by the multiple of the TP paid."""
CHARGE = Ask("charge", "Charge", "1", [Choice("1", "None"), Choice("2", "×2 damage"), Choice("3", "×4 damage")])
MACHINEGUN_STEP = 5
# Random Damage with a larger die than this has only its chance to hit worked out.
MOST_EXACT_DIE = 200


def _two_dice(sides: int) -> dict[int, int]:
    """The ways to roll each total."""
    return {total: sides - abs(sides + 1 - total) for total in range(2, 2 * sides + 1)}


class UseAttack(Action):
    group = "Attacks"

    def __init__(
        self, playbook: AnyPlaybook, user: Combatant[SystopiaCharacter], move: Move, moves: Mapping[str, Move]
    ) -> None:
        self.playbook, self.user, self.move, self.moves = playbook, user, move, moves
        self.stats = user.sheet.attacks[move.id].stats
        self.key, self.name, self.description = f"attack.{move.id}", move.attack.title, move.attack.description
        self.figures = [self.stats[key] for key in ("damage", "accuracy", "dc") if key in self.stats]
        self.is_random = move.has("random-attack")
        self.is_friendly = move.has("healing") or (move.has("status-effect") and target_of(move) in ("self", "ally"))
        self.is_friendly &= not self.is_random
        if self.is_friendly:
            self.verb, self.rolls = "Use", False
            asks = [] if target_of(move) == "self" and not move.has("healing") else [RECIPIENT]
        else:
            asks = [EVASION, SAVE, DEFENSE] if self.is_random else [SAVE if move.type.spell else EVASION, DEFENSE]
            if element := move.attack.element:
                asks.append(Ask("resistance", "Their resistance (%)", 0, target_stat=resistance_key(element)))
        if move.has("charge"):
            asks.append(CHARGE)
        if "strikes" in self.stats:
            asks.append(Ask("strikes", "Strikes", 1, least=1, most=self.stats["strikes"].value))
        self.asks = asks

    def costs(self, answers: Answers) -> Mapping[str, int]:
        stats = self.stats
        costs = {
            "tp": stats.get("tp_paid", stats["tp"]).value * int(answers.get("charge", 1)),
            "sp": stats["sp"].value * answers.get("strikes", 1),
            "hp": stats["hp_cost"].value if "hp_cost" in stats else 0,
            f"attack_uses.{self.move.id}": int("uses" in stats),
        }
        return {pool: cost for pool, cost in costs.items() if cost > 0}

    def obstacle(self, answers: Answers) -> str:
        dealt = self.user.sheet.pools.get(f"overdrive.{self.move.id}")
        if dealt and dealt.current < dealt.maximum.value:
            return f"Overdrive: deal {number(dealt.maximum.value - dealt.current)} more damage first."
        return ""

    def odds(self, answers: Answers) -> Odds | None:
        """Of one strike."""
        if self.is_friendly:
            return None
        faces = self._faces() if self.is_random else [self.move]
        if any(move and self._damage_die(move) > MOST_EXACT_DIE for move in faces):
            hits = sum(self._outcome(move, answers, die, 0).hit for move in faces if move for die in D20)
            return Odds(Fraction(hits, 20 * len(faces)), chance_of="to hit")
        return Odds.mixed([Odds.of_attack(self._strike_odds(move, answers)) for move in faces])

    def perform(self, scene: Scene, answers: Answers) -> None:
        if self.is_friendly:
            self._aid(scene, answers)
        elif self.is_random:
            faces = self._faces()
            if move := faces[scene.dice.total(1, len(faces), "Which move") - 1]:
                scene.say(f"It comes out as {move.attack.title}.")
                self._attack(scene, move, answers)
            else:
                scene.conclude("A dud", success=False, total=0)
        else:
            self._attack(scene, self.move, answers)
        self._pay_drawbacks(scene)

    def _faces(self) -> list[Move | None]:
        linked = {int(link.place): link.target for link in links_from(self.move) if link.field == "random_moves"}
        return [self.moves.get(linked.get(face, "")) for face in range(1, self.move.grade.random_faces + 1)]

    def _stat(self, move: Move, key: str, default: Any = None) -> Any:
        stat = self.user.sheet.attacks[move.id].stats.get(key)
        return stat.value if stat else default

    def _damage_die(self, move: Move) -> int:
        return 10 * round_half_up(Fraction(self._stat(move, "damage"), 10)) if move.has("random-damage") else 0

    def _outcome(self, move: Move, answers: Answers, die: int, damage: int) -> Outcome:
        accuracy, evasion = self._stat(move, "accuracy", 0), answers.get("evasion", 0)
        question = AttackQuestion.model_construct(
            accuracy=accuracy,
            # Just low enough for any face to hit.
            evasion=accuracy if move.always_lands else evasion,
            dc=None if move.always_lands else self._stat(move, "dc"),
            save=answers.get("save"),
            damage=max(damage, 0) * CHARGES[answers.get("charge", "1")],
            defense=answers["defense"] * (2 if move.has("armor-challenged") else 1),
            resistance=answers.get("resistance", 0),
            critical_from=21 if move.always_lands else self._stat(move, "critical_from", 21),
        )
        outcome = resolve(question, die, self.playbook.rules.house)
        if outcome.hit and move.has("machinegun") and not move.type.spell and not move.always_lands:
            return Outcome(True, outcome.damage * (1 + (die + accuracy - evasion) // MACHINEGUN_STEP))
        return outcome

    def _strike_odds(self, move: Move | None, answers: Answers) -> AttackOdds:
        if move is None:
            return AttackOdds(Counter([Outcome(hit=False, damage=0)]))
        sides = self._damage_die(move)
        ways: Counter[Outcome] = Counter()
        for damage, count in (_two_dice(sides) if sides > 0 else {self._stat(move, "damage"): 1}).items():
            for die in D20:
                ways[self._outcome(move, answers, die, damage)] += count
        return AttackOdds(ways)

    def _attack(self, scene: Scene, move: Move, answers: Answers) -> None:
        outcomes = [self._strike(scene, move, answers) for _ in range(answers.get("strikes", 1))]
        hits, damage = sum(outcome.hit for outcome in outcomes), sum(outcome.damage for outcome in outcomes)
        if damage < 0:
            result = f"It heals them by {number(-damage)}"
        elif len(outcomes) > 1:
            result = f"{hits} of {len(outcomes)} hit, for {number(damage)}"
        else:
            missed = f"They save, and take {number(damage)}" if move.type.spell else "Miss"
            result = f"Hit for {number(damage)}" if hits else missed
        scene.conclude(result, success=hits > 0, total=damage)
        if scene.target and damage > 0:
            self.playbook.hurt(scene, scene.target, damage)
        elif scene.target:
            scene.target.change("hp", -damage)
        if hits:
            self._describe_effects(scene, move)

    def _strike(self, scene: Scene, move: Move, answers: Answers) -> Outcome:
        die = 10 if move.always_lands else scene.dice.total(1, 20, "Their save" if move.type.spell else "To hit")
        damage, sides = self._stat(move, "damage"), self._damage_die(move)
        lands = self._outcome(move, answers, die, damage).hit or move.type.spell
        if sides > 0 and lands:
            damage = scene.dice.total(2, sides, "Damage")
        outcome = self._outcome(move, answers, die, damage)
        if move.type.spell and not move.always_lands:
            scene.say(f"Their {number(die + answers['save'])} against DC {self._stat(move, 'dc')}.")
        elif not move.always_lands:
            critical = " A critical hit!" if outcome.hit and die >= self._stat(move, "critical_from", 21) else ""
            scene.say(f"{number(die + self._stat(move, 'accuracy'))} against Evasion {answers['evasion']}.{critical}")
        if not outcome.hit and move.has("backfiring-attack"):
            scene.say("It backfires on you.")
            self.playbook.hurt(scene, scene.actor, max(damage - self.user.sheet["defense"], 0))
        return outcome

    def _aid(self, scene: Scene, answers: Answers) -> None:
        friend = scene.actor if answers.get("recipient", "self") == "self" else None
        friend = scene.target if scene.target and "recipient" in answers else friend
        if self.move.has("healing"):
            amount = self.stats["damage"].value * CHARGES[answers.get("charge", "1")] * answers.get("strikes", 1)
            heal(scene, friend, max(amount, 0))
        if friend:
            self._give_status(friend, self.move)
        self._describe_effects(scene, self.move)

    def _give_status(self, recipient: Actor[Any], move: Move) -> None:
        for _, chosen in in_order(status_of(move).effects) if move.has("status-effect") else ():
            if chosen.levels > 0 and chosen.effect in move.catalog.status_effects:
                choice = {"stat": chosen.stat, "element": chosen.element}.get(
                    move.catalog.status_effects[chosen.effect].choice or ""
                )
                recipient.add_status(chosen.effect, self._stat(move, "status_rounds"), chosen.levels, choice)

    def _describe_effects(self, scene: Scene, move: Move) -> None:
        status = status_of(move)
        if move.has("status-effect") and status.effects:
            names = listed([self.playbook.status_name(chosen.effect) for _, chosen in in_order(status.effects)])
            saves = status.save not in (None, "none") and not self.is_friendly
            save = f", unless they make a DC {self._stat(move, 'status_dc')} {status.save} save" if saves else ""
            scene.say(f"{names} for {counted(self._stat(move, 'status_rounds'), 'round')}{save}.")
        for key in ("knockback", "sp_damage", "area_dc"):
            if (stat := self.user.sheet.attacks[move.id].stats.get(key)) and stat.value:
                scene.say(f"{stat.label} {stat}.")
        follow_ups = [self.moves.get(link.target) for link in links_from(move) if link.field == "combo"]
        if titles := [follow_up.attack.title for follow_up in follow_ups if follow_up]:
            scene.say(f"You may follow with {listed(titles, 'or')}.")

    def _pay_drawbacks(self, scene: Scene) -> None:
        move, actor, dealt = self.move, scene.actor, max(scene.report.total or 0, 0)
        if move.has("pain-split") and dealt:
            scene.say("Pain Split: you take half.")
            self.playbook.hurt(scene, actor, round_half_up(Fraction(dealt, 2)))
        if status_of(move).also_self or (move.has("pain-split") and scene.report.success):
            self._give_status(actor, move)
        if percent := self._stat(move, "self_debuff"):
            scene.say(f"Self-Debuff: your {move.stat.title()} drops {percent}% for three rounds.")
            actor.add_status("stat-debuff", 3, percent // 5, move.stat)
        for key in ("risky-strike", "stationary"):
            if move.has(key):
                scene.say(move.catalog.drawbacks[key].description)
        for pool in actor.pools:
            if pool.startswith("overdrive.") and not self.is_friendly:
                actor.change(pool, dealt)
        if f"gauges.{move.id}" in actor.pools:
            actor.change(f"gauges.{move.id}", -self.stats["sp"].value)
