"""The defender's side of an attack: their defences, what each costs, and which is the sensible one.

Book: Stage 4: The Defense Phase.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rules.crystallix.catalog.modifiers import DEFENCES, DefenceKind
from rules.crystallix.combat.attack import AttackRoll, Defence, RollResult, highest_miss, rough_odds
from rules.crystallix.combat.fighter import Fighter, drawing_agi, remembered
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.crystallix.sheet.statuses import apply_percentages, modify
from rules.play.actions import Answers
from rules.sheet import Stat
from rules.wording import number

USUAL = "usual"
"""This choice stands for whichever defence `usual_option` picks."""
POINT_WORTH = 0.04
"""A block or parry point is kept for a blow where it saves this share of full HP."""
LONGEST_KEY = 64
TEIWAZ = "teiwaz"
STOPPED = {"dodge": "Dodged", "block": "Blocked", "parry": "Parried", "resist": "Resisted"}


class DefenceOption(NamedTuple):
    defence: Defence
    costs: Mapping[str, int] = {}
    counter: BuiltAttack | None = None
    """The attack that parries."""

    @property
    def key(self) -> str:
        """The value by which the defender chooses it."""
        return f"parry-{self.counter.id}"[:LONGEST_KEY] if self.counter else self.defence.kind


# Ruling: parrying.
# Ruling: blocking-multi-hits.
def defence_option(
    defender: Fighter, pools: Mapping[str, int], attack_roll: AttackRoll, kind: DefenceKind | BuiltAttack
) -> DefenceOption:
    """Price a dodge, a block, or a parry with that attack."""
    if isinstance(kind, BuiltAttack):
        return _parry(defender, kind)
    defence = _dodge(defender).defence
    if kind == "dodge":
        return _dodge(defender)
    spare = pools.get("extra_blocks", 0)
    blocks = max(min(attack_roll.blocks_needed, spare + pools["block_points"]), 1)
    extra = min(blocks, spare)
    costs = ({"extra_blocks": extra} if extra else {}) | {"block_points": blocks - extra}
    rating = 0 if "dodge" in attack_roll.denies else defence.rating
    return DefenceOption(defence._replace(kind="block", rating=rating, blocks=blocks, uncanny=0), costs)


def open_defences(defender: Fighter, pools: Mapping[str, int], attack_roll: AttackRoll) -> Iterator[DefenceOption]:
    """List the defences that are allowed and can be paid for: dodge, block, then parries, the most accurate first."""
    if attack_roll.denies.issuperset(DEFENCES):
        return
    if attack_roll.opposed:
        magic = defender.sheet["magic"] if attack_roll.resisted_by is None else attack_roll.resisted_by
        yield DefenceOption(Defence("resist", magic, warded=is_warded(defender)))
        return
    for kind in _allowed(defender) if pools["hp"] > 0 else ():
        if kind not in attack_roll.denies:
            for option in (
                _parries(defender) if kind == "parry" else [defence_option(defender, pools, attack_roll, kind)]
            ):
                if all(cost <= pools[pool] for pool, cost in option.costs.items()):
                    yield option


def chosen_option(defender: Fighter, pools: Mapping[str, int], attack_roll: AttackRoll, choice: str) -> DefenceOption:
    """A choice that isn't open gives way to the first that is, and "none" takes the hit.

    A plain "parry" uses the most accurate attack that the defender can pay for.
    """
    options = () if choice == "none" else open_defences(defender, pools, attack_roll)
    if choice == USUAL:
        return usual_option(defender, pools, attack_roll, options)
    first = None
    for option in options:
        if choice in (option.key, option.defence.kind):
            return option
        first = first or option
    return first or _no_defence(defender)


# Ruling: the-usual-defense.
def usual_option(
    defender: Fighter, pools: Mapping[str, int], attack_roll: AttackRoll, options: Iterable[DefenceOption]
) -> DefenceOption:
    """Pick the defence that loses least on average, counting what it spends and what a parry deals."""
    options = list(options)
    if len(options) == 1 and not (options[0].costs or options[0].defence.hp_cost):
        return options[0]
    hp, sheet = pools["hp"], defender.sheet
    # Points are worth nothing to the fallen, so they count for less as HP runs out.
    point, agi = POINT_WORTH * min(sheet["hp"], 2 * hp), _damage_an_agi(defender)

    def loss(option: DefenceOption) -> float:
        chance, on_a_hit, otherwise = rough_odds(attack_roll, option.defence)
        if option.defence.warded and attack_roll.carries_status:
            on_a_hit = 0
        elif attack_roll.carries_status:
            on_a_hit += point
        if option.counter:
            otherwise -= sheet.attacks[option.counter.id].stats["damage"].value
        costs = option.costs
        price = point * (costs.get("block_points", 0) + costs.get("parry_points", 0)) + agi * costs.get("agi", 0)
        return chance * on_a_hit + (1 - chance) * otherwise + price + option.defence.hp_cost

    has_a_free_one = any(not (option.defence.hp_cost or any(option.costs.values())) for option in options)
    return min(options if has_a_free_one else [*options, _no_defence(defender)], key=loss)


def chosen_defences(defender: Fighter, attack_roll: AttackRoll, choice: str, times: int) -> list[Defence]:
    """List the defences against an attack that is repeated. The choice holds for as long as it can be paid for."""
    pools, defences = defender.pools, []
    for _ in range(times):
        option = chosen_option(defender, pools, attack_roll, choice)
        pools |= {pool: pools[pool] - cost for pool, cost in option.costs.items()}
        defences.append(option.defence)
    return defences


def typed_defence(attack_roll: AttackRoll, answers: Answers) -> Defence:
    """Read the defence of an enemy who isn't at this table. One who blocks is taken to have points enough."""
    if attack_roll.opposed and not attack_roll.denies.issuperset(DEFENCES):
        return Defence("resist", answers["magic"])
    kind = answers.get("defense", "none")
    if kind == "none" or kind in attack_roll.denies:
        return Defence("none")
    return Defence(kind, answers["rating"], attack_roll.blocks_needed if kind == "block" else 0)


