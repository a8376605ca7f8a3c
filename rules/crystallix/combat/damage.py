"""Losing and regaining HP."""

from collections.abc import Iterable
from typing import Any

from rules.crystallix.combat.notes import has_a_super, note, notes_of
from rules.play.actors import Actor, Scene
from rules.sheet import Part
from rules.wording import number

DETERMINATION, LENT_POINTS = "determination", "stagger_bonus"


def who(scene: Scene, actor: Actor[Any]) -> str:
    """Name someone in a report. On the Play tab, the actor is the reader."""
    return "you" if actor is scene.actor and not scene.battlefield else str(actor.character.name)


# Book: Super Move Activation Requirements.
# Ruling: stagger.
def wound(scene: Scene, victim: Actor[Any], damage: int, by: Actor[Any] | None = None) -> None:
    """Take damage off HP. Every loss comes here, whatever caused it."""
    hp = victim.pools["hp"]
    if 0 < hp <= damage:
        foe = by.id if by and by is not victim and scene.battlefield and has_a_super(victim) else None
        if _spend_stagger_point(victim):
            damage = hp - 1
            scene.say(f"{victim.character.name} staggers, but stays up.")
            if foe:
                note(victim, feuds={foe: 1})
        else:
            note(victim, felled_by=foe)
    if damage > 0:
        victim.change("hp", -damage)


def hurt(scene: Scene, victim: Actor[Any], cause: str, damage: int, *, numbers_of: Actor[Any] | None = None) -> None:
    """Take damage that no defence can stop, and report its cause."""
    if damage > 0:
        name = who(scene, victim)
        scene.say(
            f"{cause} costs {name} {number(damage)} HP.", numbers_of=[numbers_of], otherwise=f"{cause} hurts {name}."
        )
        wound(scene, victim, damage, scene.actor)


def hurt_by(scene: Scene, victim: Actor[Any], causes: Iterable[Part], times: int = 1) -> None:
    for cause in causes:
        hurt(scene, victim, cause.label, cause.value * times)


# Book: Super Move Activation Requirements.
def restore(scene: Scene, patient: Actor[Any], amount: int) -> int:
    """Give back HP, which raises the fallen too. Return how much was regained."""
    if amount > 0 and not patient.pools["hp"] and patient is not scene.actor and (foe := notes_of(patient).felled_by):
        note(patient, felled_by=None, revenge={foe: 1})
    return patient.change("hp", max(amount, 0))


def heal(scene: Scene, patient: Actor[Any] | None, amount: int) -> None:
    if patient:
        restore(scene, patient, amount)
    scene.conclude(f"Heals {number(amount)} HP", total=amount, numbers_of=[scene.actor], otherwise="Heals")


def _spend_stagger_point(victim: Actor[Any]) -> bool:
    """Determination's points go first, as they don't last."""
    for status_id, active in victim.statuses.items():
        if active.status == DETERMINATION and active.rounds != 0:
            numbers = getattr(active, "numbers", {})
            if (left := numbers.get(LENT_POINTS, 1)) > 0:
                victim.statuses[status_id] = active.model_copy(update={"numbers": numbers | {LENT_POINTS: left - 1}})
                return True
    return "stagger" in victim.pools and victim.change("stagger", -1) < 0
