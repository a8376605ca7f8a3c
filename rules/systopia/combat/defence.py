"""Defender moves: what the target of an attack can answer a miss with.

Book: Benefits.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, NamedTuple, get_args

from rules.arithmetic import round_half_up
from rules.play.actions import Answers
from rules.play.actors import Actor, Scene
from rules.systopia.combat.attack import AttackQuestion, AttackRoll, RollResult, resolve
from rules.systopia.combat.damage import hurt
from rules.systopia.combat.fighter import Fighter
from rules.systopia.sheet.attacks import BuiltAttack
from rules.wording import number

Kind = Literal["counter", "deflect", "absorb-hp", "absorb-sp"]

NO_DEFENCE = "none"
SHIELD_MARGIN = 5


class Defence(NamedTuple):
    attack: BuiltAttack
    kind: Kind
    evasion: int = 0
    """Fast Defense's bonus, for paying before the roll."""

    @property
    def value(self) -> str:
        return f"{'fast-' if self.evasion else ''}{self.kind}-{self.attack.id}"

    @property
    def margin(self) -> int:
        """An attack must miss by this much to be answered."""
        is_shield = self.attack.has("deflect-shield") if self.kind == "deflect" else self.kind != "counter"
        return SHIELD_MARGIN if is_shield else 0

    def answers(self, result: RollResult) -> bool:
        return not result.hit and result.missed_by >= self.margin


# Ruling: deflecting.
def shot_kind(user: Fighter, attack: BuiltAttack) -> str:
    """Class a ranged attack as "energy" or "physical". One at close range is neither."""
    if attack.reach is not None:
        return ""
    return "energy" if attack.type.spell or user.elements_of(attack) else "physical"


# Ruling: counters.
def defences_with(defender: Fighter, attack: BuiltAttack, answers: Answers, *, friendly: bool) -> Iterator[Defence]:
    """List what a Defender move can do about the attack that `answers` describes."""
    energy, absorbs, deflects = answers["shot"] == "energy", attack.has("absorb-shield"), attack.has("deflect-shield")
    kinds: list[Kind] = ["absorb-hp", "absorb-sp"] if energy and absorbs else []
    if (energy and deflects) or (answers["shot"] and attack.has("deflector")):
        kinds.append("deflect")
    if not deflects and not absorbs and (friendly or attack.reach is None or answers["distance"] <= attack.reach):
        kinds.append("counter")
    # Evasion is no help against a spell.
    bonus = attack.value("counter_evasion", defender.sheet) if "evasion" in answers else 0
    for kind in kinds:
        yield Defence(attack, kind)
        if bonus:
            yield Defence(attack, kind, bonus)


def evasion_bonuses(defender: Fighter) -> dict[str, int]:
    """Give the Evasion that each defence would add, as answers for an `AttackRoll`."""
    return {
        f"evasion.{Defence(attack, kind, bonus).value}": bonus
        for attack in defender.defender_attacks()
        if (bonus := attack.value("counter_evasion", defender.sheet))
        for kind in get_args(Kind)
    }


# Ruling: deflecting.
def send_back(scene: Scene, attack: BuiltAttack, roll: AttackRoll, attacker: Actor[Any]) -> None:
    """Have the scene's actor return an attack to its owner, with a Defender move."""
    sheet, owner = scene.actor.sheet, roll.user
    extra = sheet.attacks[attack.id].stats.get("shield_damage")
    question = AttackQuestion.model_construct(
        accuracy=sheet["agility_mod"] + attack.value("return_accuracy", sheet),
        evasion=owner.sheet["evasion"],
        damage=roll.charged_damage + (extra.value if extra else 0),
        defense=owner.sheet["defense"],
        resistance=owner.resistance_to(owner.elements_of(roll.attack)),
    )
    hit, dealt = resolve(question, scene.dice.total(1, 20, "To send it back"), roll.house)
    scene.conclude(f"Sent back for {number(dealt)}" if hit else "Sent back, wide")
    hurt(scene, attacker, dealt, owner.rules)


def absorb(scene: Scene, kind: Kind, roll: AttackRoll, sp_paid: int) -> None:
    """Give the scene's actor half of an attack's damage as HP, or the SP that was paid for it."""
    pool, most = ("hp", round_half_up(Fraction(roll.charged_damage, 2))) if kind == "absorb-hp" else ("sp", sp_paid)
    gained = scene.actor.change(pool, most)
    scene.conclude(f"Absorbs {number(gained)} {pool.upper()}", numbers_of=[scene.actor], otherwise="Absorbs it")
