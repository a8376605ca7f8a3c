"""What happens as a turn begins and ends in an encounter."""

from collections.abc import Mapping

from rules.battle.actions import Walk
from rules.play.actions import Action
from rules.play.actors import Combatant, Scene
from rules.saluna.actions.playbook import FRESH, SalunaPlaybook
from rules.saluna.actions.spells import CASTING
from rules.saluna.character import SalunaCharacter
from rules.saluna.combat.statuses import apply_ongoing_effects
from rules.saluna.encounter.attacks import EncounterAttack
from rules.saluna.sheet.pools import HEALTH
from rules.sheet import Period


class EncounterPlaybook(SalunaPlaybook):
    attack, in_battle = EncounterAttack, True

    def obstacle(self, combatant: Combatant[SalunaCharacter], action: Action) -> str:
        """What stops a move is up to the stride: the paralysed and the berserk can still walk."""
        if isinstance(action, Walk) and combatant.sheet.pools[HEALTH].current > 0:
            return ""
        return super().obstacle(combatant, action)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        super().afterwards(scene, costs)
        play, statuses = scene.actor.character.play, scene.actor.statuses
        # By identity, as a status that is renewed on its first turn equals the old one.
        if fresh := [key for key, active in statuses.items() if active is not play.statuses.get(key)]:
            scene.actor.write(FRESH, sorted({*play.fresh, *fresh} & statuses.keys()))

    # Ruling: status-turns.
    def pass_time(self, scene: Scene, period: Period) -> None:
        statuses, fresh = scene.actor.statuses, scene.actor.character.play.fresh if period == "round" else []
        spared = {key: statuses.pop(key) for key in set(fresh) if key in statuses and statuses[key].rounds}
        super().pass_time(scene, period)
        statuses.update(spared)


def begin_turn(scene: Scene, playbook: SalunaPlaybook) -> None:
    actor, play = scene.actor, scene.actor.character.play
    if play.casting or play.fresh:
        # Left from before the encounter, or from a turn in which they fell.
        actor.write(CASTING, None)
        actor.write(FRESH, None)
    apply_ongoing_effects(scene, playbook.rules)
    for active in actor.statuses.values():
        # A constant one is on the stat block, and would fill the log.
        if active.rounds and (status := playbook.statuses.get(active.status)) and status.compels:
            scene.say(f"{status.name}: {status.description}")
