"""Defender moves: what the target of an attack can answer a miss with.

Book: Benefits.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.play.actions import Answers
from rules.play.actors import Scene
from rules.systopia.combat.attack import AttackRoll, RollResult, attack_roll, is_in_the_blast
from rules.systopia.combat.costs import costs_of, lock_on
from rules.systopia.combat.damage import regain, share
from rules.systopia.combat.effects import strike
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.moves import Move
from rules.wording import number

Kind = Literal["counter", "flurry", "charged", "deflect", "absorb-hp", "absorb-sp"]
COUNTERS = ("counter", "flurry", "charged")
NO_DEFENCE = "none"
SHIELD_MARGIN = 5
REACTING = ("attacking", "choosing_attacks", "choosing_targets")
"""A status that forbids any of these forbids an attack out of turn."""


class Defence(NamedTuple):
    move: Move
    kind: Kind
    costs: dict[str, int]
    is_shield: bool
    """It raises a Deflect Shield or an Absorb Shield, or uses one that is up."""
    evasion: int = 0
    """Fast Defense's bonus, for paying before the roll."""

    @property
    def value(self) -> str:
        return f"{'fast-' if self.evasion else ''}{self.kind}-{self.move.id}"

    @property
    def margin(self) -> int:
        """An attack must miss by this much to be answered."""
        falls_back = self.kind == "deflect" and self.move.has("deflector")
        return SHIELD_MARGIN if self.is_shield and not falls_back else 0

    def answers(self, result: RollResult) -> bool:
        return not result.hit and result.missed_by >= self.margin


def counter_answers(move: Move, kind: Kind) -> Answers:
    if kind == "flurry":
        return {"strikes": move.numbers["strikes"]}
    return {"charge": "2"} if kind == "charged" else {}


# Ruling: counters.
def open_defences(defender: Fighter, attacker: Fighter, move: Move, answers: Answers) -> Iterator[Defence]:
    """List the defences that suit a move and can be paid for."""
    if not defender.traits.defender_moves or defender.id == attacker.id or answers.get("is_surprised"):
        return
    if move.attack.always_lands or is_in_the_blast(move, answers) or defender.refusal(*REACTING):
        return
    for own in defender.traits.defender_moves:
        if lock_on(defender, own) or (own.has("throw-attack") and defender.notes.holding != attacker.id):
            continue
        # Evasion is no help against a spell.
        bonus = 0 if "dc" in move.numbers else own.attack.value("counter_evasion", defender.sheet)
        for kind, is_shield in _kinds(own, shot_kind(attacker, move), answers.get("distance", 0)):
            costs = costs_of(defender, own, counter_answers(own, kind))
            # Ruling: keeping-a-shield-up.
            if is_shield and defender.notes.shield_up == own.id:
                costs.pop("tp", None)
            if defender.can_pay(costs):
                yield Defence(own, kind, costs, is_shield)
                if bonus:
                    yield Defence(own, kind, costs, is_shield, bonus)


# Ruling: deflecting.
def shot_kind(user: Fighter, move: Move) -> str:
    """Class a ranged attack as "energy" or "physical". One at close range is neither."""
    if move.reach is not None:
        return ""
    return "energy" if move.attack.type.spell or user.elements(move.elements) else "physical"


def _kinds(own: Move, shot: str, distance: int) -> Iterator[tuple[Kind, bool]]:
    absorbs, deflects = own.has("absorb-shield"), own.has("deflect-shield")
    if shot == "energy" and absorbs:
        yield from (("absorb-hp", True), ("absorb-sp", True))
    if shot == "energy" and deflects:
        yield "deflect", True
    elif shot and own.has("deflector"):
        yield "deflect", False
    if not deflects and not absorbs and (own.is_friendly or own.reach is None or distance <= own.reach):
        yield "counter", False
        if own.numbers.get("strikes", 1) > 1:
            yield "flurry", False
        if own.has("charge"):
            yield "charged", False


# Ruling: deflecting.
def send_back(scene: Scene, defender: Fighter, defence: Defence, shot: Move, roll: AttackRoll, missed_by: int) -> None:
    """Have the scene's actor return a shot to its owner, who is the scene's target."""
    assert scene.target
    by_shield = defence.is_shield and missed_by >= SHIELD_MARGIN
    benefit = defender.catalog.benefits["deflect-shield" if by_shield else "deflector"]
    accuracy = defender.sheet["agility_mod"] + benefit.taken(1).modifiers.value("return_accuracy")
    accuracy = defence.move.attack.value("accuracy", defender.sheet, accuracy)
    extra = defence.move.numbers.get("shield_damage", 0) if by_shield else 0
    returned = shot.returned(accuracy, max(roll.scaled_damage + extra, 0))
    owner = Fighter(scene.target, defender.rules)
    returned.elements = list(owner.elements(shot.elements))
    has_cover = scene.battlefield and scene.battlefield.has_cover(owner.id, defender.id)
    answers = {"target": owner, "is_returned": True, "has_cover": has_cover}
    strike(scene, defender, returned, attack_roll(defender, returned, answers), answers)
    scene.conclude(f"Sent back for {number(scene.report.total or 0)}" if scene.report.success else "Sent back, wide")


def absorb(scene: Scene, kind: Kind, roll: AttackRoll, sp_paid: int) -> None:
    """Give the scene's actor half of an attack's damage as HP, or the SP that was paid for it."""
    actor, pool = scene.actor, "hp" if kind == "absorb-hp" else "sp"
    before = actor.pools[pool]
    if pool == "hp":
        regain(scene, actor, share(roll.scaled_damage, 50))
    else:
        actor.change("sp", sp_paid)
    gained = number(actor.pools[pool] - before)
    scene.conclude(f"Absorbs {gained} {pool.upper()}", numbers_of=[actor], otherwise="Absorbs it")
