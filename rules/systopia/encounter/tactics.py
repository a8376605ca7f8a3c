"""The strikes that an automatic turn and the forecast choose from, and the statuses that bind such a turn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.battle.battle_rules import Compulsion, Strike
from rules.battle.battlefield import Battlefield
from rules.checkpoints import checkpoint
from rules.documents import Document
from rules.gear import Belonging
from rules.play.actions import Answers, Intent
from rules.play.items import usable
from rules.play.rolling import MAX_SIDES, Dice
from rules.systopia.actions.abilities import CRAZY_USES
from rules.systopia.actions.base import CROWD
from rules.systopia.catalog.types import TIERS, Consumable
from rules.systopia.character import EVERY_FOE, Effect
from rules.systopia.combat.attack import AttackRoll, attack_roll
from rules.systopia.combat.attacking import free_attack, is_friendly, outcomes
from rules.systopia.combat.charging import PAUSE, charge_on
from rules.systopia.combat.checks import REROLLS, check_bonus
from rules.systopia.combat.costs import MULTI_HITTER_USES, costs_of
from rules.systopia.combat.effects import harms_of_touching
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.items import hands_are_full, thrown
from rules.systopia.combat.movement import feared
from rules.systopia.combat.moves import Move
from rules.systopia.combat.statuses import blocking_faces
from rules.systopia.combat.targets import is_ever_declared, multi_hitter_reaches, openers_missing, reach_of

MOST_STRIKES = 10
"""The tactic makes no longer a Flurry than this, as one action can roll only so many dice."""
CHARGE_SURVIVES = 0.4
"""The tactic's guess at the chance that a charge lasts a round without a hit."""
LOW_SP = 10
WORTH_WAITING = 1.5
"""The tactic saves up for an attack that takes more than a turn's TP if each TP then does this many times as much."""
NOTES_THAT_MATTER = ("opener", "knocked", "charge", "free_items", "shield_up", "spikes_broken")


class Estimate(NamedTuple):
    damage: Mapping[int, float]
    mean: float
    chance: float


NOTHING = Estimate({0: 1.0}, 0, 0)


class Rated(NamedTuple):
    strike: Strike
    net: float
    """The average damage, less what comes back."""
    move: Move


def state_of(play: Document, state: Document) -> Document:
    """Add to a `sheet_state` what else the strikes and aids depend on."""
    if turn := play.get("turn"):
        notes = {key: turn[key] for key in NOTES_THAT_MATTER if turn.get(key)}
        if "holding" in turn:
            notes["holding"] = "target"
        if turn.get("speciality") == EVERY_FOE:
            notes["speciality"] = EVERY_FOE
        if notes:
            state["turn"] = state.get("turn", {}) | notes
    if play.get("sp", LOW_SP) < LOW_SP:
        state["sp"] = 0
    return state


# Book: Effects.
def compulsion_on(fighter: Fighter, field: Battlefield, dice: Dice) -> Compulsion | None:
    if fighter.refusal():
        return Compulsion(targets=())
    if fighter.statuses and fighter.bound_by("staying"):
        return Compulsion(targets=(), away_from=feared(field, fighter))
    if fighter.statuses and fighter.bound_by("choosing_targets") and (others := field.around(fighter.id)):
        return Compulsion(targets=[others[dice.total(1, len(others)) - 1]])
    return None


@lru_cache(maxsize=4096)
def intent(action: str, strikes: int = 1, **choices: str) -> Intent:
    return Intent(action=action, numbers={"strikes": strikes} if strikes > 1 else {}, choices=choices)


def strikes_of(user: Fighter, target: Fighter) -> Iterator[Strike]:
    """List the attacks worth making. A Force Field is left out of the damage, as wearing it down is worth a hit."""
    rated = _not_outdone([each for move in user.traits.moves.values() for each in _uses_of(user, move, target)])
    slow = [each for each in rated if _takes_saving_up(user, each)]
    yield from (each.strike for each in rated if not any(_is_worth_waiting_for(big, each) for big in slow))
    yield from _with_abilities(user, target, rated)
    for belonging in () if hands_are_full(user) else usable(user.traits.gear.values()):
        if isinstance(item := belonging.item, Consumable) and item.damage:
            yield _throwing(user, belonging, item, target)
    if rated:
        best = max(rated, key=lambda each: each.net).strike
        for field in user.traits.force_fields:
            yield Strike(intent(f"item.{field.id}"), best.damage, None, {"tp": 1}, uses=CROWD)


