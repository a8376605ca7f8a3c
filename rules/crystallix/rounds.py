"""What statuses do as one round ends and the next begins."""

from typing import Any

from rules.crystallix.combat.statuses import give_status, suffer
from rules.crystallix.conditions import Conditions
from rules.play.actors import Actor, Scene
from rules.wording import number

CORRODES_ACTIONS_AT = 2
LEAST_WHEN_SLOWED = {"agi": 3, "actions": 1}


def end_round(scene: Scene, conditions: Conditions) -> None:
    actor = scene.actor
    corrode, poison = conditions.get("corrode"), conditions.get("poison")
    if corrode and corrode.active.levels < CORRODES_ACTIONS_AT:
        suffer(scene, actor, corrode.status.name, corrode.number("ongoing_damage"))
    if poison:
        each, rounds = poison.number("ongoing_damage"), poison.number("rounds_suffered") + 1
        suffer(scene, actor, poison.status.name, each * rounds)
        numbers = {"ongoing_damage": each, "rounds_suffered": rounds}
        give_status(actor, poison.status, numbers, rounds=poison.active.rounds, unremovable=not poison.is_curable)
    for burning in conditions.having("self_damage_percent"):
        burned = actor.pools["hp"] * burning.number("self_damage_percent") // 100
        suffer(scene, actor, burning.status.name, burned - burning.number("self_damage_spared"))
    for part in conditions.parts("ongoing_healing"):
        # It doesn't raise the fallen.
        if actor.pools["hp"] and (healed := actor.change("hp", max(part.value, 0))):
            scene.say(f"{part.label} restores {number(healed)} HP.")


def begin_round(actor: Actor[Any], last_round: Conditions, most_actions: int | None) -> None:
    """AGI and actions have just been refilled."""
    if bonus := max(last_round.total("actions_bonus"), 0):
        actions = actor.pools["actions"] + bonus
        actor.set("actions", actions if most_actions is None else min(actions, most_actions))
    if any(each.status.takes_next_turn for each in last_round):
        actor.set("agi", 0)
        actor.set("actions", 0)


def slow_down(actor: Actor[Any], conditions: Conditions) -> None:
    for pool, least in LEAST_WHEN_SLOWED.items():
        if (lost := conditions.total(f"{pool}_lost")) > 0:
            actor.set(pool, max(actor.pools[pool] - lost, min(least, actor.pools[pool])))


def corrode_for_acting(scene: Scene, conditions: Conditions) -> None:
    corrode = conditions.get("corrode")
    if corrode and corrode.active.levels >= CORRODES_ACTIONS_AT:
        suffer(scene, scene.actor, corrode.status.name, corrode.number("ongoing_damage"))
