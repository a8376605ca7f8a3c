"""Wearing away and ending magical statuses. Ruling: dispelling."""

from typing import Any

from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.combat.avatars import SUMMON, dismiss_summons
from rules.crystallix.sheet.statuses import Statuses, StatusInForce
from rules.play.actors import Actor, Scene

SOLARIAN = "solarian"
HALVED = ("accuracy_bonus", "block_points_bonus", "contact_damage", "agi_lost", "ongoing_damage")


def enchantments(statuses: Statuses, *, on_a_friend: bool) -> list[StatusInForce]:
    """List what magic helps an enemy with or, on a friend, what it has afflicted them with. The newest is first."""
    found = [each for each in statuses if each.status.magical]
    return [each for each in reversed(found) if (each.is_curable if on_a_friend else not each.status.bad)]


# Book: Nintendus Magic.
def wear_away(scene: Scene, bearer: Actor[Any], catalog: CrystallixCatalog, *, fully: bool, on_a_friend: bool) -> None:
    found = enchantments(Statuses.of(bearer.statuses, catalog), on_a_friend=on_a_friend)
    if not found:
        scene.say("There is no magic there to undo.")
        return
    newest, numbers = found[0], found[0].numbers
    weaker = numbers | {key: numbers[key] // 2 for key in HALVED if key in numbers}
    if "damage_percent" in numbers:
        weaker["damage_percent"] = (numbers["damage_percent"] + 100) // 2
    if fully:
        _end(scene, bearer, newest)
    elif weaker == numbers:
        scene.say(f"{newest.status.name} holds.")
    else:
        for status_id, active in bearer.statuses.items():
            if active.status == newest.status.key:
                bearer.statuses[status_id] = active.model_copy(update={"numbers": weaker})
        scene.say(f"{newest.status.name} loses half its strength.")


# Book: Solarian Magic.
def burn_away(scene: Scene, bearer: Actor[Any], catalog: CrystallixCatalog) -> None:
    for each in enchantments(Statuses.of(bearer.statuses, catalog), on_a_friend=False):
        spell = catalog.spells.get(each.status.key)
        if not (spell and spell.school == SOLARIAN):
            _end(scene, bearer, each)


def _end(scene: Scene, bearer: Actor[Any], ending: StatusInForce) -> None:
    bearer.end_statuses(lambda active: active.status == ending.status.key)
    if ending.status.key == SUMMON:
        dismiss_summons(scene, bearer)
    scene.say(f"{ending.status.name} is dispelled.")
