"""Changing gear in the middle of a fight.

Ruling: changing-gear.
"""

from collections.abc import Iterator, Sequence

from rules.battle.actions import lacking
from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.play.playbook import NotNow
from rules.saluna.actions.attacks import ATTACKS
from rules.saluna.combat.fighter import Fighter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.gear import shots_in
from rules.wording import listed


class PutAway(Action):
    """This is among the attacks, since even the berserk must be able to drop a gun that stops them attacking."""

    key, group, verb, rolls = "put-away", ATTACKS, "Put away", False
    description = "It has no shots left, and you can't attack while you hold it."

    def __init__(self, user: Fighter) -> None:
        self.empty = [
            weapon
            for weapon in user.abilities.loadout.weapons
            if weapon.family.ammunition and not shots_in(user.gear, weapon.family.ammunition)
        ]
        self.name = f"Put away {listed([weapon.name for weapon in self.empty[:2]])}"

    def perform(self, scene: Scene, answers: Answers) -> None:
        for weapon in self.empty:
            scene.actor.change_gear(weapon.id, equipped=False)
        scene.conclude("Put away")


def gear_actions(user: Fighter) -> Iterator[Action]:
    if user.abilities.loadout.ammunition and (action := PutAway(user)).empty:
        yield action


def pay_for_gear(scene: Scene, gear_ids: Sequence[str], rules: SalunaRules) -> None:
    """Charge for what was equipped or put away on the Gear tab: the main act for armour, or else the free act."""
    field, user = scene.battlefield, Fighter(scene.actor.combatant, rules)
    assert field
    if not user.can_act:
        raise NotNow("You can't act, so your gear stays as it is.")
    act = "main" if any(key in user.gear and user.gear[key].kind == "armor" for key in gear_ids) else "free"
    unit = field.unit(user.id)
    if reason := lacking(unit, {act: 1}):
        raise NotNow(reason)
    field.change_unit(user.id, acts={**unit.acts, act: 0})
    scene.say(f"That takes the {act} act.")
    # Ruling: turn-order.
    if any(key in user.gear and user.gear[key].bonuses.get("speed") for key in gear_ids):
        field.change_unit(user.id, initiative=user.sheet["speed"])
