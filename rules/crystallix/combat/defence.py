"""The defender's side of an attack: their defences, what each costs, and taking the hit.

Book: Stage 4: The Defense Phase.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rules.crystallix.catalog.modifiers import DEFENCES, DefenceKind
from rules.crystallix.combat.attack import AttackRoll, Defence, RollResult, highest_miss, roll_attack
from rules.crystallix.combat.damage import hurt_by
from rules.crystallix.combat.fighter import Fighter, drawing_agi
from rules.crystallix.combat.statuses import after_being_hit
from rules.crystallix.sheet.attacks import BuiltAttack
from rules.crystallix.sheet.statuses import apply_percentages, modify
from rules.play.actions import Answers
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.wording import number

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


def resolve_attack(scene: Scene, attack_roll: AttackRoll, defender: Fighter, choice: str) -> tuple[Defence, RollResult]:
    """Roll against the scene's target, who is `defender`, and who pays for the defence that they choose.

    A choice that isn't open gives way to the first that is, and "none" takes the hit. A plain "parry" uses the
    most accurate attack that the defender can pay for.
    """
    target = scene.target
    assert target is not None
    option = _chosen_option(defender, target.pools, attack_roll, choice)
    for pool, cost in option.costs.items():
        target.change(pool, -cost)
    return option.defence, roll_against(scene, attack_roll, option, defender, target, scene.actor)


# Ruling: parrying.
# Ruling: blocking-multi-hits.
def defence_option(
    defender: Fighter, pools: Mapping[str, int], attack_roll: AttackRoll, kind: DefenceKind | BuiltAttack
) -> DefenceOption:
    """Price a dodge, a block, or a parry with that attack."""
    defence = Defence("dodge", defender.sheet["dodge"], warded=is_warded(defender), hp_cost=_hp_cost(defender))
    if isinstance(kind, BuiltAttack):
        agi = defender.sheet.attacks[kind.id].stats["agi"].value + drawing_agi(kind)
        costs = {"agi": agi, "parry_points": max(kind.modifiers.value("parry_point_cost", 1), 0)}
        return DefenceOption(defence._replace(kind="parry", rating=parry_accuracy(defender, kind).value), costs, kind)
    if kind == "dodge":
        return DefenceOption(defence)
    spare = pools.get("extra_blocks", 0)
    blocks = max(min(attack_roll.blocks_needed, spare + pools["block_points"]), 1)
    extra = min(blocks, spare)
    costs = ({"extra_blocks": extra} if extra else {}) | {"block_points": blocks - extra}
    rating = 0 if "dodge" in attack_roll.denies else defence.rating
    return DefenceOption(defence._replace(kind="block", rating=rating, blocks=blocks), costs)


def open_defences(defender: Fighter, pools: Mapping[str, int], attack_roll: AttackRoll) -> Iterator[DefenceOption]:
    """List the defences that are allowed and can be paid for: dodge, block, then parries, the most accurate first."""
    if pools["hp"] <= 0 or attack_roll.denies.issuperset(DEFENCES):
        return
    if attack_roll.opposed:
        yield DefenceOption(Defence("resist", defender.sheet["magic"], warded=is_warded(defender)))
        return
    for kind in DEFENCES:
        if kind not in attack_roll.denies and not defender.modifiers.forbidden_by(kind):
            ways: list[DefenceKind | BuiltAttack] = [*_best_first(defender)] if kind == "parry" else [kind]
            options = (defence_option(defender, pools, attack_roll, way) for way in ways)
            yield from (each for each in options if all(cost <= pools[pool] for pool, cost in each.costs.items()))


def chosen_defences(defender: Fighter, attack_roll: AttackRoll, choice: str, times: int) -> list[Defence]:
    """List the defences against an attack that is repeated. The choice holds for as long as it can be paid for."""
    pools, defences = defender.pools, []
    for _ in range(times):
        option = _chosen_option(defender, pools, attack_roll, choice)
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
def is_warded(defender: Fighter) -> bool:
    return defender.statuses.get(TEIWAZ) is not None


# Ruling: parrying.
def parrying_attacks(defender: Fighter) -> list[BuiltAttack]:
    return [attack for attack in defender.attacks if attack.has_split]


def parry_accuracy(defender: Fighter, attack: BuiltAttack) -> Stat:
    accuracy = Stat("Accuracy").include(defender.sheet.attacks[attack.id].stats["accuracy"].parts)
    return apply_percentages(modify(accuracy, defender.modifiers, "parry"), defender.modifiers, "parry_percent")


def roll_against(
    scene: Scene,
    attack_roll: AttackRoll,
    option: DefenceOption,
    defender: Fighter,
    victim: Actor[Any],
    attacker: Actor[Any] | None,
) -> RollResult:
    """Roll an attack against a defence that has been paid for, and apply what follows to both sides."""
    # Teiwaz stops one hit, even if the same attack strikes again.
    defence = option.defence._replace(warded=option.defence.warded and victim.has_status(TEIWAZ))
    result = roll_attack(attack_roll, defence, scene.dice)
    victim.change("hp", -result.damage)
    if result.warded_off:
        victim.end_statuses(lambda active: active.status == TEIWAZ)
    if result.hits:
        after_being_hit(scene, defender, victim)
        if attacker and attack_roll.in_melee:
            hurt_by(scene, attacker, defender.modifiers.parts("contact_damage"))
    if option.counter:
        defender.draw_weapons(victim, option.counter)
        if not result.hits and not result.warded_off:
            damage = max(defender.sheet.attacks[option.counter.id].stats["damage"].value, 0)
            scene.say(f"{option.counter.title} strikes back for {number(damage)}.")
            if attacker:
                attacker.change("hp", -damage)
    if defence.hp_cost:
        hurt_by(scene, victim, defender.modifiers.parts("damage_per_defence"))
    return result


def in_words(defence: Defence, result: RollResult) -> str:
    if result.warded_off:
        return "Stopped by Teiwaz"
    if result.hits:
        hit = "Hit" if result.hits == 1 else f"Hit {result.hits} times"
        return f"{hit} for {number(result.damage)}" if result.damage else hit
    return STOPPED[defence.kind] + (f", {number(result.damage)} chip damage" if result.damage else "")


def roll_needed(attack_roll: AttackRoll, defence: Defence) -> str:
    if defence.kind == "none":
        return "No defense stood in the way."
    bonus = f", after adding {number(attack_roll.roll_bonus)}" if attack_roll.roll_bonus else ""
    against = {"parry": "a parry of", "resist": "Magic"}.get(defence.kind, "Dodge")
    contest = f"Accuracy {number(max(attack_roll.accuracy, 0))} against {against} {number(defence.rating)}"
    return f"{contest} hits above {highest_miss(attack_roll, defence)}{bonus}."


def _chosen_option(defender: Fighter, pools: Mapping[str, int], attack_roll: AttackRoll, choice: str) -> DefenceOption:
    first = None
    for option in () if choice == "none" else open_defences(defender, pools, attack_roll):
        if choice in (option.key, option.defence.kind):
            return option
        first = first or option
    return first or DefenceOption(Defence("none", warded=is_warded(defender)))


def _hp_cost(defender: Fighter) -> int:
    return sum(max(part.value, 0) for part in defender.modifiers.parts("damage_per_defence"))


def _best_first(defender: Fighter) -> list[BuiltAttack]:
    return sorted(parrying_attacks(defender), key=lambda attack: -parry_accuracy(defender, attack).value)
