"""What the `modifiers` of a catalog entry can name."""

from typing import Annotated, Literal, Self, get_args

from pydantic import StringConstraints, model_validator

from rules.fields import Key
from rules.modifiers import Modifier
from rules.sheet import Period

StatKey = Literal["strength", "endurance", "agility", "mental"]
AttackTypeKey = Literal["normal", "smash", "melee", "ranged", "magical"]

# A benefit or drawback changes these on its own attack. An ability, gear or a status changes them on every attack.
AttackStat = Literal[
    "accuracy",  # To hit, and the attack's DCs.
    "damage",  # Or what a Healing attack heals. The weapon's bonus comes between the additions and the rest.
    "damage_percent",  # These add up, and then scale the damage. Healing is left alone.
    "tp_cost",
    "sp_cost",  # Before a spell doubles it, except for a status.
    "critical_from",  # The lowest face that is a critical hit.
    "knockback",
    "target_defense",  # The target's Defense against this attack.
    "critical",  # Forbid it, and there are no critical hits.
]

# Only a benefit or drawback can name these. An attack shows each number only if something modifies it.
BenefitStat = Literal[
    "base_damage",  # The attack type's own damage, before `damage`.
    "tp_paid",  # What is paid, where that isn't the TP that requirements are judged on.
    "hp_cost",
    "uses",  # In a mission.
    "strikes",  # Starts at 1.
    "sp_damage",  # Starts as the damage. In a fight, that is what the hit would take off HP.
    "self_debuff",  # The percentage of the attack's main stat that its user loses.
    "overdrive_damage",  # The damage to deal before the attack unlocks.
    "overdrive_gauge",
    "counter_evasion",  # The Evasion that a Defender move gives if it is paid for before the roll.
    "return_accuracy",  # To hit with an attack that is sent back.
    "shield_damage",  # Added to an attack that is sent back, and dealt to whoever touches the shield.
    "jump_checks",  # Made after the attack.
    "boosted_jump_checks",  # The same, with the attack's accuracy bonuses.
    "tumble_checks",  # So are these.
    "attack_roll",  # Forbid it, and the attack always lands.
    "grab_check",  # Forbid it, and a grab that hits always holds.
]

# On every sheet. An ability, gear or a status can name these.
SheetStat = Literal["tp_regen", "evasion", "defense", "initiative"]

# A skill's roll or an element's resistance, such as `sleight_of_hand_skill` or `fire_resistance`.
SkillOrResistance = Annotated[str, StringConstraints(pattern=r"^\w+_(skill|resistance)$")]

# These are on no sheet, and only count in play. An ability, gear or a status can name them.
PlayStat = Literal[
    "movement",  # The spaces that 1 TP moves.
    "extra_tp_every",  # 1 more TP comes every so many rounds.
    "evasion_die",  # A saved spell does nothing on a 1 of this die.
    "item_damage_percent",
    "item_healing_percent",
    "item_rolls",  # On the roll to throw an item, or to escape one.
    "jumps",  # The Jump checks in one jump. Starts at 1.
    "hover",  # Above 0, a jump ends in a drift, and in the air until the character's next turn.
    "status_block",  # The faces of a d3 that block the status chosen for the ability.
    "aura_through_weapons",  # This and the next five hold when they are above 0.
    "keeps_form",
    "never_surprised",
    "spike_proof",
    "breaks_spikes",
    "item_attack",
    "finds_items",  # At 1 a fallen foe may drop an item, and at 2 an action shows who carries any.
    "spiked_damage_percent",  # Added against a foe with spikes.
    "sight",  # 1 sees through darkness, and 2 through fog too.
    "multi_hitter_height",  # 1 reaches the ground, 2 the ceiling and 3 the air.
    "mimic_all_session",
    "knockback_taken",  # Forbid it, and no hit moves the character.
]

# Only an ability or gear can name these, as a status must never cause or hide a problem in the build.
BuildStat = Literal[
    "hp",
    "sp",
    "tp_max",
    "item_capacity",
    "skill_points",  # The two budgets take additions only.
    "move_points",
]

