"""An attack's status effect: what it may hold and target, and what its options cost."""

from collections import Counter
from dataclasses import dataclass, field

from rules.fields import in_order
from rules.sheet import Part, Sheet
from rules.systopia.catalog.types import StatusEffect, SystopiaCatalog
from rules.systopia.character import Effect, Status
from rules.systopia.sheet.elements import check_element
from rules.systopia.sheet.move import Move
from rules.wording import counted


@dataclass
class StatusPrice:
    """Beyond the ranks themselves, which are an ordinary benefit."""

    costs: list[Part] = field(default_factory=list)
    gains: list[Part] = field(default_factory=list)


def status_of(move: Move) -> Status:
    return move.attack.status or Status()


def target_of(move: Move) -> str:
    return "area" if move.has("area-effect") else status_of(move).target


def target_obstacle(move: Move, target: str, damage: int) -> str:
    if target == "area":
        return "" if move.has("area-effect") else "Targeting an area needs Area Effect."
    if target == "enemy" or move.has("healing") or (move.type.spell and damage <= 0):
        return ""
    return "Only a spell with no damage, or a Healing attack, can target you or an ally."


def no_save_obstacle(move: Move) -> str:
    return "Only an attack that rolls to hit can deny a save." if move.type.spell or move.always_lands else ""


def evaluate_status(sheet: Sheet, move: Move, damage: int, catalog: SystopiaCatalog) -> StatusPrice:
    status, path, target = status_of(move), f"{move.path}.status", target_of(move)
    if reason := target_obstacle(move, target, damage):
        sheet.problem("prerequisite" if target == "area" else "not_allowed", f"{path}.target", reason)

    effects = [
        (f"{path}.effects.{effect_id}", chosen, effect)
        for effect_id, chosen in in_order(status.effects)
        if (effect := sheet.look_up(catalog.status_effects, chosen.effect, f"{path}.effects.{effect_id}", "effect"))
    ]
    levels: Counter[str] = Counter()
    for _, chosen, effect in effects:
        levels[effect.key] += max(chosen.levels, 0)
    for effect_path, chosen, effect in effects:
        sheet.check_range(
            effect_path, effect.name, levels[effect.key] if chosen.levels > 0 else chosen.levels, 0, effect.most
        )
        if chosen.levels > 0:
            _check_effect(sheet, move, effect_path, effect, levels, catalog)
            _check_choice(sheet, effect_path, chosen, effect, catalog)
    _check_ranks(sheet, move, levels.total())

    negative = sum(count for key, count in levels.items() if not catalog.status_effects[key].positive)
    price = StatusPrice()
    if status.also_self and target != "self" and levels.total():
        mostly_negative = negative > levels.total() - negative
        (price.gains if mostly_negative else price.costs).append(Part("The status includes you", 1))
    if negative:
        _price_save_and_break(sheet, move, price)
    return price


def _check_ranks(sheet: Sheet, move: Move, filled: int) -> None:
    rank, path = move.count("status-effect"), f"{move.path}.status.effects"
    if filled > rank:
        message = f"A rank {rank} status holds {counted(rank, 'effect')}, not {filled}. Add a rank, or drop an effect."
        sheet.problem("over_budget", path, message, size=filled - rank)
    elif filled < rank:
        sheet.note("missing_choice", path, f"The status has room for {counted(rank - filled, 'more effect')}.")


def _check_effect(
    sheet: Sheet, move: Move, path: str, effect: StatusEffect, levels: Counter[str], catalog: SystopiaCatalog
) -> None:
    target = target_of(move)
    if target != "area" and effect.positive == (target == "enemy"):
        suits = "yourself or an ally" if effect.positive else "an enemy"
        sheet.problem("not_allowed", path, f"{effect.name} can only target {suits}.", rule="target")
    if effect.unbreakable and status_of(move).break_roll != "none":
        sheet.problem("not_allowed", path, f"{effect.name} allows no break roll.", rule="break")
    for key in effect.needs:
        if not levels[key]:
            sheet.problem("prerequisite", path, f"{effect.name} needs {catalog.status_effects[key].name}.", rule=key)


def _check_choice(sheet: Sheet, path: str, chosen: Effect, effect: StatusEffect, catalog: SystopiaCatalog) -> None:
    if effect.choice and not getattr(chosen, effect.choice):
        sheet.note("missing_choice", f"{path}.{effect.choice}", f"Choose the {effect.choice} for {effect.name}.")
    elif effect.choice == "element" and chosen.element:
        check_element(sheet, chosen.element, f"{path}.element", catalog)


def _price_save_and_break(sheet: Sheet, move: Move, price: StatusPrice) -> None:
    status, path = status_of(move), f"{move.path}.status.save"
    if status.save is None:
        sheet.note("missing_choice", path, "Choose the save against the status.")
    elif status.save == "none":
        price.costs.append(Part("No save against the status", 1))
        if reason := no_save_obstacle(move):
            sheet.problem("not_allowed", path, reason)
    if status.break_roll != "none":
        price.gains.append(Part("The status can be broken", 1))
