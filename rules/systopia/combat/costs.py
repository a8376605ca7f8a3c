"""What a move costs, paying for one outside an action, and Overdrive."""

from collections.abc import Mapping
from typing import Any

from rules.play.actions import Answers
from rules.play.actors import Actor, Scene
from rules.systopia.combat.charging import UNCHARGED, tp_due
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.moves import Move
from rules.wording import number

MULTI_HITTER_USES = "uses.multi_hitter_uses"
# Book: Drawbacks.
GAUGE_PER_TP = 100


def follows_opener(user: Fighter, move: Move) -> bool:
    opener = user.traits.moves.get(user.notes.opener) if user.notes.opener else None
    return opener is not None and move.id in opener.follow_ups


# Book: Benefits.
def costs_of(user: Fighter, move: Move, answers: Answers) -> dict[str, int]:
    numbers = move.numbers
    first_strike = 0 if follows_opener(user, move) else numbers["sp"]
    costs = {
        "tp": tp_due(user, move, answers.get("charge", UNCHARGED)),
        "sp": first_strike + (answers.get("strikes", 1) - 1) * numbers.get("strike_sp", numbers["sp"]),
        "hp": numbers.get("hp_cost", 0),
    }
    if "uses" in numbers and (uses := f"attack_uses.{move.id}") in user.sheet.pools:
        costs[uses] = 1
    if answers.get("multi") == "all":
        costs[MULTI_HITTER_USES] = 1
    return {pool: cost for pool, cost in costs.items() if cost > 0}


# Ruling: random-faces.
def face_costs(user: Fighter, face: Move) -> dict[str, int]:
    """Give what a face's own drawbacks cost, on top of the Random Attack's price."""
    attack, costs = face.attack, costs_of(user, face, {})
    costs["tp"] = -attack.count("fast-attack")
    costs["sp"] = attack.value("sp_cost", user.sheet) * (2 if attack.type.spell else 1)
    return {pool: cost for pool, cost in costs.items() if cost > 0}


def pay(scene: Scene, move: Move | None, costs: Mapping[str, int]) -> None:
    """Pay for what no action has declared, such as a counter."""
    for pool, cost in costs.items():
        scene.actor.change(pool, -cost)
    if move:
        drain_gauge(scene.actor, move, costs)
    burn_gauges(scene, costs.get("tp", 0))


# Book: Drawbacks.
def lock_on(user: Fighter, move: Move) -> str:
    """Say why Overdrive keeps a move locked, if it does."""
    dealt = user.sheet.pools.get(f"overdrive.{move.id}") if "overdrive_damage" in move.numbers else None
    if dealt and dealt.current < dealt.maximum.value:
        return f"Overdrive: deal {number(dealt.maximum.value - dealt.current)} more damage first."
    return ""


# Book: Drawbacks.
# Ruling: overdrive-in-play.
def charge_overdrives(actor: Actor[Any], dealt: int) -> None:
    for pool in actor.pools:
        if pool.startswith("overdrive."):
            actor.change(pool, dealt)


def drain_gauge(actor: Actor[Any], move: Move, costs: Mapping[str, int]) -> None:
    if (gauge := f"gauges.{move.id}") in actor.pools:
        actor.change(gauge, -costs.get("sp", 0))


def burn_gauges(scene: Scene, tp_spent: int) -> None:
    """Burn the gauge of each open Overdrive, which locks again when that is empty."""
    actor = scene.actor
    for gauge in [pool for pool in actor.pools if pool.startswith("gauges.")]:
        dealt = gauge.replace("gauges", "overdrive", 1)
        # One that this very action unlocked hasn't begun to burn.
        if actor.sheet.pools[dealt].current == actor.pools[dealt] == actor.sheet.pools[dealt].maximum.value:
            actor.change(gauge, -GAUGE_PER_TP * tp_spent)
            if not actor.pools[gauge]:
                scene.say(f"{actor.sheet.pools[gauge].label} is empty, so it locks again.")
                actor.refill(gauge)
                actor.refill(dealt)
