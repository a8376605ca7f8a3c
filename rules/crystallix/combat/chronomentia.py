"""Gaining and losing Chronomentia in play. Book: Chronomentia."""

from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.combat.attack import SIDES
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.sheet.chronomentia import band_of
from rules.play.actors import Scene
from rules.wording import number


def set_chronomentia(scene: Scene, points: int, catalog: CrystallixCatalog) -> None:
    before = scene.actor.character.build.chronomentia
    if points != before:
        scene.actor.write(("build", "chronomentia"), points)
        scene.say(f"Chronomentia {number(before)} → {number(points)}: {band_of(points, catalog).name}.")


def gain_chronomentia(scene: Scene, user: Fighter, gained: int) -> None:
    points = max(user.character.build.chronomentia, 0)
    before, after = band_of(points, user.catalog), band_of(points + gained, user.catalog)
    if before.immune:
        return
    set_chronomentia(scene, points + gained, user.catalog)
    is_in_danger = scene.battlefield and after.death_percent and after is not before
    if is_in_danger and scene.dice.total(1, SIDES, after.name) <= after.death_percent:
        scene.actor.set("hp", 0)
        scene.say(f"It is more than {user.character.name} can bear.")


# Book: Time Cop Magic.
# Ruling: parallax.
def help_oneself(scene: Scene, user: Fighter) -> None:
    """During Parallax, a spell or a buff on yourself is a meeting with your other self."""
    for each in user.statuses:
        spell = user.catalog.spells.get(each.status.key)
        if spell and (contact := spell.numbers.get("chronomentia_per_contact")):
            gain_chronomentia(scene, user, contact.flat)
