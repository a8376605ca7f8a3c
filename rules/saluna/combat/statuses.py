"""What statuses do as a turn passes."""

from rules.arithmetic import round_down
from rules.fields import MAX_COUNT
from rules.play.actors import Scene
from rules.saluna.catalog.types import SalunaRules
from rules.saluna.combat.damage import hurt, inflict, is_down, statuses_on, usual_turns
from rules.saluna.sheet.pools import HEALTH
from rules.wording import number


def open_turn(scene: Scene, rules: SalunaRules) -> None:
    actor, catalog = scene.actor, rules.catalog
    for status in statuses_on(actor, catalog):
        if is_down(actor):
            return
        if status.loses_each_turn:
            lost = hurt(scene, actor, round_down(status.loses_each_turn * actor.pools[HEALTH]), catalog)
            scene.say(f"{status.name} takes {number(lost)}.")
        if dice := status.heals_each_turn:
            healed = actor.change(HEALTH, scene.dice.total(dice.count, dice.sides, status.name))
            scene.say(f"{status.name} restores {number(healed)}.")


def close_turn(scene: Scene, rules: SalunaRules) -> None:
    """Comes before the rounds are counted down."""
    actor, catalog = scene.actor, rules.catalog
    for status in statuses_on(actor, catalog):
        if is_down(actor):
            return
        for status_id, active in list(actor.statuses.items()):
            if active.status == status.key and status.grows:
                actor.statuses[status_id] = active.model_copy(update={"levels": min(active.levels + 1, MAX_COUNT)})
            if active.status == status.key and status.ends_in and active.rounds == 1:
                sequel = catalog.statuses[status.ends_in]
                inflict(scene, actor, sequel, usual_turns(sequel, rules), rules)
