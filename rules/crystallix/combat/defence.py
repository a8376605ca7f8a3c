"""The defender's side of an attack: the defenses open to them, what each costs, and taking the blow."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rules.crystallix.catalog.effects import Defense
from rules.crystallix.combat.attack import Blow, Guard, Landing, highest_miss, roll_blow
from rules.crystallix.combat.fighter import Fighter, drawing_agi
from rules.crystallix.combat.statuses import suffer
from rules.crystallix.move import Move
from rules.crystallix.sheet.statuses import shift_by_percent
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.wording import number

DEFENSES: tuple[Defense, ...] = ("dodge", "block", "parry")
CORRODES_DEFENSES_AT = 3
LONGEST_KEY = 64
STOPPED = {"dodge": "Dodged", "block": "Blocked", "parry": "Parried", "resist": "Resisted"}


class Stance(NamedTuple):
    guard: Guard
    costs: Mapping[str, int] = {}
    counter: Move | None = None
    """The attack that parries."""

    @property
    def key(self) -> str:
        """As the defender chooses it."""
        return f"parry-{self.counter.id}"[:LONGEST_KEY] if self.counter else self.guard.kind


def resolve_attack(scene: Scene, blow: Blow, defender: Fighter, choice: str) -> tuple[Guard, Landing]:
    """The scene's actor strikes its target, who is `defender`, and who pays for the defense that they choose.

    A choice that isn't open gives way to the first that is, and "none" takes the hit. A plain "parry" uses the
    most accurate attack that the defender can pay for.
    """
    target = scene.target
    assert target is not None
    stance = _chosen_stance(defender, target.pools, blow, choice)
    for pool, cost in stance.costs.items():
        target.change(pool, -cost)
    return stance.guard, withstand(scene, blow, stance, defender, target, scene.actor)


def stance_for(defender: Fighter, pools: Mapping[str, int], blow: Blow, kind: Defense | Move) -> Stance:
    """A dodge, a block, or a parry with that attack."""
    guard = Guard("dodge", defender.sheet["dodge"], warded=_is_warded(defender), toll=_toll(defender))
    if isinstance(kind, Move):
        agi = defender.sheet.attacks[kind.id].stats["agi"].value + drawing_agi(kind)
        costs = {"agi": agi, "parry_points": 0 if kind.copies("parry") else 1}
        return Stance(guard._replace(kind="parry", rating=parry_accuracy(defender, kind).value), costs, kind)
    if kind == "dodge":
        return Stance(guard)
    spare = pools.get("extra_blocks", 0)
    blocks = max(min(blow.blocks_needed, spare + pools["block_points"]), 1)
    extra = min(blocks, spare)
    costs = ({"extra_blocks": extra} if extra else {}) | {"block_points": blocks - extra}
    rating = 0 if "dodge" in blow.denies else guard.rating
    return Stance(guard._replace(kind="block", rating=rating, blocks=blocks), costs)


def open_stances(defender: Fighter, pools: Mapping[str, int], blow: Blow) -> Iterator[Stance]:
    """Those that the blow allows and that they can pay for: a dodge, a block, then parries, the most accurate first."""
    if pools["hp"] <= 0 or blow.denies.issuperset(DEFENSES):
        return
    if blow.opposed:
        yield Stance(Guard("resist", defender.sheet["magic"], warded=_is_warded(defender)))
        return
    for defense in DEFENSES:
        if defense not in blow.denies and not defender.conditions.denying(defense):
            kinds: list[Defense | Move] = [*_best_first(defender)] if defense == "parry" else [defense]
            stances = (stance_for(defender, pools, blow, kind) for kind in kinds)
            yield from (each for each in stances if all(cost <= pools[pool] for pool, cost in each.costs.items()))


def chosen_guards(defender: Fighter, blow: Blow, choice: str, times: int) -> list[Guard]:
    """Against the same blow several times over, for as long as they can pay."""
    pools, guards = defender.pools, []
    for _ in range(times):
        stance = _chosen_stance(defender, pools, blow, choice)
        pools |= {pool: pools[pool] - cost for pool, cost in stance.costs.items()}
        guards.append(stance.guard)
    return guards


def parrying_moves(defender: Fighter) -> list[Move]:
    return [move for move in defender.moves if move.has_split]


def parry_accuracy(defender: Fighter, move: Move) -> Stat:
    accuracy = Stat("Accuracy").include(defender.sheet.attacks[move.id].stats["accuracy"].parts)
    return shift_by_percent(accuracy, defender.conditions, "parry_percent")


def withstand(
    scene: Scene, blow: Blow, stance: Stance, defender: Fighter, victim: Actor[Any], attacker: Actor[Any] | None
) -> Landing:
    """Rolls a blow against a stance that has been paid for, and applies what follows to both sides."""
    guard, conditions = stance.guard, defender.conditions
    # Teiwaz stops one blow, even if the same attack strikes again.
    guard = guard._replace(warded=guard.warded and victim.has_status("teiwaz"))
    landing = roll_blow(blow, guard, scene.dice)
    victim.change("hp", -landing.damage)
    if landing.warded_off:
        victim.end_statuses(lambda active: active.status == "teiwaz")
    if landing.hits:
        for each in conditions:
            if each.status.ends_on == "being-hit" and _end(victim, each.status.key):
                scene.say(f"{each.status.name} ends.")
        if attacker and blow.in_melee:
            suffer(scene, attacker, "Repel", conditions.total("contact_damage"))
    if stance.counter:
        defender.draw_weapons(victim, stance.counter)
        if not landing.hits and not landing.warded_off:
            damage = max(defender.sheet.attacks[stance.counter.id].stats["damage"].value, 0)
            scene.say(f"{stance.counter.attack.title} strikes back for {number(damage)}.")
            if attacker:
                attacker.change("hp", -damage)
    suffer(scene, victim, "Corrode", guard.toll)
    return landing


def in_words(guard: Guard, landing: Landing) -> str:
    if landing.warded_off:
        return "Stopped by Teiwaz"
    if landing.hits:
        hit = "Hit" if landing.hits == 1 else f"Hit {landing.hits} times"
        return f"{hit} for {number(landing.damage)}" if landing.damage else hit
    return STOPPED[guard.kind] + (f", {number(landing.damage)} chip damage" if landing.damage else "")


def roll_needed(blow: Blow, guard: Guard) -> str:
    if guard.kind == "none":
        return "No defense stood in the way."
    bonus = f", after adding {number(blow.roll_bonus)}" if blow.roll_bonus else ""
    against = {"parry": "a parry of", "resist": "Magic"}.get(guard.kind, "Dodge")
    contest = f"Accuracy {number(max(blow.accuracy, 0))} against {against} {number(guard.rating)}"
    return f"{contest} hits above {highest_miss(blow, guard)}{bonus}."


def _chosen_stance(defender: Fighter, pools: Mapping[str, int], blow: Blow, choice: str) -> Stance:
    first = None
    for stance in () if choice == "none" else open_stances(defender, pools, blow):
        if choice in (stance.key, stance.guard.kind):
            return stance
        first = first or stance
    return first or Stance(Guard("none", warded=_is_warded(defender)))


def _toll(defender: Fighter) -> int:
    corrode = defender.conditions.get("corrode")
    return max(corrode.number("ongoing_damage"), 0) if corrode and corrode.active.levels >= CORRODES_DEFENSES_AT else 0


def _best_first(defender: Fighter) -> list[Move]:
    return sorted(parrying_moves(defender), key=lambda move: -parry_accuracy(defender, move).value)


def _is_warded(defender: Fighter) -> bool:
    return defender.conditions.get("teiwaz") is not None


def _end(actor: Actor[Any], key: str) -> bool:
    return bool(actor.end_statuses(lambda active: active.status == key))
