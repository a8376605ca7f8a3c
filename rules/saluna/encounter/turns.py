"""The actions that an encounter adds, and what happens as a turn begins and ends."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rules.battle.actions import Walk
from rules.character import ActiveStatus
from rules.gear import Belonging
from rules.play.actions import Action
from rules.play.actors import Actor, Combatant, Scene
from rules.saluna.actions.playbook import SalunaPlaybook
from rules.saluna.actions.spells import CASTING
from rules.saluna.catalog.types import Consumable
from rules.saluna.character import SalunaCharacter
from rules.saluna.combat.fighter import Fighter
from rules.saluna.combat.statuses import apply_ongoing_effects
from rules.saluna.encounter.abilities import OWN_ACTIONS, AstralFlow
from rules.saluna.encounter.attacks import EncounterAttack
from rules.saluna.encounter.fleeing import Flee
from rules.saluna.encounter.gear import gear_actions
from rules.saluna.encounter.hazards import LayMine, Strew
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import AVATAR, HEALTH
from rules.sheet import Period


class EncounterPlaybook(SalunaPlaybook):
    attack, in_battle = EncounterAttack, True
    ability_actions = {**SalunaPlaybook.ability_actions, **OWN_ACTIONS}

    def actions(self, combatant: Combatant[SalunaCharacter]) -> Iterator[Action]:
        user = self.fighter(combatant)
        yield from super().actions(combatant)
        yield from gear_actions(user)
        if AVATAR in user.pools:
            yield AstralFlow(user)
        yield Flee(user)

    def item_action(self, user: Fighter, belonging: Belonging) -> Action | None:
        item = belonging.item
        if isinstance(item, Consumable) and item.underfoot:
            return Strew(belonging)
        if isinstance(item, Consumable) and item.makes_mine:
            return LayMine(user, belonging)
        return super().item_action(user, belonging)

    def obstacle(self, combatant: Combatant[SalunaCharacter], action: Action) -> str:
        """What stops a move is up to the stride: the paralysed and the berserk can still walk."""
        if isinstance(action, Walk) and combatant.sheet.pools[HEALTH].current > 0:
            return ""
        return super().obstacle(combatant, action)

    def afterwards(self, scene: Scene, costs: Mapping[str, int]) -> None:
        super().afterwards(scene, costs)
        for actor in scene.battlefield.actors.values() if scene.battlefield else ():
            follow_speed(scene, actor, self.rules)

    def count_down(self, scene: Scene, bearer: Actor[SalunaCharacter], counts: Callable[[ActiveStatus], bool]) -> None:
        held = len(bearer.statuses)
        super().count_down(scene, bearer, counts)
        if len(bearer.statuses) < held:
            follow_speed(scene, bearer, self.rules)

    def pass_time(self, scene: Scene, period: Period) -> None:
        """A turn that began under release 0.1.0 lists the statuses that it gave, and doesn't count for them."""
        statuses, fresh = scene.actor.statuses, scene.actor.character.play.fresh if period == "round" else []
        spared = {key: statuses.pop(key) for key in set(fresh) if key in statuses and statuses[key].rounds}
        super().pass_time(scene, period)
        statuses.update(spared)


# Book: Encounters.
# Ruling: turn-order.
def follow_speed(scene: Scene, actor: Actor[Any], rules: SalunaRules) -> None:
    """Move a combatant in the order of turns, if a status has just changed their Speed."""
    if scene.battlefield and actor.statuses != actor.character.play.statuses:
        speed = Fighter.now(actor, rules).sheet["speed"]
        if speed != actor.sheet["speed"]:
            scene.battlefield.change_unit(actor.id, initiative=speed)


def begin_turn(scene: Scene, playbook: SalunaPlaybook) -> None:
    actor, play = scene.actor, scene.actor.character.play
    if play.casting or play.fresh:
        # Left from before the encounter, or from a turn in which they fell.
        actor.write(CASTING, None)
        actor.write(("play", "fresh"), None)
    apply_ongoing_effects(scene, playbook.rules)
    for active in actor.statuses.values():
        # A constant one is on the stat block, and would fill the log.
        if active.rounds and (status := playbook.statuses.get(active.status)) and status.compels:
            scene.say(f"{status.name}: {status.description}")