def item_tp(user: Fighter, item: Consumable) -> dict[str, int]:
    return {"tp": 0 if user.notes.free_items and user.stat("items_per_use") else item.tp}


def _uses_of(user: Fighter, move: Move, target: Fighter) -> Iterator[Rated]:
    """List the ways to use one attack: plain, with its Flurry and charged."""
    checkpoint()
    if not is_ever_declared(user, move) or is_friendly(user, move) or openers_missing(user, move):
        return
    if (move.has("throw-attack") and not user.notes.holding) or move.numbers.get("damage_die", 0) > MAX_SIDES:
        return
    strikes = min(move.numbers.get("strikes", 1), MOST_STRIKES)
    if not move.has("charge"):
        yield _rated(user, move, target, 1)
    elif charge := charge_on(user, move):
        yield _rated(user, move, target, strikes, charge="2" if charge.level == PAUSE else charge.level)
        return
    else:
        yield from (_rated(user, move, target, 1, charge=level) for level in ("1", "2", "3"))
    if strikes > 1:
        yield _rated(user, move, target, strikes)


def _rated(user: Fighter, move: Move, target: Fighter, strikes: int, **choices: str) -> Rated:
    answers = {"target": target, "strikes": strikes, **choices}
    estimate, costs, turns = _estimate(user, move, answers), costs_of(user, move, answers), 1.0
    regen, recoil = max(user.sheet["tp_regen"], 1), _recoil(user, move, target, estimate, strikes)
    # Poison and the moves that this one sets up count as more damage on a hit.
    hinders, extra = _worth_of_status(user, move, target)
    if not choices.get("lucky") and (second := _sets_up(user, move, target, regen - costs.get("tp", 0))):
        extra += second[0]
        costs = {pool: costs.get(pool, 0) + second[1].get(pool, 0) for pool in {**costs, **second[1]}}
    if extra:
        estimate = _blended(
            [(estimate.chance, _plus(estimate, extra)), (1 - estimate.chance, NOTHING)], estimate.chance
        )
    if "charge" in choices and costs.get("tp", 0) > user.sheet["tp_max"] and not charge_on(user, move):
        turns = costs["tp"] / regen
        survives = CHARGE_SURVIVES ** ((costs["tp"] - 1) // regen)
        estimate, costs["tp"] = _blended([(survives, estimate), (1 - survives, NOTHING)], estimate.chance), regen
    if lock := user.sheet.pools.get(f"overdrive.{move.id}"):
        costs[f"overdrive.{move.id}"] = lock.maximum.value
    is_multi = choices.get("multi") == "all"
    strike = Strike(
        intent(f"attack.{move.id}", strikes, **choices),
        estimate.damage,
        None if is_multi else reach_of(user, move),
        costs,
        recoil={round(recoil): 1.0} if recoil else None,
        roots=move.attack.is_stationary,
        hinders=hinders * estimate.chance,
        most_targets=CROWD if move.is_area or is_multi else 1,
        spread=None if is_multi else 0,
        turns=turns,
    )
    return Rated(strike, estimate.mean - recoil, move)


def _not_outdone(rated: Sequence[Rated]) -> list[Rated]:
    kept: list[Rated] = []
    for each in sorted(rated, key=lambda each: (each.strike.costs.get("tp", 0), -each.net)):
        if not (_is_plain(each.strike) and any(_outdoes(quick, each) for quick in kept)):
            kept.append(each)
    return kept


def _outdoes(quick: Rated, slow: Rated) -> bool:
    """Tell whether repeating one that costs only TP does as much. Leaving the other out saves weighing it."""
    costs = quick.strike.costs
    if costs.keys() != {"tp"} or quick.net <= 0 or quick.strike.turns > 1 or quick.move.has("throw-attack"):
        return False
    if _reaches_further(slow.strike, quick.strike):
        return False
    return slow.strike.turns * slow.strike.costs.get("tp", 0) // costs["tp"] * quick.net >= slow.net


def _takes_saving_up(user: Fighter, rated: Rated) -> bool:
    """Tell whether more than a turn's TP is all that an attack waits for."""
    costs, sheet = rated.strike.costs, user.sheet
    has_the_sp = costs.get("sp", 0) <= min(user.pool("sp"), LOW_SP)
    return costs.keys() <= {"tp", "sp"} and has_the_sp and 0 < sheet["tp_regen"] < costs.get("tp", 0) <= sheet["tp_max"]


def _is_worth_waiting_for(big: Rated, small: Rated) -> bool:
    """Tell whether a cheaper attack would only fritter away the TP. Left in, it would be made every turn."""
    tp, more_tp = small.strike.costs.get("tp", 0) * small.strike.turns, big.strike.costs["tp"]
    if not (0 < tp < more_tp and _is_plain(small.strike)) or _reaches_further(small.strike, big.strike):
        return False
    return big.net > 0 and big.net / more_tp >= WORTH_WAITING * small.net / tp


def _is_plain(strike: Strike) -> bool:
    return not strike.hinders and strike.most_targets == 1


def _reaches_further(strike: Strike, other: Strike) -> bool:
    return other.reach is not None and (strike.reach is None or strike.reach > other.reach)


def _with_abilities(user: Fighter, target: Fighter, rated: Sequence[Rated]) -> Iterator[Strike]:
    """Offer Multi-Hitter and Lucky on the hardest attack that a turn can pay for, and Crazy."""
    pools, regen = user.sheet.pools, user.sheet["tp_regen"]
    plain = [each for each in rated if each.strike.costs.get("tp", 0) <= regen and each.strike.turns == 1]
    best = max(plain, key=lambda each: each.net, default=None)
    if best is None or user.notes.charge:
        return
    move, strikes = best.move, best.strike.intent.numbers.get("strikes", 1)
    if MULTI_HITTER_USES in pools and multi_hitter_reaches(user, target):
        yield _rated(user, move, target, strikes, multi="all").strike
    if REROLLS in pools and not (move.attack.type.spell or move.attack.always_lands):
        strike = _rated(user, move, target, strikes, lucky="yes").strike
        yield replace(strike, costs={**strike.costs, REROLLS: 1})
    if CRAZY_USES in pools:
        moves = [each for each in user.traits.moves.values() if is_ever_declared(user, each) and not each.is_friendly]
        answers = {"target": target, "to_hit": user.sheet["crazy_accuracy"]}
        estimate = _blended([(1 / len(moves), _estimate(user, each, answers)) for each in moves], 0)
        tp = round(sum(each.numbers["tp"] for each in moves) / len(moves))
        yield Strike(
            intent("crazy"), estimate.damage, min(each.reach or CROWD for each in moves), {"tp": tp, CRAZY_USES: 1}
        )


def _throwing(user: Fighter, belonging: Belonging, item: Consumable, target: Fighter) -> Strike:
    choices = {}
    if item.elemental:
        elements = (each.key for each in user.catalog.elements.values() if not each.granted_by_gm)
        choices["element"] = min(elements, key=lambda key: target.resistance_to([key]))
    return Strike(
        intent(f"item.{belonging.id}", **choices),
        _estimate(user, thrown(user, item, choices.get("element")), {"target": target}).damage,
        None,
        item_tp(user, item),
        uses=belonging.uses_left,
        most_targets=CROWD if item.area else 1,
        spread=0,
        catches_allies=item.area,
    )


def _estimate(user: Fighter, move: Move, answers: Answers) -> Estimate:
    if not move.attack.is_random:
        return _of_roll(attack_roll(user, move, answers))
    faces = [_of_roll(attack_roll(user, face, answers)) if face else NOTHING for face in outcomes(user, move)]
    return _blended([(1 / len(faces), each) for each in faces], sum(each.chance for each in faces) / len(faces))


@lru_cache(maxsize=4096)
def _of_roll(roll: AttackRoll) -> Estimate:
    # Random Damage's many totals would be slow to count, so their average stands in.
    ways = roll._replace(damage=roll.damage_die + 1, damage_die=0).ways() if roll.damage_die > 0 else roll.ways()
    if not ways:
        return NOTHING
    damage: defaultdict[int, float] = defaultdict(float)
    total = ways.total()
    for outcome, count in ways.items():
        damage[outcome.damage] += count / total
    chance = sum(count for outcome, count in ways.items() if outcome.hit) / total
    return Estimate(dict(damage), sum(amount * share for amount, share in damage.items()), chance)


def _blended(shares: Sequence[tuple[float, Estimate]], chance: float) -> Estimate:
    damage: defaultdict[int, float] = defaultdict(float)
    for share, estimate in shares:
        for amount, each in estimate.damage.items():
            damage[amount] += share * each
    return Estimate(damage, sum(share * estimate.mean for share, estimate in shares), chance)


def _plus(estimate: Estimate, extra: float) -> Estimate:
    """Stand one amount in for a hit, which carries all of the attack's average damage and this much more."""
    amount = round(estimate.mean / estimate.chance + extra) if estimate.chance else 0
    return Estimate({amount: 1.0}, amount, 1)


def _sets_up(user: Fighter, move: Move, target: Fighter, tp_left: int) -> tuple[float, Mapping[str, int]] | None:
    """Find the best throw or follow-up that a hit would allow this turn, with its average damage and its costs."""
    grabs = move.has("grab") and not move.attack.always_lands
    if not (grabs or move.follow_ups):
        return None
    found = []
    for second in user.traits.moves.values():
        is_throw, follows = second.has("throw-attack"), second.id in move.follow_ups
        if (grabs if is_throw else follows) and (follows or not openers_missing(user, second)):
            costs = costs_of(user, second, {}) | ({"sp": 0} if follows else {})
            if costs.get("tp", 0) <= tp_left and not second.is_friendly and is_ever_declared(user, second):
                chance = _grab_holds(user, move, target) if is_throw else 1
                found.append((chance * _estimate(user, second, {"target": target}).mean, costs))
    return max(found, key=lambda each: each[0], default=None)


def _grab_holds(user: Fighter, move: Move, target: Fighter) -> float:
    if move.attack.forbids("grab_check"):
        return 1
    own = check_bonus(user, "mental" if move.has("telekinetic-grab") else "strength").value
    return min(max(0.525 + (own - check_bonus(target, "strength").value) / 22, 0), 1)


def _recoil(user: Fighter, move: Move, target: Fighter, estimate: Estimate, strikes: int) -> float:
    # Each strike of a Flurry touches or backfires by itself, and the estimate's chance is that any one hits.
    hits = strikes * (1 - max(1 - estimate.chance, 0) ** (1 / strikes))
    recoil = estimate.mean / 2 if move.has("pain-split") else 0.0
    if move.reach is not None and not move.attack.type.spell:
        harms = harms_of_touching(user, target, armed=bool(move.weapon and move.weapon.equipped))
        recoil += hits * sum(damage for _, damage in harms)
    if move.has("backfiring-attack"):
        recoil += (strikes - hits) * max(move.damage - user.sheet["defense"], 0)
    if move.has("risky-strike") and (reply := free_attack(target)):
        recoil += _estimate(target, reply, {"target": user}).mean
    return max(recoil, 0)


def _worth_of_status(user: Fighter, move: Move, target: Fighter) -> tuple[float, float]:
    """Give the turns that a hit's status costs the target on average, and the damage of any poison."""
    if not move.bad:
        return 0, 0
    status, rounds, turns, poison = move.attack.status, float(user.rules.house.status_rounds), 0.0, 0.0

    def fails(stat: str | None) -> float:
        if stat is None or stat == "none":
            return 1
        return min(max(move.numbers["status_dc"] - target.sheet[f"{stat}_mod"] - 1, 0), 20) / 20

    if (lasts := fails(status.break_roll)) < 1:
        rounds = (1 - lasts**rounds) / (1 - lasts)
    for chosen in move.bad:
        if not target.character.play.bears(chosen.effect):
            share = fails(status.save) * rounds * (1 - min(blocking_faces(target, chosen.effect), TIERS) / TIERS)
            loss = -hp_a_round(user, chosen)
            turns, poison = turns + (0 if loss else share * turns_a_round(user, chosen)), poison + share * loss
    return min(turns, rounds), poison


def hp_a_round(fighter: Fighter, chosen: Effect) -> int:
    modifiers = fighter.catalog.status_effects[chosen.effect].modifiers
    return sum(each.amount(chosen.levels) for each in modifiers if each.stat == "hp_regen")


def turns_a_round(fighter: Fighter, chosen: Effect) -> float:
    effect = fighter.catalog.status_effects[chosen.effect]
    return effect.worth * (min(chosen.levels, effect.most) if effect.has_levels else 1) / 100
