"""In a battle, a round passes for each combatant around their own turn.

A bad status counts down as its bearer's turn ends, so that it spoils as many turns as it has rounds. A buff counts
down as their turn begins, so that one such as Defend is still there when the enemy answers.
"""

from rules.crystallix.actions.playbook import CrystallixPlaybook
from rules.crystallix.combat.statuses import current_modifiers, forget_extra_blocks, slow_down
from rules.crystallix.sheet.statuses import Statuses
from rules.fields import MAX_NUMBER
from rules.play.actors import Scene
from rules.wording import listed

JUDGED_EACH_TURN = ("confuse", "delete", "disarm")


# Ruling: a-round-in-an-encounter.
def begin_turn(scene: Scene, playbook: CrystallixPlaybook) -> None:
    actor = scene.actor
    # What was prepared before the battle has had no round yet.
    for status_id, rounds in _buffs(scene, playbook).items() if actor.character.play.round > 1 else ():
        if rounds <= 1:
            playbook.announce_ended(scene, [actor.statuses.pop(status_id)])
        else:
            _set_rounds(scene, status_id, rounds - 1)
    forget_extra_blocks(actor, playbook.rules)
    causes = slow_down(actor, current_modifiers(actor, playbook.rules))
    if changes := actor.pool_changes():
        scene.say(f"{listed(causes)}: {', '.join(changes)}.")
    for each in Statuses.of(actor.statuses, playbook.rules.catalog):
        if each.status.key in JUDGED_EACH_TURN:
            scene.say(f"{each.status.name}: {each.status.description}")


# Ruling: a-round-in-an-encounter.
def end_turn(scene: Scene, playbook: CrystallixPlaybook) -> None:
    """AGI comes back now, so that a parry is paid for out of the next turn."""
    for status_id, rounds in _buffs(scene, playbook).items():
        if rounds:
            # The round that passes takes this off again.
            _set_rounds(scene, status_id, min(rounds + 1, MAX_NUMBER))
    playbook.pass_round(scene)


def _buffs(scene: Scene, playbook: CrystallixPlaybook) -> dict[str, int]:
    """Give the rounds left of each buff that counts them, by its id."""
    known = playbook.rules.catalog.statuses
    return {
        status_id: active.rounds
        for status_id, active in scene.actor.statuses.items()
        if active.rounds is not None
        and (status := known.get(active.status))
        and not (status.bad or status.forbids("acting"))
    }


def _set_rounds(scene: Scene, status_id: str, rounds: int) -> None:
    statuses = scene.actor.statuses
    statuses[status_id] = statuses[status_id].model_copy(update={"rounds": rounds})
