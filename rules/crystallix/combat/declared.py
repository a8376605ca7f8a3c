"""An attack, spell or item as it is declared: its roll, what a hit brings, and its odds against a target."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules.crystallix.catalog.effects import Effect
from rules.crystallix.catalog.elements import CHOSEN
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.modifiers import DEFENCES, DefenceKind, denied_defences
from rules.crystallix.catalog.modules import UNREMOVABLE
from rules.crystallix.catalog.types import SuperBar
from rules.crystallix.combat.attack import AttackRoll, RollResult, roll_odds
from rules.crystallix.combat.defence import chosen_defences, typed_defence
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.sheet.attacks import BuiltAttack, module_numbers
from rules.modifiers import Modifiers, Source
from rules.play.actions import Answers, Odds
from rules.sheet import Stat

# Book: Items.
MUSHROOM_ROLL = 50
# Book: Normal Modules.
SHARED_BY_TARGETS = ("ongoing_damage", "agi_lost", "throw_damage")
# Book: Nintendus Magic.
DEATH, EVEN_CHANCE = "death", 50
HAS_COVER = "has_cover"
"""An answer that an encounter on a board adds."""


class HitEffect(NamedTuple):
    """Something that a good enough hit brings with it, such as a status."""

    name: str
    effect: Effect
    numbers: Mapping[str, int]
    levels: int = 1
    unremovable: bool = False

    def lands_with(self, result: RollResult) -> bool:
        good_enough = {"top-half": result.in_top_half, "roll-50": result.roll >= MUSHROOM_ROLL}
        return result.hits > 0 and good_enough.get(self.effect.lands or "hit", True)


@dataclass(frozen=True, slots=True)
class DeclaredAttack:
    """The same attack roll at each of `targets`. Those that the scene lacks have the typed defence."""

    roll: AttackRoll
    targets: int = 1
    effects: Sequence[HitEffect] = ()
    repeats: int = 1
    repeat_die: int = 0
    """If this is set, it happens this die less 1 times."""
    bar: SuperBar | None = None
    """Set for the super that emptied the bar, as it fills it faster."""
    is_super: bool = False
    element: str | None = None
    machines_only: bool = False
    by_alignment: Mapping[str, int] | None = None
    """Its damage, to a target whose alignment is known."""
    power: int = 0
    """The attacker's EXP, which Death goes by."""
    heals_friends: int = 0
    """An ally among its targets regains this, and isn't attacked."""
    countered: tuple[str, frozenset[DefenceKind]] | None = None
    """A spell, and the defences that are denied to someone who knows it."""
    weapons: Sequence[str] = ()

    def is_immune(self, defender: Fighter) -> bool:
        """Tell whether a target takes neither its damage nor what its hits bring."""
        nature = defender.nature
        return nature.affinity(self.element) == "immune" or (self.machines_only and not nature.machine)

    def roll_at(self, defender: Fighter | None, *, has_cover: bool = False) -> AttackRoll:
        """Give the roll as this target meets it: on their scale, behind their cover, and by their nature."""
        roll = self.roll.scaled(at_vehicle=bool(defender and defender.vehicle))
        # Ruling: cover.
        if has_cover and not (roll.in_melee or roll.opposed):
            roll = replace(roll, accuracy=roll.accuracy // 2)
        if defender is None:
            return roll
        nature, damage, denies = defender.nature, roll.damage, roll.denies
        if self.by_alignment and nature.alignment:
            damage = self.by_alignment[nature.alignment]
        if nature.boss:
            percent = sum(each.numbers.get("boss_hp_percent", 0) for each in self.effects)
            damage += defender.sheet.pools["hp"].current * percent // 100
        if self.countered and self.countered[0] in defender.character.build.spells:
            denies = self.countered[1]
        damage = 0 if self.is_immune(defender) else defender.damage_from(damage, self.element)
        return roll if (damage, denies) == (roll.damage, roll.denies) else replace(roll, damage=damage, denies=denies)

    # Book: Nintendus Magic.
    # Ruling: death.
    def death_percent(self, defender: Fighter) -> int:
        """Give the chance that a hit kills outright."""
        if defender.nature.boss or defender.vehicle or all(each.effect.inflicts != DEATH for each in self.effects):
            return 0
        power = defender.character.build.exp
        if 2 * power < self.power:
            return 100
        return EVEN_CHANCE if power <= self.power else 0


# Ruling: what-is-an-attack.
def made_by(user: Fighter, own_roll: AttackRoll, **fields: Any) -> DeclaredAttack:
    """Apply what the attacker's statuses, gear and vehicle do to any attack roll, whatever delivers it."""
    modifiers = user.modifiers
    roll = replace(own_roll.modified(modifiers), damage=max(own_roll.damage, 0), fired_from=user.vehicle)
    sure = [each.status for each in user.statuses if set(denied_defences(each.status.modifiers)) == set(DEFENCES)]
    countered = None
    if len(sure) == 1 and sure[0].countered_by:
        countered = sure[0].countered_by, own_roll.denies
    elif sure:
        # The Lens of Time gets past Teiwaz too.
        roll = replace(roll, carries_status=False)
    repeat_die = max(modifiers.value("repeat_die"), 0)
    return DeclaredAttack(roll, repeat_die=repeat_die, power=user.character.build.exp, countered=countered, **fields)


def declare_attack(
    user: Fighter, attack: BuiltAttack, stats: Mapping[str, Stat], accuracy: int, damage: int, targets: int = 1
) -> DeclaredAttack:
    """Make an attack of a normal, special or super, whose damage has been shared out already."""
    return made_by(user, roll_of(attack, stats, accuracy, damage), **attack_fields(attack, stats, targets))


def plain_attack(user: Fighter, attack: BuiltAttack) -> DeclaredAttack:
    """Declare an attack just as the sheet has it, at one target and once, as a parry or a stray blow is made."""

    def declared() -> DeclaredAttack:
        stats = user.sheet.attacks[attack.id].stats
        return replace(
            declare_attack(user, attack, stats, stats["accuracy"].value, stats["damage"].value), repeat_die=0
        )

    return user.combatant.remembered(("plain", attack.id), declared)


def attack_fields(attack: BuiltAttack, stats: Mapping[str, Stat], targets: int = 1) -> dict[str, Any]:
    return {
        "targets": targets,
        "effects": _hit_effects_of(attack, stats, targets),
        "element": attack.design.element,
        "is_super": attack.design.type == "super",
        "weapons": [weapon.id for weapon in attack.weapons],
    }


def roll_of(attack: BuiltAttack, stats: Mapping[str, Stat], accuracy: int, damage: int) -> AttackRoll:
    """Apply what an attack's modules do to its roll."""
    roll = AttackRoll(
        accuracy,
        damage,
        extra_hits_in_top=attack.extra_hits_in_top,
        in_melee=attack.is_close or attack.carries_its_user,
        carries_status=any(module.inflicts for module, _ in attack.modules),
    )
    return roll.modified(attack.modifiers_at_the_roll(stats))


# Ruling: spells-that-attack.
def declare_effect(
    user: Fighter, name: str, effect: Effect, numbers: Mapping[str, int], answers: Answers, targets: int = 1
) -> DeclaredAttack:
    """Make an attack of a spell or a thrown item."""
    roll = AttackRoll(
        numbers.get("accuracy", 0),
        numbers.get("damage", 0),
        opposed=effect.opposed,
        in_melee=effect.does == "jump",
        carries_status=effect.inflicts is not None,
    ).modified(Modifiers([Source(name, effect.modifiers)]))
    brings_more = effect.inflicts or effect.does or "splash_damage" in numbers
    return made_by(
        user,
        roll,
        targets=targets,
        effects=[HitEffect(name, effect, numbers)] if brings_more else [],
        element=answers.get("element") if effect.element == CHOSEN else effect.element,
        machines_only=effect.needs == "machine",
    )


def declared_odds(declared: DeclaredAttack, answers: Answers, defender: Fighter | None) -> Odds:
    """Work out the odds against this defender or, without one, against each typed target."""
    if die := declared.repeat_die:
        each = (replace(declared, repeats=times, repeat_die=0) for times in range(die))
        odds = [declared_odds(one, answers, defender) for one in each]
        return Odds.mixed(odds) if odds[0].distribution else replace(Odds.mixed(odds), mean=None, distribution=None)
    roll = declared.roll_at(defender, has_cover=HAS_COVER in answers)
    if defender:
        defences = chosen_defences(defender, roll, answers.get("defense", "dodge"), declared.repeats)
    else:
        defences = [typed_defence(roll, answers)] * declared.repeats
    found = Odds.of_attack(roll_odds(roll, defences))
    if (kind := answers.get("defense")) in roll.denies:
        # Otherwise the certain hit looks like a mistake.
        found = replace(found, chance_of=f"to hit, as they can't {kind}")
    if not declared.roll.damage:
        return Odds(found.chance, chance_of=found.chance_of)
    if defender and (percent := declared.death_percent(defender)):
        return _with_death(found, Fraction(percent, 100), defender.sheet.pools["hp"].current)
    return replace(found, mean_of="damage to each") if declared.targets > 1 and not defender else found


def _with_death(odds: Odds, deadly: Fraction, hp: int) -> Odds:
    """Death comes only with an opposed roll, so any damage at all means a hit."""
    spread: dict[int, Fraction] = Counter()  # type: ignore[assignment]
    for damage, chance in (odds.distribution or {}).items():
        spread[max(damage, hp) if damage else 0] += chance * deadly
        spread[damage] += chance * (1 - deadly)
    spread = {damage: chance for damage, chance in sorted(spread.items()) if chance}
    return replace(
        odds, mean=sum((damage * chance for damage, chance in spread.items()), Fraction()), distribution=spread
    )


# Book: Normal Modules.
def _hit_effects_of(attack: BuiltAttack, stats: Mapping[str, Stat], targets: int) -> list[HitEffect]:
    effects, unremovable_left = [], attack.copies(UNREMOVABLE)
    for module, copies in attack.modules:
        if module.lands:
            numbers = values(module_numbers(module, stats))
            numbers |= {key: numbers[key] // targets for key in SHARED_BY_TARGETS if key in numbers}
            is_unremovable = unremovable_left > 0 and module.rounds is not None
            if is_unremovable:
                unremovable_left -= 1
            effects.append(HitEffect(module.name, module, numbers, copies, is_unremovable))
    return effects
