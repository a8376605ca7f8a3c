"""Healing, hurting, curing and giving a status: the changes that many actions share."""

from collections.abc import Mapping
from textwrap import shorten
from typing import Any

from rules.crystallix.catalog.effects import Cure, Effect
from rules.crystallix.catalog.types import CrystallixCatalog, Status
from rules.crystallix.character import CrystallixStatus
from rules.crystallix.conditions import Condition, Conditions
from rules.fields import MAX_NUMBER, next_order, unused_key
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.wording import counted, number

MOST_QUOTED = 300
OUT_OF_TURN = "out_of_turn"
"""An answer that a battle adds: the target's turn is still to come, and would cut a buff's round short."""
RECIPIENT = Prompt("recipient", "For", "self", [Choice("self", "Yourself"), Choice("ally", "An ally")])


def recipient(scene: Scene, effect: Effect, answers: Answers) -> Actor[Any] | None:
    """None for an ally who isn't at this table, and gets only the figures."""
    if effect.target == "self":
        return scene.actor
    return scene.target or (None if answers.get("recipient") == "ally" else scene.actor)


def values(numbers: Mapping[str, Stat]) -> dict[str, int]:
    return {key: stat.value for key, stat in numbers.items()}


def quote(scene: Scene, words: str, source: str = "") -> None:
    """A written effect, for the table to settle. A GM's own can be pages long."""
    if words := shorten(words[: 2 * MOST_QUOTED], MOST_QUOTED, placeholder="…"):
        scene.say(f"{source}: {words}" if source else words, numbers_of=[scene.actor])


def suffer(scene: Scene, victim: Actor[Any], cause: str, damage: int) -> None:
    if damage > 0:
        victim.change("hp", -damage)
        scene.say(f"{cause} costs {'you' if victim is scene.actor else victim.character.name} {number(damage)} HP.")


def heal(scene: Scene, patient: Actor[Any] | None, amount: int) -> None:
    if patient:
        patient.change("hp", max(amount, 0))
    scene.conclude(f"Heals {number(amount)} HP", total=amount)


def give_status(
    actor: Actor[Any],
    status: Status,
    numbers: Mapping[str, int] = {},
    *,
    rounds: int | None = None,
    levels: int = 1,
    attack_id: str | None = None,
    unremovable: bool = False,
) -> None:
    """It takes the place of the same status."""
    same = (key for key, old in actor.statuses.items() if (old.status, old.choice) == (status.key, attack_id))
    status_id = next(same, None) or unused_key(status.key, actor.statuses)
    rounds = status.rounds if rounds is None else min(rounds, MAX_NUMBER)
    actor.statuses[status_id] = given = CrystallixStatus(
        status=status.key,
        rounds=rounds,
        levels=min(levels, status.most_levels),
        choice=attack_id,
        order=next_order(actor.statuses),
        numbers={key: _storable(numbers.get(key, usual)) for key, usual in status.numbers.items()},
        unremovable=unremovable,
    )
    if extra := given.numbers.get("block_points_bonus"):
        # Written, not changed, as the pool may not exist until the sheet is evaluated again.
        actor.write(("play", "extra_blocks"), actor.pools.get("extra_blocks", 0) + extra)


def give_buff(
    scene: Scene, friend: Actor[Any] | None, status: Status, numbers: Mapping[str, Stat], *, late: bool = False
) -> None:
    """A second dose of the same thing adds a level, where it has levels. A `late` one skips its first countdown."""
    if friend:
        levels = sum(active.levels for active in friend.statuses.values() if active.status == status.key)
        rounds = status.rounds and status.rounds + late
        give_status(friend, status, values(numbers), rounds=rounds, levels=levels + 1)
    figures = ", ".join(f"{stat.label} {stat}" for key, stat in numbers.items() if key in status.numbers)
    lasting = f" for {counted(status.rounds, 'round')}" if status.rounds else ""
    scene.say(f"{status.name}{lasting}{f': {figures}' if figures else ''}.")


def curable(cure: Cure, conditions: Conditions) -> list[Condition]:
    named = (each for each in conditions if not cure.statuses or each.status.key in cure.statuses)
    return [each for each in named if each.is_curable]


def apply_cure(scene: Scene, patient: Actor[Any], cure: Cure, catalog: CrystallixCatalog, first: str = "") -> bool:
    """`first` is the status to start with, if not all can be cured. Gives whether there was any."""
    found = curable(cure, Conditions.of(patient.statuses, catalog))
    found = sorted(found, key=lambda each: each.status.key != first)[: cure.kinds]
    for _, status in found:
        for status_id, active in list(patient.statuses.items()):
            if active.status == status.key and cure.stacks and active.levels > cure.stacks:
                patient.statuses[status_id] = active.model_copy(update={"levels": active.levels - cure.stacks})
            elif active.status == status.key:
                del patient.statuses[status_id]
        scene.say(f"{status.name} {'eases' if patient.has_status(status.key) else 'is cured'}.")
    return bool(found)


def which_status(cure: Cure | None, conditions: Conditions) -> list[Prompt]:
    """Asked only when there is a choice to make."""
    found = curable(cure, conditions) if cure and cure.kinds else []
    choices = [Choice(each.status.key, each.status.name) for each in found]
    return [Prompt("status", "Cure first", choices[0].value, choices)] if len(choices) > 1 else []


def _storable(value: int) -> int:
    return min(max(value, -MAX_NUMBER), MAX_NUMBER)
