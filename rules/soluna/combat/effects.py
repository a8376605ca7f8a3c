"""What a hit does, whether a weapon, a blast, a spell or a riposte delivers it."""

from typing import Any

from rules.gear import Belonging
from rules.play.actors import Actor, Scene
from rules.soluna.combat.damage import DamageKind, lose_health
from rules.soluna.combat.falls import keep_footing
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import inflict, whose
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.hardness import entry_of
from rules.wording import number


def hurt(scene: Scene, victim: Actor[Any], damage: int, kind: DamageKind, rules: SolunaRules) -> int:
    """Deal damage, with all that it sets off. Return what got through."""
    if dealt := lose_health(scene, victim, damage, kind, rules):
        keep_footing(scene, victim, "damage", rules)
    return dealt


def hit(
    scene: Scene, damage: int, kind: DamageKind, piece: Belonging | None, rules: SolunaRules, *, blast: bool = False
) -> None:
    """Land a hit on the scene's target, with the status that the piece gives. With no target, report the figures."""
    target = scene.target
    status = rules.catalog.statuses.get(entry_of(piece).inflicts or "") if piece else None
    if target:
        damage = hurt(scene, target, damage, kind, rules)
    words = f"Hit for {number(damage)}{' elemental' if kind == 'elemental' else ''}"
    scene.conclude(words, True, damage, numbers_of=[scene.actor, target], otherwise="Hit")
    if status is None:
        return
    if target is None:
        scene.say(f"It leaves them {status.name}.")
    elif blast and status.is_gas and (name := Fighter.of(target, rules).forbidden("gas")):
        scene.say(f"{whose(scene, target)}{name} keeps the gas out.")
    else:
        inflict(scene, target, status.key, rules)


def kind_of(piece: Belonging | None) -> DamageKind:
    return "elemental" if piece and entry_of(piece).elemental else "physical"
