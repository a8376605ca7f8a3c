"""In a battle, a round passes for each combatant around their own turn.

A bad status counts down as its bearer's turn ends, so that it spoils as many turns as it has rounds. A buff counts
down as their turn begins, so that one such as Defend is still there when the enemy answers. A status's `timing` can
say otherwise.
"""

from collections.abc import Sequence

from rules.character import ActiveStatus, Edge
from rules.crystallix.actions.playbook import CrystallixPlaybook
from rules.crystallix.actions.turns import Utility
from rules.crystallix.catalog.types import CrystallixCatalog
from rules.crystallix.combat.avatars import SUMMON, begin_avatars_turn, end_avatars_turn, summoner_of
from rules.crystallix.combat.fighter import DELETE, DRAWING_AGI, Fighter
from rules.crystallix.combat.hazards import clear_hazards
from rules.crystallix.combat.notes import notes_of
from rules.crystallix.combat.statuses import current_modifiers, draw_deleted, slow_down
from rules.crystallix.combat.turn_order import restore_place
from rules.play.actors import Scene
from rules.play.playbook import NotNow
from rules.wording import listed


def counted_at(active: ActiveStatus, catalog: CrystallixCatalog) -> Edge:
    """One that goes by its giver's turn has no giver if it was typed in, and then goes by whether it is bad."""
    status = catalog.statuses.get(active.status)
    if status is None:
        return "end"
    timing = status.timing_at(active.levels)
    return "start" if timing == "start" or (timing == "giver-start" and not status.bad) else "end"


# Ruling: a-round-in-an-encounter.
def begin_turn(scene: Scene, playbook: CrystallixPlaybook) -> None:
    actor = scene.actor
    restore_place(scene, actor)
    clear_hazards(scene)
    if summoner := summoner_of(scene):
        begin_avatars_turn(scene, playbook.fighter(actor.combatant), summoner)
    if not actor.character.play.statuses:
        return
    # What was prepared before the battle has had no round yet.
    if actor.character.play.round > 1:
        playbook.count_down(scene, actor, lambda active: _counts(scene, active, "start", playbook))
    for status_id, active in actor.statuses.items():
        if active.status == DELETE and active.choice is None:
            choice = draw_deleted(scene, playbook.fighter(actor.combatant))
            actor.statuses[status_id] = active.model_copy(update={"choice": choice})
    causes = slow_down(actor, current_modifiers(actor, playbook.rules))
    if causes and (changes := actor.pool_changes()):
        scene.say(f"{listed(causes)}: {', '.join(changes)}.", numbers_of=[actor])


# Ruling: a-round-in-an-encounter.
def end_turn(scene: Scene, playbook: CrystallixPlaybook) -> None:
    """AGI comes back now, so that a parry is paid for out of the next turn."""
    hp = scene.actor.pools["hp"]
    playbook.pass_round(scene, lambda active: _counts(scene, active, "end", playbook))
    if scene.actor.pools["hp"] < hp:
        playbook.settle(scene)
    if summoner := summoner_of(scene):
        end_avatars_turn(scene, summoner)


# Book: Weapons.
# Ruling: changing-gear.
def pay_for_equipping(scene: Scene, user: Fighter, gear_ids: Sequence[str]) -> None:
    if not user.can_act:
        raise NotNow(user.stopped_by or "You are down.")
    changed, dropped = [user.gear[key] for key in gear_ids if key in user.gear], user.modifiers.dropped
    if any(each.kind == "berry" and each.equipped for each in changed):
        raise NotNow("A berry to hold is chosen between battles.")
    if dropped and dropped in changed:
        raise NotNow(f"{dropped.name} has been knocked away. Pick it up first.")
    costs = {"agi": DRAWING_AGI * sum(each.kind == "weapon" and each.equipped for each in changed)}
    if any(each.kind not in ("weapon", "berry") for each in changed):
        costs = {pool: cost + costs.get(pool, 0) for pool, cost in Utility().costs({}).items()}
    for pool, cost in costs.items():
        if -scene.actor.change(pool, -cost) < cost:
            raise NotNow(f"{user.sheet.pools[pool].label}: this takes {cost}, and you have {user.pools[pool]}.")


def _counts(scene: Scene, active: ActiveStatus, edge: Edge, playbook: CrystallixPlaybook) -> bool:
    if scene.battle_counts(active) or (active.status == SUMMON and notes_of(scene.actor).has_avatar):
        return False
    status = playbook.rules.catalog.statuses.get(active.status)
    # A fight of the first release may have one of these left over from an earlier turn.
    is_left_over = status is not None and status.timing_at(active.levels) == "this-turn" and not status.of_an_attack
    return is_left_over or counted_at(active, playbook.rules.catalog) == edge