# Book: Rune Magic.
@remembered
def is_warded(defender: Fighter) -> bool:
    return defender.statuses.get(TEIWAZ) is not None


# Ruling: parrying.
def parrying_attacks(defender: Fighter) -> list[BuiltAttack]:
    return [attack for attack in defender.attacks if attack.has_split]


def parry_accuracy(defender: Fighter, attack: BuiltAttack) -> Stat:
    accuracy = Stat("Accuracy").include(defender.sheet.attacks[attack.id].stats["accuracy"].parts)
    return apply_percentages(modify(accuracy, defender.modifiers, "parry"), defender.modifiers, "parry_percent")


def in_words(defence: Defence, result: RollResult) -> str:
    if result.warded_off:
        return "Stopped by Teiwaz"
    if result.hits:
        hit = "Hit" if result.hits == 1 else f"Hit {result.hits} times"
        return f"{hit} for {number(result.damage)}" if result.damage else hit
    if result.is_clean_miss:
        return "Dodged uncannily"
    return STOPPED[defence.kind] + (f", {number(result.damage)} chip damage" if result.damage else "")


def roll_needed(attack_roll: AttackRoll, defence: Defence) -> str:
    if defence.kind == "none":
        return "No defense stood in the way."
    bonus = f", after adding {number(attack_roll.roll_bonus)}" if attack_roll.roll_bonus else ""
    against = {"parry": "a parry of", "resist": "Magic"}.get(defence.kind, "Dodge")
    contest = f"Accuracy {number(max(attack_roll.accuracy, 0))} against {against} {number(defence.rating)}"
    return f"{contest} hits above {highest_miss(attack_roll, defence)}{bonus}."


def _no_defence(defender: Fighter) -> DefenceOption:
    return DefenceOption(Defence("none", warded=is_warded(defender)))


@remembered
def _allowed(defender: Fighter) -> list[DefenceKind]:
    return [kind for kind in DEFENCES if not defender.modifiers.forbidden_by(kind)]


@remembered
def _dodge(defender: Fighter) -> DefenceOption:
    sheet = defender.sheet
    hp_cost = sum(max(part.value, 0) for part in defender.modifiers.parts("damage_per_defence"))
    uncanny = sheet["uncanny_dodge"] if "uncanny_dodge" in sheet.stats else 0
    return DefenceOption(Defence("dodge", sheet["dodge"], 0, is_warded(defender), hp_cost, uncanny))


def _parry(defender: Fighter, attack: BuiltAttack) -> DefenceOption:
    agi = defender.sheet.attacks[attack.id].stats["agi"].value + drawing_agi(attack)
    costs = {"parry_points": max(attack.modifiers.value("parry_point_cost", 1), 0), "agi": agi}
    defence = _dodge(defender).defence._replace(kind="parry", rating=parry_accuracy(defender, attack).value, uncanny=0)
    return DefenceOption(defence, costs | defender.energy_costs(attack), attack)


@remembered
def _parries(defender: Fighter) -> list[DefenceOption]:
    usable = (attack for attack in parrying_attacks(defender) if not defender.attack_obstacle(attack))
    return sorted((_parry(defender, attack) for attack in usable), key=lambda option: -option.defence.rating)


@remembered
def _damage_an_agi(defender: Fighter) -> float:
    """Estimate what 1 AGI less costs the next turn. Actions often run out first, so it is half the best rate."""
    moves = (each.stats for each in defender.sheet.attacks.values() if "damage" in each.stats)
    least = defender.sheet["agi"] / max(defender.sheet["actions"], 1)
    return max((stats["damage"].value / max(stats["agi"].value, least, 1) for stats in moves), default=0) / 2
