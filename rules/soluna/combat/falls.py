"""Falling, and keeping one's footing on a ledge or a wall."""

from typing import Any

from rules.battle.battlefield import Collision
from rules.play.actors import Actor, Report, Scene
from rules.soluna.combat.checks import Contest, roll_contest
from rules.soluna.combat.damage import lose_health
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import end_status, inflict, statuses_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.statuses import PRONE
from rules.wording import counted, number

FALL = "fall"
HEIGHTS = (0, 10, 20, 30, 50, 100)
LANDS_ON_FEET = "land-on-your-feet"


def scene_of(scene: Scene, roller: Actor[Any]) -> Scene:
    """Make a scene for someone's own roll in the midst of an action. `retell` then adds it to the report."""
    return Scene(roller, None, scene.dice_of(roller), Report(""), battlefield=scene.battlefield)


# Book: Falling.
def fall(scene: Scene, rules: SolunaRules, *, may_grab: bool = True) -> None:
    """Knock the actor down. Neither the line nor a board has heights, so the GM says how far they drop."""
    actor, statuses = scene.actor, rules.catalog.statuses
    end_status(scene, actor, rules, *(key for key, each in statuses.items() if each.keeps_footing_with))
    inflict(scene, actor, PRONE, rules)
    if scene.battlefield is None:
        return
    choices = {str(feet): f"{feet} feet" if feet else "Only to the ground" for feet in HEIGHTS}
    if may_grab:
        choices |= {
            row.key: f"A {row.name} to grab" for row in rules.catalog.tables["ledges"].rows if row.effect == "sets"
        }
    scene.ask_gm(FALL, "A fall", f"How far does {actor.character.name} fall?", choices)


# Ruling: pits.
def collide(scene: Scene, collision: Collision, rules: SolunaRules) -> None:
    if collision.obstacle != "pit":
        scene.say(f"{'A wall' if collision.obstacle == 'wall' else 'Someone'} is in the way.")
    elif Fighter.of(scene.actor, rules).build.flies:
        scene.say("Flies over the pit.")
    else:
        scene.say("Goes over the edge of a pit.")
        fall(scene, rules)


def finish_fall(scene: Scene, choice: str, rules: SolunaRules) -> None:
    """Apply the GM's answer, with a roll to grab the ledge or to soften the fall."""
    fighter, ties = Fighter.of(scene.actor, rules), rules.house.ties_succeed
    helpless = not fighter.can_act(scene.actor)
    if ledge := next((row for row in rules.catalog.tables["ledges"].rows if row.key == choice), None):
        if not helpless and roll_contest(scene, Contest(fighter.roll("deft"), ledge.value, ties)).success:
            end_status(scene, scene.actor, rules, PRONE)
        else:
            fall(scene, rules, may_grab=False)
    elif feet := int(choice):
        contest = Contest(fighter.roll("acrobatics"), _challenge("ignore-feet", rules, feet), ties)
        land(scene, feet, None if helpless else roll_contest(scene, contest).total, rules)


# Book: Falling.
# Ruling: falls.
def land(scene: Scene, feet: int, total: int | None, rules: SolunaRules, *, was_prone: bool = False) -> None:
    """End a fall with an Acrobatics total, which says how many feet are ignored and whether the actor stands."""
    beaten = None if total is None else total if rules.house.ties_succeed else total - 1
    ignored = 0 if beaten is None else max(beaten - _challenge("ignore-feet", rules), 0)
    scene.say(f"Up to {counted(ignored, 'foot', 'feet')} of the fall is ignored.", numbers_of=[scene.actor])
    if beaten is not None and beaten >= _challenge(LANDS_ON_FEET, rules):
        if not was_prone:
            end_status(scene, scene.actor, rules, PRONE)
    else:
        inflict(scene, scene.actor, PRONE, rules)
    take_fall_damage(scene, feet - ignored, rules)


def take_fall_damage(scene: Scene, feet: int, rules: SolunaRules) -> None:
    if (damage := feet // rules.house.feet_per_fall_damage) > 0:
        dealt = lose_health(scene, scene.actor, damage, "physical", rules)
        scene.say(f"{counted(feet, 'foot', 'feet')} of falling deal {number(dealt)} damage.", numbers_of=[scene.actor])


# Book: Traversing through uneven or narrow surfaces.
# Book: Climbing.
def keep_footing(scene: Scene, victim: Actor[Any], cause: str, rules: SolunaRules) -> None:
    """Have someone on a ledge or a wall roll again, after an attack or damage."""
    for active in statuses_of(victim):
        status = rules.catalog.statuses.get(active.status)
        if status and status.keeps_footing_with and status.shaken_by == cause:
            own, fighter = scene_of(scene, victim), Fighter.of(victim, rules)
            contest = Contest(fighter.roll(status.keeps_footing_with), active.challenge or 0, rules.house.ties_succeed)
            if not (fighter.can_act(victim) and roll_contest(own, contest).success):
                fall(own, rules)
            scene.retell(f"{victim.character.name}, {status.name.lower()}", own)
            return


def _challenge(row_key: str, rules: SolunaRules, count: int = 0) -> int:
    row = next(row for row in rules.catalog.tables["falling"].rows if row.key == row_key)
    return row.value + row.each * count
