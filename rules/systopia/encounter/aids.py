"""The ways in which an automatic turn helps an ally, or itself."""

from collections.abc import Iterator

from rules.battle.battle_rules import Aid
from rules.gear import Belonging
from rules.play.items import usable
from rules.systopia.actions.abilities import ABILITY_TP, ARENA_ITEMS
from rules.systopia.actions.base import CROWD
from rules.systopia.actions.items import SHIELD_TP
from rules.systopia.catalog.types import Consumable
from rules.systopia.character import Effect
from rules.systopia.combat.attacking import is_friendly
from rules.systopia.combat.costs import costs_of
from rules.systopia.combat.damage import healing_received
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.items import hands_are_full, restored
from rules.systopia.combat.moves import Move
from rules.systopia.combat.targets import is_ever_declared, openers_missing, reach_of
from rules.systopia.encounter.tactics import LOW_SP, MOST_STRIKES, hp_a_round, intent, item_tp, turns_a_round
from rules.systopia.sheet.attacks import CLOSE

# These are the turns that each is taken to be worth.
MORE_SP, AN_ITEM, A_POINT_OF_EVASION = 1.0, 0.5, 0.15
ROUNDS_LEFT_ON_A_STATUS = 2


def aids_of(user: Fighter, ally: Fighter) -> Iterator[Aid]:
    for move in user.traits.moves.values():
        is_open = is_friendly(user, move) and is_ever_declared(user, move) and not openers_missing(user, move)
        if is_open and (ally.id == user.id or not move.is_for_its_user):
            yield from _with_move(user, move, ally)
    for belonging in () if hands_are_full(user) else usable(user.traits.gear.values()):
        if isinstance(belonging.item, Consumable) and (aid := _with_item(user, belonging, belonging.item, ally)):
            yield aid
    if ally.id == user.id:
        yield from _for_oneself(user)


def _with_move(user: Fighter, move: Move, ally: Fighter) -> Iterator[Aid]:
    faces = user.traits.faces(move) if move.attack.is_random else [move]
    healing = sum(face.damage for face in faces if face and face.attack.heals) / len(faces) * healing_received(ally)
    rounds = user.rules.house.status_rounds
    # An area's status passes over whoever made it.
    is_passed_over = move.is_area and ally.id == user.id and not move.attack.status.also_self
    new = [each for each in move.good if not (is_passed_over or ally.character.play.bears(each.effect))]
    boosts = rounds * sum(turns_a_round(ally, each) for each in new if not hp_a_round(ally, each))
    regained = rounds * sum(hp_a_round(ally, each) for each in new)
    for strikes in {1, min(move.numbers.get("strikes", 1), MOST_STRIKES)} if healing or boosts or regained else ():
        yield Aid(
            intent(f"attack.{move.id}", strikes),
            reach_of(user, move),
            costs_of(user, move, {"strikes": strikes}),
            healing=healing * strikes + regained,
            revives=healing > 0,
            boosts=boosts,
            most_targets=CROWD if move.is_area else 1,
            spread=0,
        )


def _with_item(user: Fighter, belonging: Belonging, item: Consumable, ally: Fighter) -> Aid | None:
    healing, boosts = 0, 0.0
    if item.damage:
        return None
    if item.restores_hp:
        healing = restored(user, item.restores_hp) * healing_received(ally)
    elif item.restores_sp:
        is_dry = ally.pool("sp") < min(LOW_SP, ally.sheet["sp"])
        boosts = MORE_SP if is_dry and any(move.numbers["sp"] for move in ally.traits.moves.values()) else 0
    elif item.cures:
        effects = user.catalog.status_effects
        bad = [each for each in ally.statuses.values() if each.status in effects and not effects[each.status].positive]
        boosts = ROUNDS_LEFT_ON_A_STATUS * sum(
            turns_a_round(ally, Effect(effect=each.status, levels=each.levels)) for each in bad
        )
    if not (healing or boosts):
        return None
    return Aid(
        intent(f"item.{belonging.id}"),
        None if item.area else CLOSE,
        item_tp(user, item),
        healing=healing,
        revives=healing > 0,
        boosts=boosts,
        uses=belonging.uses_left,
        most_targets=CROWD if item.area else 1,
        spread=0,
        catches_foes=bool(item.area),
    )


def _for_oneself(user: Fighter) -> Iterator[Aid]:
    if ARENA_ITEMS in user.sheet.pools:
        yield Aid(intent("stadium-fan"), None, {"tp": ABILITY_TP, ARENA_ITEMS: 1}, boosts=AN_ITEM)
    shields = [each for each in user.traits.gear.values() if each.kind == "shield" and each.entry.quantity]
    if shields and not any(each.equipped for each in shields):
        best = max(shields, key=lambda each: each.bonuses.get("evasion", 0))
        boosts = A_POINT_OF_EVASION * best.bonuses.get("evasion", 0)
        yield Aid(intent(f"shield.{best.id}"), None, {"tp": SHIELD_TP}, boosts=boosts)
