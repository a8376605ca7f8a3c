"""The strikes and aids that an automatic turn and the forecast choose from.

They never spend coins or equipment, catch allies, or use what a GM would have to judge.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rules.battle.battle_rules import Aid, Strike
from rules.crystallix.actions.attacks import HAZARD, TEAMUP, WEAPONS, UseAttack
from rules.crystallix.actions.items import UseCrystallixItem, item_actions
from rules.crystallix.actions.maneuvers import GRAB, THROW_AGI, BreakFree, PickUp, Throw
from rules.crystallix.actions.prompts import ELEMENT, AttackAction
from rules.crystallix.actions.spells import Cast, spell_actions
from rules.crystallix.actions.supers import ChargeSuper
from rules.crystallix.actions.turns import Utility, WindUp
from rules.crystallix.catalog.effects import Cure
from rules.crystallix.catalog.elements import DAMAGE_PERCENT, ELEMENTS
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.types import Status
from rules.crystallix.combat.attack import rough_odds
from rules.crystallix.combat.avatars import SUMMON
from rules.crystallix.combat.declared import DeclaredAttack
from rules.crystallix.combat.defence import chosen_option
from rules.crystallix.combat.fighter import Fighter, remembered
from rules.crystallix.combat.movement import CLOSE
from rules.crystallix.combat.statuses import curable
from rules.crystallix.combat.supers import BACKUP, CHARGING
from rules.crystallix.encounter.reach import aim_of, hits_everyone
from rules.crystallix.sheet.attacks import module_numbers, multiples_in
from rules.crystallix.sheet.statuses import DISARM
from rules.fields import MAX_COUNT
from rules.play.actions import Action, Answers, Intent

HINDERS: Mapping[str | None, float] = {
    "blind": 0.1,
    "confuse": 0.4,
    "corrode": 0.2,
    "delete": 0.15,
    "disarm": 0.3,
    "disruption": 1.5,
    "freeze": 0.15,
    "grab": 0.2,
    "poison": 0.8,
    "shut-down": 1,
    "slowdown": 0.45,
    "stun": 0.03,
    "weaken": 0.05,
}
"""The share of a turn that each status costs its bearer, roughly."""
ROUNDS_AHEAD = 3
"""What lasts is counted for this many rounds."""
A_BLOCK, MOST_BLOCKS = 0.1, 3
"""An extra block is worth this share of a turn, and this many are likely to be used."""
NO_POINTS = {"hp": 1, "agi": 0, "block_points": 0, "parry_points": 0, "energy": 0}


class Way(NamedTuple):
    """One way to use an action, whoever its target is."""

    intent: Intent
    declared: DeclaredAttack
    costs: Mapping[str, int]
    fields: Mapping[str, Any]
    """The rest of its `Strike`."""
    worth: float = 1
    """Its damage counts this many times over, for an avatar that follows or a super that may fail."""
    is_plain: bool = False
    """Nothing but its costs can stand in its way."""


def strikes_of(user: Fighter, defender: Fighter) -> Iterator[Strike]:
    if user.stopped_by:
        return
    best = max(ELEMENTS, key=lambda element: DAMAGE_PERCENT[defender.nature.affinity(element)])
    ways = user.combatant.remembered(("ways", best), lambda: list(_ways(user, best)))
    yield from _worth_weighing([(way, _strike(way, defender)) for way in ways if not way.declared.is_immune(defender)])
    if damage := defender.statuses.number(GRAB, "throw_damage"):
        yield Strike(Intent(action=Throw.key), {damage: 1}, None, {"agi": THROW_AGI})


def aids_of(user: Fighter, ally: Fighter) -> Iterator[Aid]:
    if user.stopped_by:
        return
    is_self = user.id == ally.id
    for attack in user.attacks:
        if attack.design.type == "super":
            continue
        if attack.is_self_buff:
            yield from _self_buff(UseAttack(user, attack), ally, is_self=is_self)
        elif attack.heals and not is_self:
            # Ruling: heal.
            action = UseAttack(user, attack)
            yield from _aid(action, _directly(action), action.healing, revives=True)
    for cast in spell_actions(user):
        if (
            cast.spell.target in ("ally", "allies")
            or "healing" in cast.stats
            or (is_self and cast.spell.target == "self")
        ):
            yield from _spell_aids(cast, ally)
    for use in item_actions(user):
        if isinstance(use, UseCrystallixItem) and (
            use.item.target == "ally" or (is_self and use.item.target == "self")
        ):
            healing = use.stats["healing"].value if "healing" in use.stats else 0
            yield from _aid(use, {}, healing, _relief(use.item.cures, ally), uses=use.thing.uses_left)
    if is_self and user.modifiers.dropped and any(map(user.attack_obstacle, user.attacks)):
        yield Aid(Intent(action=PickUp.key), None, Utility().costs({}), boosts=HINDERS[DISARM])
    if is_self and user.statuses.get(GRAB):
        escape = BreakFree(user)
        yield Aid(
            Intent(action=escape.key),
            None,
            escape.costs({}),
            boosts=float(escape.chance(*escape.contest)) * HINDERS[GRAB],
        )


def _worth_weighing(found: list[tuple[Way, Strike]]) -> Iterator[Strike]:
    """Leave out a strike if one that is always open does more for no more, as each is weighed before every action."""
    means = [sum(damage * chance for damage, chance in strike.damage.items()) for _, strike in found]
    plain = [
        (mean, strike)
        for mean, (way, strike) in zip(means, found, strict=True)
        if way.is_plain and strike.uses is None and strike.turns == 1 and strike.costs.keys() == {"agi", "actions"}
    ]
    for mean, (_, strike) in zip(means, found, strict=True):
        if not any(better > mean and _covers(other, strike) for better, other in plain):
            yield strike


def _covers(first: Strike, second: Strike) -> bool:
    return (
        all(cost <= second.costs.get(pool, 0) for pool, cost in first.costs.items())
        and first.reach in (None, second.reach)
        and first.most_targets >= second.most_targets
        and first.hinders >= second.hinders
        and not first.recoil
    )


def _strike(way: Way, defender: Fighter) -> Strike:
    """Weigh it against a dodge, or against nothing if there can be none, as blocks and parries run out."""
    declared = way.declared
    roll = declared.roll_at(defender)
    defence = chosen_option(defender, NO_POINTS, roll, "dodge").defence
    chance, on_a_hit, otherwise = rough_odds(roll, defence)
    if defence.warded and roll.carries_status:
        return Strike(way.intent, {round(otherwise): 1 - chance}, costs=way.costs, **way.fields)
    hinders = 0.0
    for each in declared.effects:
        if not defender.statuses.get(key := each.effect.inflicts or ""):
            lands = 1 if each.effect.lands in ("hit", None) else 0.5
            ongoing = each.numbers.get("ongoing_damage", 0) * (2 * ROUNDS_AHEAD if key == "poison" else each.levels)
            on_a_hit += lands * ongoing
            hinders += 0 if ongoing else chance * lands * HINDERS.get(key, 0)
    hinders += ROUNDS_AHEAD * chance * declared.death_percent(defender) / 100
    damage = {round(otherwise * way.worth): 1 - chance} if chance < 1 else {}
    hit = round(on_a_hit * way.worth)
    damage[hit] = damage.get(hit, 0) + chance
    contact = defender.modifiers.value("contact_damage") if roll.in_melee else 0
    recoil = {contact: chance} if contact > 0 else None
    return Strike(way.intent, damage, costs=way.costs, hinders=hinders, recoil=recoil, **way.fields)


def _ways(user: Fighter, element: str) -> Iterator[Way]:
    for attack in user.attacks:
        if not attack.is_self_buff:
            yield from _attack_ways(UseAttack(user, attack))
    for cast in spell_actions(user):
        if cast.rolls and not hits_everyone(cast) and not cast.spell.judgement and _can_cast(cast):
            yield from _spell_ways(cast, element)
    for use in item_actions(user):
        if isinstance(use, UseCrystallixItem) and use.rolls:
            yield from _way(use, {ELEMENT.key: element} if ELEMENT in use.asks else {}, uses=use.thing.uses_left)


def _can_cast(cast: Cast) -> bool:
    return cast.user.deleted != cast.spell.key and not cast.user.modifiers.forbidden_by("magic")


def _directly(action: UseAttack) -> dict[str, str]:
    return {HAZARD.key: "without"} if HAZARD in action.asks else {}


def _attack_ways(action: UseAttack) -> Iterator[Way]:
    user, attack, super_use = action.user, action.attack, action.super_use
    direct = _directly(action)
    if user.attack_obstacle(attack):
        if WEAPONS not in action.asks:
            return
        direct[WEAPONS.key] = "without"
    rounds = 0 if user.statuses.get(SUMMON) else values(action.stats).get(f"{SUMMON}:rounds", 0)
    worth = 1.0 + min(rounds, ROUNDS_AHEAD)
    if super_use:
        requirement = super_use.requirement
        is_costly = requirement.needs in ("sacrifice", "power") or (
            requirement.coins and not requirement.refills_carried
        )
        if is_costly or requirement.hits_everyone or requirement.self_damage_percent:
            return
        worth *= float(super_use.reliability) / (1 + requirement.recovery_rounds + requirement.actions_lost)
        if user.statuses.of_attack(BACKUP, attack.id):
            # It was paid for when it was called.
            yield from (way._replace(costs={}) for way in _way(action, direct, worth))
            return
        if requirement.charging_rounds and not user.statuses.of_attack(CHARGING, attack.id):
            charge = ChargeSuper(user, attack, requirement)
            yield from (_prepared(way, charge, 1.5) for way in _way(action, direct, worth))
            return
    for teamup in ({}, {TEAMUP.key: "together"}) if TEAMUP in action.asks else ({},):
        yield from _way(action, direct | teamup, worth)
        for by in multiples_in(action.stats):
            yield from _way(
                action, direct | teamup | {"amplify": f"damage-{by}"}, 1 + (worth - 1) / by if rounds else worth
            )


def _spell_ways(cast: Cast, element: str) -> Iterator[Way]:
    chosen = {ELEMENT.key: element} if ELEMENT in cast.asks else {}
    if "damage_per_agi" in cast.stats:
        spare = cast.user.sheet["agi"] - cast.stats["agi"].value
        yield from _way(cast, {"extra_agi": min(max(spare, 1), MAX_COUNT)})
        return
    for form in ({}, *({"form": key} for key in ("sure_damage", "spread_damage") if key in cast.stats)):
        for amplify in ({}, *({"amplify": str(by)} for by in multiples_in(cast.stats))):
            yield from _way(cast, chosen | form | amplify)


def _way(action: AttackAction, given: Answers, worth: float = 1, uses: int | None = None) -> Iterator[Way]:
    """One that takes more AGI than a turn has is wound up first, unless amplifying is what makes it so."""
    user, answers = action.user, {**action.usual_answers(), **given}
    declared, aim, costs = action.declare(answers), aim_of(action, answers), action.costs(answers)
    if not (declared and aim):
        return
    # An attack's targets share its damage, so more of them bring no more.
    most_targets = 1 if isinstance(action, UseAttack) else aim.most_targets
    fields = {"reach": aim.reach, "most_targets": most_targets, "uses": uses}
    way, turn = Way(_intent(action, given), declared, costs, fields, worth, _is_plain(action, given)), user.sheet["agi"]
    if costs.get("agi", 0) <= turn:
        yield way
    elif "amplify" not in given and turn and not isinstance(action, UseCrystallixItem):
        yield _prepared(way, WindUp(user), costs["agi"] / turn)._replace(costs={"agi": turn})


def _is_plain(action: AttackAction, given: Answers) -> bool:
    if isinstance(action, Cast):
        return not (action.spell.needs or action.spell.does or action.spell.agi == "full-turn")
    return isinstance(action, UseAttack) and action.super_use is None and TEAMUP.key not in given


def _prepared(way: Way, preparation: Action, turns: float) -> Way:
    fields = {**way.fields, "reach": None, "turns": turns}
    return way._replace(intent=Intent(action=preparation.key), costs=preparation.costs({}), fields=fields)


def _self_buff(action: UseAttack, ally: Fighter, *, is_self: bool) -> Iterator[Aid]:
    user, healing, boosts = action.user, float(action.healing), 0.0
    for module, _ in action.attack.modules if is_self else ():
        if (status := user.catalog.statuses.get(module.key)) and not user.statuses.get(status.key):
            numbers = values(module_numbers(module, action.stats))
            healing += numbers.get("ongoing_healing", 0) * (status.rounds or 0)
            boosts += _boost(user, status, numbers)
    if is_self or action.healing:
        yield from _aid(action, {}, healing, boosts, reach=CLOSE if action.attack.is_close else None)


def _spell_aids(cast: Cast, ally: Fighter) -> Iterator[Aid]:
    spell, stats = cast.spell, cast.stats
    if "healing" in stats:
        form = {"form": "healing"} if cast.rolls else {}
        for amplify in ({}, *({"amplify": str(by)} for by in multiples_in(stats))):
            yield from _aid(cast, form | amplify, cast.amplified("healing", amplify))
    elif "healing_percent" in stats:
        more = stats["healing_percent_per_agi"].value if "healing_percent_per_agi" in stats else 0
        for extra in range(3) if more else (0,):
            healing = ally.sheet["hp"] * (stats["healing_percent"].value + more * extra) / 100
            yield from _aid(cast, {"extra_agi": extra} if extra else {}, healing, _relief(spell.cures, ally))
    elif spell.cures:
        yield from _aid(cast, {}, 0, _relief(spell.cures, ally))
    elif (status := cast.user.catalog.statuses.get(spell.key)) and not (
        ally.statuses.get(status.key) or spell.gives_turn
    ):
        numbers = {"damage_percent": 100 * stats["multiplier"].value} if "multiplier" in stats else values(stats)
        yield from _aid(cast, {}, 0, _boost(ally, status, numbers))


def _aid(action: AttackAction, given: Answers, healing: float, boosts: float = 0, **fields: Any) -> Iterator[Aid]:
    answers = {**action.usual_answers(), **given}
    aim, costs = aim_of(action, answers), action.costs(answers)
    if aim and (healing > 0 or boosts > 0) and costs["agi"] <= action.user.sheet["agi"]:
        most_targets = 1 if isinstance(action, UseAttack) else aim.most_targets
        fields = {"reach": aim.reach, "most_targets": most_targets, "revives": aim.at == "ally"} | fields
        yield Aid(_intent(action, given), costs=costs, healing=healing, boosts=boosts, **fields)


def _relief(cure: Cure | None, patient: Fighter) -> float:
    burdens = [HINDERS.get(each.status.key, 0) for each in curable(cure, patient.statuses)] if cure else []
    return sum(burdens[: cure.kinds] if cure else ())


def _boost(bearer: Fighter, status: Status, numbers: Mapping[str, int]) -> float:
    """Estimate the turns' worth that a buff adds. Most end as the next turn begins, and help only the rest of this."""
    actions = max(bearer.sheet["actions"], 1)
    rest, best = (actions - 1) / actions, max(_best_damage(bearer), 1)
    gain = (
        rest
        * (numbers.get("damage_bonus", 0) + numbers.get("tech_damage_bonus", 0) - numbers.get("self_damage", 0))
        / best
    )
    gain += rest * numbers.get("accuracy_bonus", 0) / 500 + numbers.get("dodge_bonus", 0) / 200
    gain += numbers.get("actions_bonus", 0) / actions + A_BLOCK * min(numbers.get("block_points_bonus", 0), MOST_BLOCKS)
    if percent := numbers.get("damage_percent"):
        gain += (percent / 100 - 1) * (1 / actions if status.ends_on else ROUNDS_AHEAD)
    return gain


@remembered
def _best_damage(fighter: Fighter) -> int:
    return max(
        (each.stats["damage"].value for each in fighter.sheet.attacks.values() if "damage" in each.stats), default=0
    )


def _intent(action: Action, given: Answers) -> Intent:
    numbers = {key: value for key, value in given.items() if isinstance(value, int)}
    return Intent(action=action.key, numbers=numbers, choices={key: given[key] for key in given.keys() - numbers})
