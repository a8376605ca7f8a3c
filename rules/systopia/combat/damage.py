"""Healing, by an attack or an item."""

from typing import Any

from rules.options import Choice
from rules.play.actions import Prompt
from rules.play.actors import Actor, Scene
from rules.wording import number

RECIPIENT = Prompt("recipient", "For", "self", [Choice("self", "Yourself"), Choice("ally", "An ally")])


def heal(scene: Scene, patient: Actor[Any] | None, amount: int) -> None:
    """An ally who isn't at this table gets only the figure."""
    if patient and (absorption := patient.sheet.stats.get("healing_received")):
        scene.say(f"Absorption: {number(amount)} × {absorption.value}.", numbers_of=[patient])
        amount *= absorption.value
    if patient:
        patient.change("hp", amount)
    scene.conclude(f"Heals {number(amount)} HP", total=amount)
