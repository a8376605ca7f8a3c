"""What happens to a combatant as its turn in an encounter begins and ends.

Ruling: when-a-round-passes.
"""

from rules.play.actors import Scene
from rules.systopia.actions.playbook import SystopiaPlaybook
from rules.systopia.combat.fighter import forget, note
from rules.systopia.combat.statuses import apply_ongoing_effects, regain_tp, remind, roll_breaks, roll_paralysis

WITHIN_A_TURN = ("opener", "holding", "free_items")
UNTIL_THE_NEXT = (*WITHIN_A_TURN, "stationary", "paralysed")


def begin_turn(scene: Scene, playbook: SystopiaPlaybook) -> None:
    actor = scene.actor
    play = actor.character.play
    forget(actor, UNTIL_THE_NEXT)
    if play.notes.had_one:
        regain_tp(actor, play.round, playbook.rules)
    elif hastened := max(actor.sheet["tp_regen"], 0) - actor.sheet.pools["tp"].start:
        # The first turn's TP came with the battle, before any status could change it.
        actor.change("tp", hastened)
    apply_ongoing_effects(actor)
    for pool in ("hp", "sp"):
        if change := actor.pools[pool] - actor.sheet.pools[pool].current:
            scene.say(f"{'Regains' if change > 0 else 'Loses'} {abs(change):,} {pool.upper()}.")
    for status_id, active in play.statuses.items():
        if active.fresh:
            actor.statuses[status_id] = active.model_copy(update={"fresh": None})
    remind(scene, playbook.rules.catalog)
    roll_paralysis(scene)


def end_turn(scene: Scene, playbook: SystopiaPlaybook) -> None:
    actor = scene.actor
    forget(actor, WITHIN_A_TURN)
    note(actor, had_one=True)
    # This turn was under way when these arrived, so it isn't one of theirs.
    fresh = {key: active for key, active in actor.character.play.statuses.items() if active.fresh}
    for key in fresh:
        del actor.statuses[key]
    playbook.count_round(scene)
    roll_breaks(scene, playbook)
    actor.statuses |= {key: active.model_copy(update={"fresh": None}) for key, active in fresh.items()}
