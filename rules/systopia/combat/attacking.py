"""Making a move from start to finish: its die, its targets, its drawbacks, and the blows that answer it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules.play.actions import Answers, Odds
from rules.play.actors import Actor, Scene
from rules.systopia.character import Effect
from rules.systopia.combat.attack import AttackRoll, RollResult, attack_roll, is_in_the_blast
from rules.systopia.combat.charging import CHARGES, UNCHARGED, charge_on, lose_charge
from rules.systopia.combat.costs import costs_of, face_costs, lock_on, pay
from rules.systopia.combat.damage import heal, hurt, share
from rules.systopia.combat.defence import (
    COUNTERS,
    NO_DEFENCE,
    REACTING,
    absorb,
    counter_answers,
    open_defences,
    send_back,
)
from rules.systopia.combat.effects import strike
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.movement import leap
from rules.systopia.combat.moves import Move
from rules.systopia.combat.statuses import MoveStatus, give_status
from rules.systopia.combat.targets import (
    Aimed,
    is_on_side,
    picked,
    possible_moves,
    with_every_foe,
    with_the_blast,
)
from rules.systopia.sheet.attacks import CLOSE
from rules.wording import listed

NOTHING = Odds(Fraction(), Fraction(), {0: Fraction(1)}, "to hit")
# Book: Drawbacks.
SELF_DEBUFF_ROUNDS = 3
# Book: Effects.
PERCENT_A_DEBUFF = 5


def is_friendly(user: Fighter, move: Move) -> bool:
    """Tell whether a move is aimed at an ally. A Random Attack is if all of its faces are."""
    if not move.attack.is_random:
        return move.is_friendly
    faces = [face for face in user.traits.faces(move) if face]
    return bool(faces) and all(face.is_friendly for face in faces)


def outcomes(user: Fighter, move: Move) -> Sequence[Move | None]:
    """List what a move is equally likely to do to a foe. None is nothing."""
    faces = user.traits.faces(move) if move.attack.is_random else [move]
    return [None if face is None or face.is_friendly else face for face in faces]


def odds_of(user: Fighter, moves: Sequence[Move], answers: Answers) -> Odds:
    """Give the odds of all the strikes together, of one of these moves picked at random."""
    return _mixed(
        [
            _mixed([attack_roll(user, face, answers).odds() if face else NOTHING for face in outcomes(user, move)])
            for move in moves
        ]
    )


def _mixed(odds: Sequence[Odds]) -> Odds:
    if len(odds) < 2:
        return odds[0] if odds else NOTHING
    mixed = Odds.mixed(odds)
    return mixed if all(each.distribution for each in odds) else Odds(mixed.chance, chance_of="to hit")


def make_random_move(scene: Scene, user: Fighter, moves: Sequence[Move], answers: Answers) -> None:
    """Let a die pick one of these moves, then pay for it and make it."""
    move = moves[scene.dice.total(1, len(moves), "Which attack") - 1]
    scene.say(f"It comes out as {move.title}.")
    costs = costs_of(user, move, {})
    pay(scene, move, costs)
    Attacking(scene, user, move, costs, is_aimed_at_a_foe=True).make(answers)


class Attacking:
    """One use of a move that has been paid for."""

    def __init__(
        self,
        scene: Scene,
        user: Fighter,
        move: Move,
        paid: Mapping[str, int],
        *,
        is_aimed_at_a_foe: bool = False,
        provokes: bool = True,
    ) -> None:
        self.scene, self.user, self.move, self.paid, self.provokes = scene, user, move, paid, provokes
        self.is_aimed_at_a_foe = is_aimed_at_a_foe or not is_friendly(user, move)
        self.given: list[Effect] = []
        """These effects have taken hold on other people."""
        self.knocked = 0

    def make(self, answers: Answers) -> None:
        scene, user, whole = self.scene, self.user, self.move
        aimed = picked(scene, user, answers)
        self._let_go(answers)
        face = self._roll_face(aimed) if whole.attack.is_random else whole
        self.move = face or whole
        opportunists = self._opportunists()
        if face is None:
            self._backfire(scene, answers, 1)
            scene.conclude("A dud", success=False, total=0)
        elif face.is_friendly:
            self._help(aimed, answers)
        else:
            self._harm(aimed, answers)
        if face and scene.report.success is not False:
            self._open_combo(whole, face)
        self._pay_drawbacks(was_made=face is not None)
        for foe in opportunists:
            self._suffer_free_attack(foe)
        if to := answers.get("to"):
            leap(scene, user, whole, to)

    def _let_go(self, answers: Answers) -> None:
        """End what the last attack set up."""
        actor = self.scene.actor
        note(actor, opener=None, knocked=None, holding=None)
        if charge_on(self.user, self.move) and answers.get("charge", UNCHARGED) != UNCHARGED:
            note(actor, charge=None)
        else:
            lose_charge(self.scene, actor)

    # Book: Benefits.
    # Ruling: random-faces.
    def _roll_face(self, aimed: Aimed) -> Move | None:
        scene, user = self.scene, self.user
        faces = user.traits.faces(self.move)
        face = faces[scene.dice.total(1, len(faces), "Which move") - 1]
        if face is None:
            return None
        own = user.traits.moves[face.id]
        costs = face_costs(user, own)
        has_nobody = face.has("throw-attack") and bool(aimed) and user.notes.holding != aimed[0][0].id
        if has_nobody or lock_on(user, own) or not user.can_pay(costs):
            scene.say(f"It comes out as {face.title}, which can't be made.")
            return None
        scene.say(f"It comes out as {face.title}.")
        pay(scene, own, costs)
        return face

    def _harm(self, aimed: Aimed, answers: Answers) -> None:
        scene, move, allies = self.scene, self.move, []
        if answers.get("multi") == "all":
            aimed = with_every_foe(scene, self.user, aimed)
        elif move.is_area:
            aimed = with_the_blast(scene, self.user, aimed)
            # Book: Status Effect Benefit.
            if not move.is_item:
                allies = [actor for actor, _ in aimed[1:] if is_on_side(scene, actor)]
                aimed = [each for each in aimed if each[0] not in allies]
        else:
            aimed = aimed[:1]
        scene.aimed = aimed
        scene.at_each_target(aimed[0][1] if aimed else answers, self._strike)
        self._give_to_bystanders(allies, move.good)
        if not aimed and move.is_area:
            MoveStatus(self.user, move, move.good).land(scene, None)

    def _strike(self, scene: Scene, answers: Answers) -> None:
        user, move = self.user, self.move
        roll = attack_roll(user, move, answers)
        results, statuses, knocked = strike(scene, user, move, roll, answers)
        if scene.target is not scene.actor:
            self.given += statuses
        self.knocked = max(self.knocked, knocked)
        if scene.target and user.notes.killer == scene.target.id:
            note(scene.actor, killer=None)
        if not is_in_the_blast(move, answers):
            self._backfire(scene, answers, sum(not each.hit for each in results))
        if scene.target and answers.get("defence", NO_DEFENCE) != NO_DEFENCE:
            self._be_answered(scene, scene.target, roll, results, answers)

    # Book: Status Effect Benefit.
    def _help(self, aimed: Aimed, answers: Answers) -> None:
        scene, move, foes = self.scene, self.move, []
        # Ruling: random-healing.
        if self.is_aimed_at_a_foe or move.is_for_its_user or not (aimed or answers.get("recipient") == "ally"):
            aimed = [(scene.actor, answers)]
        if move.is_area:
            aimed = with_the_blast(scene, self.user, aimed, heals=move.attack.heals)
            foes = [actor for actor, _ in aimed[1:] if not is_on_side(scene, actor)]
            aimed = [each for each in aimed if each[0] not in foes]
        scene.aimed = aimed if move.is_area else aimed[:1]
        scene.target = aimed[0][0] if aimed else None
        scene.at_each_target(answers, self._aid)
        self._give_to_bystanders(foes, move.bad)

    def _aid(self, scene: Scene, answers: Answers) -> None:
        move, friend = self.move, scene.target
        if move.attack.heals:
            die, strikes = move.numbers.get("damage_die", 0), range(answers.get("strikes", 1))
            amount = sum(scene.dice.total(2, die, "Healing") if die > 0 else move.damage for _ in strikes)
            heal(scene, friend, amount * CHARGES.get(answers.get("charge", ""), 1))
        who = scene.actor if move.attack.status_target == "self" else friend
        # An area's status passes over whoever made it.
        if not (move.is_area and who is scene.actor):
            landed = MoveStatus(self.user, move, move.good if move.is_area else move.good + move.bad).land(scene, who)
            self.given += [] if who is scene.actor else landed

    def _give_to_bystanders(self, others: Sequence[Actor[Any]], effects: Sequence[Effect]) -> None:
        for other in others if effects else ():
            if other is not self.scene.actor:
                own = self.scene.aimed_at(other)
                self.given += MoveStatus(self.user, self.move, effects).land(own, other)
                self.scene.retell(other.character.name, own)

    # Book: Benefits.
    def _open_combo(self, whole: Move, face: Move) -> None:
        moves = self.user.traits.moves
        opener = next((each for each in (moves.get(face.id), whole) if each and each.follow_ups), None)
        if opener and not whole.is_item and (titles := [moves[key].title for key in opener.follow_ups if key in moves]):
            self.scene.say(f"You may follow with {listed(titles, 'or')}.", numbers_of=[self.scene.actor])
            note(self.scene.actor, opener=opener.id, knocked=self.knocked or None)

    # Book: Drawbacks.
    # Ruling: backfiring.
    def _backfire(self, scene: Scene, answers: Answers, misses: int) -> None:
        user, move = self.user, self.move
        if misses and move.has("backfiring-attack"):
            own, at_user = scene.aimed_at(scene.actor), {"target": user, "charge": answers.get("charge", "")}
            roll = attack_roll(user, move, at_user)._replace(certain=True, is_save=False, machinegun=False)
            strike(own, user, move, roll._replace(strikes=misses, lucky=False), at_user)
            scene.retell("It backfires on you", own)

    # Book: Drawbacks.
    def _pay_drawbacks(self, *, was_made: bool) -> None:
        scene, user, move = self.scene, self.user, self.move
        actor, attack = scene.actor, move.attack
        # Ruling: status-on-yourself.
        if was_made and attack.status.also_self:
            MoveStatus(user, move, move.good + move.bad).give(scene, actor, "On you too: ")
        if was_made and move.has("pain-split"):
            self._split_pain()
        if percent := move.numbers.get("self_debuff"):
            debuff = Effect(effect="stat-debuff", levels=max(percent // PERCENT_A_DEBUFF, 1), stat=attack.stat)
            if give_status(scene, actor, debuff, SELF_DEBUFF_ROUNDS, user.rules):
                scene.say(f"Self-Debuff: your {attack.stat.title()} drops {percent}% for three rounds.")
        for entry in map(attack.catalog.benefit_or_drawback, attack.counts):
            if entry.reminds:
                scene.say(entry.description)
        if attack.is_stationary:
            note(actor, stationary=True)

    def _split_pain(self) -> None:
        scene, user, known = self.scene, self.user, self.user.catalog.status_effects
        if half := share(abs(scene.report.total or 0), 50):
            scene.say("Pain Split: you take half.")
            hurt(scene, scene.actor, half, user.rules)
        suffered = [each for each in self.move.bad if each in self.given] + [
            each.model_copy(update={"effect": opposite})
            for each in self.move.good
            if (opposite := known[each.effect].opposite)
        ]
        MoveStatus(user, self.move, suffered).give(scene, scene.actor, "Pain Split gives you ")

    # Book: Drawbacks.
    # Ruling: free-attacks.
    def _opportunists(self) -> list[str]:
        field = self.scene.battlefield
        return field.foes(self.user.id, CLOSE) if field and self.provokes and self.move.has("risky-strike") else []

    def _suffer_free_attack(self, foe_id: str) -> None:
        scene, field = self.scene, self.scene.battlefield
        assert field
        if scene.actor.pools["hp"] > 0 and (move := free_attack(Fighter.on(field, foe_id, self.user.rules))):
            foe = Fighter(actor := field.actor(foe_id), self.user.rules)
            own, costs = scene.answered_by(actor), costs_of(foe, move, {}) | {"tp": 0}
            pay(own, move, costs)
            Attacking(own, foe, move, costs, provokes=False).make({})
            scene.retell(f"{actor.character.name}'s free {move.title}", own)

    # Ruling: counters.
    def _be_answered(
        self, scene: Scene, target: Actor[Any], roll: AttackRoll, results: Sequence[RollResult], answers: Answers
    ) -> None:
        """Make the defence that the target chose, once however many of the strikes missed."""
        rules, chosen = self.user.rules, answers["defence"]
        # Fast Defense was settled before the roll, so it is paid for whatever the hit has done.
        offered = open_defences(Fighter(target.combatant, rules), self.user, self.move, answers)
        defence, defender = next((each for each in offered if each.value == chosen), None), Fighter(target, rules)
        if defence is None:
            return
        misses = [each.missed_by for each in results if defence.answers(each)]
        is_open = bool(misses) and not defender.refusal(*REACTING) and defender.can_pay(defence.costs)
        if not (is_open or defence.evasion):
            return
        own = scene.answered_by(target, "no opening")
        pay(own, defence.move, defence.costs)
        if defence.is_shield:
            note(target, shield_up=defence.move.id)
        if is_open:
            own.report.result = ""
            reply = Attacking(own, defender, defence.move, defence.costs, is_aimed_at_a_foe=True)
            if defence.kind in COUNTERS:
                reply.make(counter_answers(defence.move, defence.kind))
            else:
                if defence.kind == "deflect":
                    send_back(own, defender, defence, self.move, roll, max(misses))
                else:
                    absorb(own, defence.kind, roll, self.paid.get("sp", 0))
                reply.pay_for_a_shield()
        scene.retell(f"{target.character.name}'s {defence.move.title}", own)

    def pay_for_a_shield(self) -> None:
        """Apply the drawbacks of a move that has turned a shot aside, and its good effects."""
        opportunists = self._opportunists()
        if not self.move.attack.status.also_self:
            MoveStatus(self.user, self.move, self.move.good).give(self.scene, self.scene.actor)
        self._pay_drawbacks(was_made=True)
        for foe in opportunists:
            self._suffer_free_attack(foe)


# Ruling: free-attacks.
def free_attack(fighter: Fighter) -> Move | None:
    """Pick the attack for an opening: the hardest normal, or with none the quickest of the rest."""
    if fighter.refusal(*REACTING) or fighter.notes.charge:
        return None
    moves = [move for move in possible_moves(fighter, None, CLOSE, free=True) if not is_friendly(fighter, move)]

    def rank(move: Move) -> tuple[bool, bool, int]:
        is_normal, has_a_price = move.attack.type.family == "normal", set(costs_of(fighter, move, {})) > {"tp"}
        return has_a_price, not is_normal, -move.damage if is_normal else move.numbers["tp"]

    return min(moves, key=rank, default=None)