# On the sheet only while something modifies them, under their `HEADINGS`.
OptionalStat = Literal[
    "hp_regen",  # Each round. Below 0 it is poison.
    "sp_regen",
    "healing_received",  # The multiple of any healing.
    "critical_damage_taken",  # In place of the house rules' multiplier.
    "aura_damage",  # To whoever touches the character.
    "check_bonus",  # On checks of the stat chosen for Enhanced Check.
    "specialist_accuracy",  # Added when the player says that Specialist applies.
    "items_per_use",  # The items that one payment of TP covers.
    "coins_per_hit",  # For each hit taken.
    "discount",  # A percentage off prices.
    "exp_bonus",  # A percentage on top of an award.
]
HEADINGS = {
    "hp_regen": ("HP regained a round", ""),
    "sp_regen": ("SP regained a round", ""),
    "healing_received": ("Healing received", "×"),
    "critical_damage_taken": ("Critical damage taken", "×"),
    "aura_damage": ("Aura damage", ""),
    "check_bonus": ("Enhanced Check bonus", ""),
    "specialist_accuracy": ("Specialist: to hit", ""),
    "items_per_use": ("Items used for 3 TP", ""),
    "coins_per_hit": ("Coins for each hit taken", ""),
    "discount": ("Discount", "%"),
    "exp_bonus": ("Extra mission EXP", "%"),
}
"""The label and unit of each optional stat."""

# These follow the choices made for an ability.
ChosenStat = Literal[
    "resistance",  # To its `element`.
    "weakness_resistance",  # To its `weakness`.
]

# Only a status can name these, and the four primary stats.
StatusStat = Literal[
    "stat_percent",  # Of the stat chosen for it. These add up, and then scale the stat.
    "resistance",  # To the element chosen for it.
    "acting",  # Forbid it, and the character can neither act nor move.
    "moving",  # Forbid it, and the character stays where they are.
    "attacking",  # Forbid it, and they hurt nobody, even with an item or a counter.
    "aiding",  # Forbid it, and they use no healing or helpful move, and no item or ability but to hurt.
    "choosing_attacks",  # Forbid it, and a die picks each attack. They throw no item, and make no counter.
    "choosing_targets",  # Forbid it, and a die picks each target. They make no counter.
    "staying",  # Forbid it, and they spend each turn running from whoever gave the status.
]

# What `of` can name, beside the four primary stats. A benefit or drawback can also name the most `hp` and `sp`.
Basis = Literal["level", "strength_mod", "endurance_mod", "agility_mod", "mental_mod"]

EVERY_ATTACK = frozenset(get_args(AttackStat))


class SystopiaModifier(Modifier):
    only_forbidden = (
        *("critical", "attack_roll", "grab_check", "knockback_taken"),
        *("acting", "moving", "attacking", "aiding", "choosing_attacks", "choosing_targets", "staying"),
    )
    also_forbidden = ()
    only_added = ("skill_points", "move_points")

    when: Literal[AttackTypeKey, "special"] | None = None
    """It holds only for attacks of this type, or for specials."""

    @property
    def heading(self) -> tuple[str, str] | None:
        """The label and unit of the stat, if it is on the sheet only because of modifiers."""
        return HEADINGS.get(self.stat)

    def aimed_at(self, stat: str) -> Self:
        return self.model_copy(update={"stat": stat})

    @model_validator(mode="after")
    def _when_suits_stat(self) -> Self:
        if self.when and self.stat not in EVERY_ATTACK and self.stat not in get_args(BenefitStat):
            raise ValueError(f"{self.stat} doesn't belong to an attack, so it takes no `when`.")
        return self


class AttackModifier(SystopiaModifier):
    """A modifier on a benefit or drawback."""

    stat: Literal[AttackStat, BenefitStat]
    of: Literal[StatKey, Basis, "hp", "sp"] | None = None


class CharacterModifier(SystopiaModifier):
    """A modifier on an ability or on gear."""

    stat: Literal[AttackStat, SheetStat, PlayStat, BuildStat, OptionalStat, ChosenStat] | SkillOrResistance
    of: Literal[StatKey, Basis] | None = None


class OwnNumber(SystopiaModifier):
    """A number that an ability puts on the sheet for its player to use, under a key of its own."""

    stat: Key
    of: Literal[StatKey, Basis] | None = None
    title: str
    unit: str = ""
    refills: Period | None = None
    """With this it is a number of uses, which come back after that period."""

    @property
    def heading(self) -> tuple[str, str]:
        return self.title, self.unit


class StatusModifier(SystopiaModifier):
    """A modifier on a status effect."""

    stat: Literal[AttackStat, SheetStat, PlayStat, OptionalStat, StatusStat, StatKey] | SkillOrResistance
    of: Literal[StatKey, Basis] | None = None
    refusal: str = ""
    """What to tell a character who tries what this forbids."""


def skill_key(skill: str) -> str:
    return f"{skill.replace('-', '_')}_skill"


def resistance_key(element: str) -> str:
    return f"{element.replace('-', '_')}_resistance"
