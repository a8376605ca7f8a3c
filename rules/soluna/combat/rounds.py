"""What statuses do as time passes: each turn, at the end of a battle, and during a rest."""

from rules.arithmetic import round_up
from rules.fields import in_order
from rules.play.actors import Scene
from rules.soluna.combat.checks import Contest, roll_contest
from rules.soluna.combat.effects import hurt
from rules.soluna.combat.falls import scene_of
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import end_with, give_status, inflict, status_of, statuses_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.statuses import DROWNING, DYING, IN_CARE, PERIMETER_DAMAGE, UNDERWATER
from rules.wording import number

# Book: Swimming.
SECONDS_A_TURN = 10


# Ruling: statuses.
def apply_ongoing_effects(scene: Scene, rules: SolunaRules) -> None:
    actor = scene.actor
    for key in dict.fromkeys(active.status for active in statuses_of(actor)):
        status = rules.catalog.statuses.get(key)
        if status and status.loses_each_turn and actor.pools["health"]:
            health = actor.sheet["health"] if status.of_full_health else actor.pools["health"]
            damage = round_up(health * status.loses_each_turn)
            dealt = hurt(scene, actor, damage, "elemental" if status.elemental else "direct", rules)
            scene.say(f"{status.name}: {number(dealt)} damage.", numbers_of=[actor], otherwise=f"{status.name}.")


# Book: Swimming.
def hold_breath(scene: Scene, rules: SolunaRules, *, took_main_action: bool) -> None:
    """Use up a turn's breath underwater. Once it is gone, each roll to hold on is 1 harder than the last."""
    actor, under = scene.actor, status_of(scene.actor, UNDERWATER)
    if under is None or status_of(actor, DROWNING):
        return
    seconds, challenge = (under.seconds or 0) + SECONDS_A_TURN * (2 if took_main_action else 1), under.challenge
    if seconds > actor.sheet["breath"]:
        row = rules.catalog.rows_of(rules.catalog.tasks["hold-breath"])["hold-breath"]
        challenge, own = row.value if challenge is None else challenge, scene_of(scene, actor)
        contest = Contest(Fighter.of(actor, rules).roll("athletics"), challenge, rules.house.ties_succeed)
        if roll_contest(own, contest).success:
            challenge += row.each
        else:
            inflict(own, actor, DROWNING, rules)
        scene.retell("Holding breath", own)
    give_status(actor, UNDERWATER, under.rounds, until=under.until, challenge=challenge, seconds=seconds)


# Ruling: dropped-weapons.
def end_battle(scene: Scene, rules: SolunaRules) -> None:
    actor = scene.actor
    end_with(scene, actor, "battle", rules)
    for gear_id, entry in list(actor.gear.items()):
        if getattr(entry, "dropped_at", None) is not None:
            actor.change_gear(gear_id, dropped_at=None, equipped=True)


# Book: Care.
def rest(scene: Scene, rules: SolunaRules) -> None:
    actor, modifiers = scene.actor, Fighter.of(scene.actor, rules).modifiers
    end_with(scene, actor, "rest", rules)
    if name := modifiers.forbidden_by("health_regained"):
        scene.say("Rest heals nobody who is dying." if status_of(actor, DYING) else f"{name}: rest heals nothing.")
        return
    cared_for = status_of(actor, IN_CARE)
    actor.end_statuses(lambda active: active.status == IN_CARE)
    healing = max(modifiers.value("health_regained", actor.sheet["rest_healing"]), 0)
    actor.change("health", healing)
    scene.say(f"8 hours{' in care' if cared_for else ''} heal up to {number(healing)}.")
    if cared_for:
        _mend_a_perimeter(scene)


def _mend_a_perimeter(scene: Scene) -> None:
    statuses = scene.actor.statuses
    damaged = (key for key, active in in_order(statuses) if active.status == PERIMETER_DAMAGE and active.rounds != 0)
    if status_id := next(damaged, None):
        damage = statuses.pop(status_id)
        if damage.levels > 1:
            statuses[status_id] = damage.model_copy(update={"levels": damage.levels - 1})
        scene.say("A point of perimeter damage mends.")
