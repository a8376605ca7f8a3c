"""The choices of someone who is attacked in an encounter. The usual one is what an automatic defender does."""

from collections.abc import Mapping

from rules.battle.battlefield import Battlefield
from rules.dice_pools import SIDES, DicePool
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.saluna.catalog.effects import Effect
from rules.saluna.combat.defence import ACCEPT, COUNTER, COVER, DEFENCE, DEFEND, EVADE, PARRY, usual_against_spell
from rules.saluna.combat.fighter import Fighter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import EVASION, HEALTH

ADJACENT = 1
# Ruling: behind-cover.
COVER_BONUS, BEHIND_COVER = 2, "behind_cover"
TAKE_IT, EVADING = Choice(ACCEPT, "Take it"), Choice(EVADE, "Elfin Evasion (costs your next main act)")


def average(pool: DicePool) -> float:
    return pool.base * (SIDES + 1) / 2 + pool.bonus


# Book: Cover.
# Ruling: cover.
def cover_for(field: Battlefield, target: str, attacker: str, rules: SalunaRules, *, pierced: bool) -> Fighter | None:
    """Find the toughest ally beside the target who can cover them."""
    able = [
        ally
        for key, unit in field.state.units.items()
        if key not in (target, attacker) and not (unit.hidden or unit.fled) and field.are_allies(key, target)
        if field.distance(key, target) <= ADJACENT and field.sees(key, target)
        if (ally := Fighter(field.combatant(key), rules)).can_use(COVER)
    ]
    return max(able, key=lambda ally: average(ally.defence_pool("toughness", pierced=pierced)), default=None)


def with_cover(pool: DicePool, answers: Answers) -> DicePool:
    """Add what the board's cover gives, which has nothing to do with the Cover ability."""
    return DicePool(pool.base, pool.bonus + COVER_BONUS) if answers.get(BEHIND_COVER) else pool


def defence_rolls(defender: Fighter, cover: Fighter | None, *, pierced: bool) -> dict[str, DicePool]:
    rolls = {DEFEND: defender.defence_pool("toughness", pierced=pierced)}
    if defender.can_use(PARRY):
        rolls[PARRY] = defender.defence_pool("power")
    if cover:
        rolls[COVER] = cover.defence_pool("toughness", pierced=pierced)
    return rolls


def usual_roll(rolls: Mapping[str, DicePool]) -> str:
    return max(rolls, key=lambda key: average(rolls[key]))


def against_attack(
    defender: Fighter, rolls: Mapping[str, DicePool], cover: Fighter | None, totals: list[float]
) -> Prompt:
    """Offer these rolls against blows with these average totals. The usual roll has the highest average."""
    choices = [Choice(key, _label(key, pool, cover)) for key, pool in rolls.items()] or [TAKE_IT]
    usual = usual_roll(rolls) if rolls else ACCEPT
    guard = average(rolls[usual]) if rolls else 0
    return _with_evasion(defender, choices, usual, sum(max(total - guard, 0) for total in totals))


def _label(key: str, pool: DicePool, cover: Fighter | None) -> str:
    if cover and key == COVER:
        return f"Cover by {cover.character.name}" + ("" if cover.unrevealed else f" ({pool})")
    return f"{key.title()} ({pool})"


def against_effect(defender: Fighter, effect: Effect) -> Prompt:
    """A grenade or a breath meets no roll, but isn't magic."""
    damage = effect.damage.count * (effect.damage.sides + 1) / 2 if effect.damage else 0
    return _with_evasion(defender, [TAKE_IT], ACCEPT, damage)


# Ruling: elfin-evasion.
def _with_evasion(defender: Fighter, choices: list[Choice], usual: str, damage: float) -> Prompt:
    """An evasion costs an act, so it is usual only where the attack would take half of their Health."""
    if defender.held(EVASION) and defender.can_act:
        return Prompt(DEFENCE, "Defence", EVADE if 2 * damage >= defender.held(HEALTH) else usual, [*choices, EVADING])
    return Prompt(DEFENCE, "Defence", usual, choices)


# Book: Magics.
def against_spell(defender: Fighter, effect: Effect) -> Prompt | None:
    dice, bonus = defender.pool("mind", "magic_bonus")
    if not dice:
        return None
    counter = Choice(COUNTER, f"Counter it ({DicePool(dice, bonus + defender.counter_bonus)})")
    return Prompt(
        DEFENCE, "Defence", usual_against_spell(defender, effect), (counter, Choice(ACCEPT, "Let it through"))
    )
