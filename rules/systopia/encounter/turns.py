"""What happens to a combatant as its turn in an encounter begins and ends."""

from rules.play.actors import Scene
from rules.systopia.actions.playbook import SystopiaPlaybook
from rules.systopia.character import SystopiaStatus
from rules.systopia.combat.statuses import saves
from rules.systopia.combat.turn_notes import UNTIL_THE_NEXT, WITHIN_A_TURN, forget, note

# For a Paralysis that was added by hand, or whose attack denied the save.
USUAL_SAVE, USUAL_DC = "endurance", 15
REMINDERS = {
    "confusion": "Confusion: roll a die to pick each attack.",
    "berserk": "Berserk: roll a die to pick each target.",
    "fear": "Fear: spend this turn fleeing.",
    "stop": "Stop: no moving or acting this turn.",
}


def begin_turn(playbook: SystopiaPlaybook, scene: Scene) -> None:
    actor = scene.actor
    play = actor.character.play
    forget(actor, UNTIL_THE_NEXT)
    if play.notes.had_one:
        playbook.regain_tp(actor, play.round)
    elif hastened := max(actor.sheet["tp_regen"], 0) - actor.sheet.pools["tp"].start:
        # The first turn's TP came with the battle, before any status could change it.
        actor.change("tp", hastened)
    playbook.regenerate(actor)
    for pool in ("hp", "sp"):
        if change := actor.pools[pool] - actor.sheet.pools[pool].current:
            scene.say(f"{'Regains' if change > 0 else 'Loses'} {abs(change):,} {pool.upper()}.")
    for status_id, active in play.statuses.items():
        if active.fresh:
            actor.statuses[status_id] = active.model_copy(update={"fresh": None})
    for key, reminder in REMINDERS.items():
        if play.bears(key):
            scene.say(reminder)
    if (paralysis := play.bears("paralysis")) and not saves(
        scene, actor, paralysis.save or USUAL_SAVE, _dc(paralysis), "Paralysis"
    ):
        scene.say("Paralysed until the next turn.")
        note(actor, paralysed=True)


def end_turn(playbook: SystopiaPlaybook, scene: Scene) -> None:
    actor = scene.actor
    statuses: dict[str, SystopiaStatus] = actor.character.play.statuses
    forget(actor, WITHIN_A_TURN)
    note(actor, had_one=True)
    # This turn was under way when these arrived, so it isn't one of theirs.
    fresh = {key: active for key, active in statuses.items() if active.fresh}
    for key in fresh:
        del actor.statuses[key]
    playbook.count_round(scene)
    # The effects of one attack are one status, and break together.
    breakable: dict[tuple[str, int], list[str]] = {}
    for key in actor.statuses:
        if stat := statuses[key].break_roll:
            breakable.setdefault((stat, _dc(statuses[key])), []).append(key)
    for (stat_key, dc), keys in breakable.items():
        if saves(scene, actor, stat_key, dc, playbook.status_name(statuses[keys[0]].status)):
            playbook.announce_ended(scene, [actor.statuses.pop(key) for key in keys])
    actor.statuses |= {key: active.model_copy(update={"fresh": None}) for key, active in fresh.items()}


def _dc(active: SystopiaStatus) -> int:
    return USUAL_DC if active.dc is None else active.dc
