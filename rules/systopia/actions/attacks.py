"""Using an attack: its costs, its rolls, and what follows for both sides."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.arithmetic import round_half_up
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Combatant, Scene
from rules.systopia.actions.defences import answer
from rules.systopia.character import SystopiaCharacter
from rules.systopia.combat.attack import CHARGES, Swing
from rules.systopia.combat.damage import RECIPIENT, heal
from rules.systopia.combat.effects import follow_hits
from rules.systopia.combat.fighter import Someone, weak_points
from rules.systopia.combat.statuses import Infliction, effects_of, give
from rules.systopia.combat.turn_notes import note
from rules.systopia.sheet.elements import resistance_key
from rules.systopia.sheet.links import Link, links_from
from rules.systopia.sheet.move import Move
from rules.systopia.sheet.status_effects import status_of, target_of
from rules.wording import listed, number

if TYPE_CHECKING:
    from rules.systopia.actions.playbook import SystopiaPlaybook

EVASION = Prompt("evasion", "Their Evasion", 14, shared=True, target_stat="evasion")
SAVE = Prompt("save", "Their Agility mod", 4, shared=True, target_stat="agility_mod")
DEFENSE = Prompt("defense", "Their Defense", 0, shared=True, target_stat="defense")
CHARGE = Prompt("charge", "Charge", "1", [Choice("1", "None"), Choice("2", "×2 damage"), Choice("3", "×4 damage")])
SPECIALIST = Prompt("specialist", "Specialist applies", "no", [Choice("no", "No"), Choice("yes", "Yes")])
MULTI_HITTER = Prompt("multi", "Multi-Hitter", "one", [Choice("one", "Save it"), Choice("all", "Every foe")])
MULTI_HITTER_USES = "uses.multi_hitter_uses"
NOTHING = Odds(Fraction(), Fraction(), {0: Fraction(1)}, "to hit")


class UseAttack(Action):
    group = "Attacks"

    def __init__(
        self,
        playbook: "SystopiaPlaybook",
        user: Combatant[SystopiaCharacter],
        move: Move,
        moves: Mapping[str, Move],
        created_by: Sequence[Link],
    ) -> None:
        """`created_by` has the links through which alone this move exists, if it has no slot."""
        self.playbook, self.user, self.move, self.moves, self.created_by = playbook, user, move, moves, created_by
        self.stats = user.sheet.attacks[move.id].stats
        self.key, self.name, self.description = f"attack.{move.id}", move.attack.title, move.attack.description
        self.figures = [self.stats[key] for key in ("damage", "accuracy", "dc") if key in self.stats]
        self.is_random = move.has("random-attack")
        self.is_friendly = not self.is_random and (move.has("healing") or self._is_blessing())
        if self.is_friendly:
            self.verb, self.rolls = "Use", False
            asks = [] if target_of(move) == "self" and not move.has("healing") else [RECIPIENT]
        else:
            asks = [EVASION, SAVE, DEFENSE] if self.is_random else [SAVE if move.type.spell else EVASION, DEFENSE]
            if element := move.attack.element:
                asks.append(Prompt("resistance", "Their resistance (%)", 0, target_stat=resistance_key(element)))
            if "specialist_accuracy" in user.sheet.stats and EVASION in asks:
                asks.append(SPECIALIST)
            if MULTI_HITTER_USES in user.sheet.pools:
                asks.append(MULTI_HITTER)
        if move.has("charge"):
            asks.append(CHARGE)
        if "strikes" in self.stats:
            asks.append(Prompt("strikes", "Strikes", 1, least=1, most=self.stats["strikes"].value))
        self.asks = asks

    def costs(self, answers: Answers) -> Mapping[str, int]:
        stats = self.stats
        costs = {
            "tp": stats.get("tp_paid", stats["tp"]).value * int(answers.get("charge", 1)),
            "sp": stats["sp"].value * answers.get("strikes", 1),
            "hp": stats["hp_cost"].value if "hp_cost" in stats else 0,
            f"attack_uses.{self.move.id}": int("uses" in stats),
            MULTI_HITTER_USES: int(answers.get("multi") == "all"),
        }
        return {pool: cost for pool, cost in costs.items() if cost > 0}

    def obstacle(self, answers: Answers) -> str:
        dealt = self.user.sheet.pools.get(f"overdrive.{self.move.id}")
        if dealt and dealt.current < dealt.maximum.value:
            return f"Overdrive: deal {number(dealt.maximum.value - dealt.current)} more damage first."
        return ""

    def weak_points(self, target: Someone) -> Answers:
        return weak_points(self.user.character, self.move, self._faces() if self.is_random else (), target)

    def odds(self, answers: Answers) -> Odds | None:
        """Of all its strikes together."""
        if self.is_friendly:
            return None
        if not self.is_random:
            return self._swing(self.move, answers).odds()
        faces = [
            self._swing(move, answers).odds() if move and not move.has("healing") else NOTHING for move in self._faces()
        ]
        mixed = Odds.mixed(faces)
        return mixed if all(each.distribution for each in faces) else Odds(mixed.chance, chance_of="to hit")

    def perform(self, scene: Scene, answers: Answers) -> None:
        move: Move | None = self.move
        if self.is_random:
            faces = self._faces()
            if move := faces[scene.dice.total(1, len(faces), "Which move") - 1]:
                scene.say(f"It comes out as {move.attack.title}.")
        # Any attack lets go of what the last one set up.
        note(scene.actor, opener=None, holding=None)
        if move is None:
            scene.conclude("A dud", success=False, total=0)
        elif self.is_friendly:
            scene.at_each_target(answers, self._aid)
        elif move.has("healing"):
            heal(scene, scene.actor, max(self._swing(move, answers).damage, 0))
        else:
            scene.at_each_target(answers, lambda own, own_answers: self._attack(own, move, own_answers))
        if move and scene.report.success is not False:
            self._open_combo(scene, move)
        self._pay_drawbacks(scene, harmed=move is not None and not move.has("healing"))

    def _is_blessing(self) -> bool:
        move = self.move
        if target_of(move) == "area":
            return self.stats["damage"].value <= 0 and effects_of(move) == effects_of(move, positive=True) != []
        return move.has("status-effect") and target_of(move) in ("self", "ally")

    def _faces(self) -> list[Move | None]:
        linked = {int(link.place): link.target for link in links_from(self.move) if link.field == "random_moves"}
        return [self.moves.get(linked.get(face, "")) for face in range(1, self.move.grade.random_faces + 1)]

    def _swing(self, move: Move, answers: Answers) -> Swing:
        return Swing(move, self.user.sheet, answers, self.playbook.rules.house)

    def _attack(self, scene: Scene, move: Move, answers: Answers) -> None:
        swing, strikes = self._swing(move, answers), []
        for _ in range(swing.strikes):
            strikes.append(swing.roll(scene))
            if not strikes[-1].hit and move.has("backfiring-attack") and not swing.bystander:
                scene.say("It backfires on you.")
                self.playbook.hurt(scene, scene.actor, max(swing.damage - self.user.sheet["defense"], 0))
        hits, damage = sum(each.hit for each in strikes), sum(each.damage for each in strikes)
        if damage < 0:
            result = f"It heals them by {number(-damage)}"
        elif len(strikes) > 1:
            result = f"{hits} of {len(strikes)} hit, for {number(damage)}"
        elif hits:
            result = f"Hit for {number(damage)}"
        else:
            result = "Miss" if swing.dc is None else f"They save, and take {number(damage)}"
        scene.conclude(result, success=hits > 0, total=damage)
        if scene.target:
            self.playbook.hurt(scene, scene.target, damage)
        if hits:
            follow_hits(self.playbook, scene, swing, hits)
        answer(self, scene, swing, strikes)

    def _aid(self, scene: Scene, answers: Answers) -> None:
        move, area = self.move, self.move.has("area-effect")
        friend = scene.actor if answers.get("recipient", "self") == "self" else None
        friend = scene.target if scene.target and "recipient" in answers else friend
        if move.has("healing"):
            amount = self.stats["damage"].value * CHARGES[answers.get("charge", "1")] * answers.get("strikes", 1)
            heal(scene, friend, max(amount, 0))
        # An area's status passes over whoever made it.
        who = None if area and friend is scene.actor else friend
        infliction = Infliction(move, self.user.sheet, effects_of(move, positive=True if area else None))
        if who:
            infliction.give(scene, who, infliction.effects)
        if who or scene.target is None:
            infliction.describe(scene)

    def _open_combo(self, scene: Scene, move: Move) -> None:
        follow_ups = [self.moves.get(link.target) for link in links_from(move) if link.field == "combo"]
        if titles := [follow_up.attack.title for follow_up in follow_ups if follow_up]:
            scene.say(f"You may follow with {listed(titles, 'or')}.", numbers_of=[scene.actor])
            note(scene.actor, opener=move.id)

    def _pay_drawbacks(self, scene: Scene, *, harmed: bool) -> None:
        move, actor, dealt = self.move, scene.actor, max(scene.report.total or 0, 0)
        if move.has("pain-split") and dealt:
            scene.say("Pain Split: you take half.")
            self.playbook.hurt(scene, actor, round_half_up(Fraction(dealt, 2)))
        if status_of(move).also_self or (move.has("pain-split") and scene.report.success and not self.is_friendly):
            infliction = Infliction(move, self.user.sheet, effects_of(move))
            infliction.give(scene, actor, infliction.effects)
        if debuff := self.stats.get("self_debuff"):
            scene.say(f"Self-Debuff: your {move.stat.title()} drops {debuff.value}% for three rounds.")
            give(scene, actor, "stat-debuff", 3, debuff.value // 5, move.stat)
        for key in ("risky-strike", "stationary"):
            if move.has(key):
                scene.say(move.catalog.drawbacks[key].description)
        if move.has("stationary"):
            note(actor, stationary=True)
        for pool in actor.pools:
            if pool.startswith("overdrive.") and harmed:
                actor.change(pool, dealt)
        if f"gauges.{move.id}" in actor.pools:
            actor.change(f"gauges.{move.id}", -self.stats["sp"].value)
