"""Losing and regaining HP."""

from collections.abc import Iterable
from typing import Any

from rules.play.actors import Actor, Scene
from rules.sheet import Part
from rules.wording import number


def hurt(scene: Scene, victim: Actor[Any], cause: str, damage: int) -> None:
    """Take damage that no defence can stop, and report its cause."""
    if damage > 0:
        victim.change("hp", -damage)
        scene.say(f"{cause} costs {'you' if victim is scene.actor else victim.character.name} {number(damage)} HP.")


def hurt_by(scene: Scene, victim: Actor[Any], causes: Iterable[Part], times: int = 1) -> None:
    for cause in causes:
        hurt(scene, victim, cause.label, cause.value * times)


def heal(scene: Scene, patient: Actor[Any] | None, amount: int) -> None:
    if patient:
        patient.change("hp", max(amount, 0))
    scene.conclude(f"Heals {number(amount)} HP", total=amount)
