"""What statuses do as time passes, which in Soluna is only during a rest."""

from rules.fields import in_order
from rules.gear import belongings
from rules.play.actors import Scene
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.hardness import unbroken
from rules.soluna.sheet.statuses import DYING, IN_CARE, PERIMETER_DAMAGE, modifiers_in_force
from rules.wording import number


# Book: Care.
def rest(scene: Scene, rules: SolunaRules) -> None:
    actor = scene.actor
    working = unbroken(belongings(actor.gear, rules.items), rules.catalog)
    modifiers = modifiers_in_force(actor.statuses.values(), working, rules.catalog)
    if name := modifiers.forbidden_by("health_regained"):
        scene.say("Rest heals nobody who is dying." if actor.has_status(DYING) else f"{name}: rest heals nothing.")
        return
    cared_for = bool(actor.end_statuses(lambda active: active.status == IN_CARE))
    healing = max(modifiers.value("health_regained", actor.sheet["rest_healing"]), 0)
    actor.change("health", healing)
    scene.say(f"8 hours{' in care' if cared_for else ''} heal up to {number(healing)}.")
    if cared_for:
        _mend_a_perimeter(scene)


def _mend_a_perimeter(scene: Scene) -> None:
    statuses = scene.actor.statuses
    if status_id := next((key for key, active in in_order(statuses) if active.status == PERIMETER_DAMAGE), None):
        damage = statuses.pop(status_id)
        if damage.levels > 1:
            statuses[status_id] = damage.model_copy(update={"levels": damage.levels - 1})
        scene.say("A point of perimeter damage mends.")
