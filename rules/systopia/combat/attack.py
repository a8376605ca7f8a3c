"""The roll to hit. Its odds and its result come from one function, so they can't disagree."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.checkpoints import checkpoint
from rules.fields import Amount, Model, Number
from rules.odds import AttackOdds, Outcome
from rules.play.actions import Answers, Odds
from rules.play.actors import Scene
from rules.systopia.character import EVERY_FOE
from rules.systopia.combat.charging import CHARGES
from rules.systopia.combat.checks import REROLLS, check_bonus, roll_d20
from rules.systopia.combat.damage import resisted, share
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.moves import Move
from rules.systopia.house_rules import SystopiaHouseRules
from rules.wording import number

D20 = range(1, 21)
MISS = Outcome(hit=False, damage=0)
NO_CRITICAL = 21
USUAL_EVASION, USUAL_SAVE = 14, 4
"""These stand in for a target on a lone sheet."""
# Book: Benefits.
MACHINEGUN_STEP = 5
# Ruling: cover.
COVER_PENALTY = 4
SIGHT_NEEDED = {None: 0, "darkness": 1, "fog": 2}
# Random Damage with a larger die than this has only its chance to hit worked out.
MOST_EXACT_DIE = 200
# So has a Flurry whose totals would take more sums than this.
MOST_SUMS = 200_000


class AttackQuestion(Model):
    """Give `accuracy` and `evasion`, or for a spell `dc` and `save`."""

    accuracy: Number | None = None
    evasion: Number | None = None
    dc: Number | None = Field(None, title="DC")
    """For a spell, in place of accuracy."""
    save: Number | None = None
    """For a spell: the target's Agility mod."""
    damage: Amount
    defense: Number = 0
    resistance: Number = 0
    """A percentage."""
    critical_from: Annotated[int, Field(ge=1, le=21)] = 20
    """21 for an attack that never scores one."""
    dice: list[Number] | None = None
    """The d20, if you have rolled it."""


class RollResult(NamedTuple):
    hit: bool
    damage: int
    missed_by: int
    hits: int
    """A Machinegun lands several hits with one roll."""
    sp_basis: int
    """SP Damage takes its share of this."""


class AttackRoll(NamedTuple):
    """One move against one target, as the numbers that settle it."""

    damage: int
    bonus: int = 0
    """What is added to the d20: the attacker's accuracy, or against a DC the target's own bonus."""
    against: int = 0
    """The Evasion or the DC."""
    is_save: bool = False
    certain: bool = False
    defense: int = 0
    resistance: int = 0
    saved_percent: int = 0
    critical_from: int = NO_CRITICAL
    critical_multiplier: int = 1
    percent: int = 100
    """Charge and the like scale the damage to this."""
    damage_die: int = 0
    machinegun: bool = False
    evasion_die: int = 0
    """A successful save spares the target everything on a 1 of this die."""
    strikes: int = 1
    lucky: bool = False
    """Whoever rolls the d20 takes a second chance, on the first strike."""

    @property
    def scaled_damage(self) -> int:
        return share(self.damage, self.percent)

    # Book: Secondary Statistics.
    # Ruling: reaching-a-dc.
    def lead(self, die: int) -> int:
        """Give how far a d20 goes the attacker's way. It is a hit above 0."""
        if self.certain:
            return 1
        return self.against - die - self.bonus if self.is_save else die + self.bonus - self.against

    # Ruling: spells-that-crit.
    def is_critical(self, die: int) -> bool:
        return not self.certain and (21 - die if self.is_save else die) >= self.critical_from

    def hits(self, die: int) -> int:
        lead = self.lead(die)
        return 0 if lead <= 0 else 1 + lead // MACHINEGUN_STEP if self.machinegun else 1

    def outcome(self, die: int, damage: int) -> Outcome:
        """Settle one d20, which the attacker rolls, or against a DC the target."""
        hits, damage = self.hits(die), share(damage, self.percent)
        if not hits:
            damage = share(damage, self.saved_percent)
        elif self.is_critical(die):
            damage *= self.critical_multiplier
        if not (hits or self.saved_percent):
            return MISS
        return Outcome(hits > 0, max(hits, 1) * resisted(max(damage - self.defense, 0), self.resistance))

    def odds(self) -> Odds:
        if ways := self.ways():
            return Odds.of_attack(AttackOdds(ways))
        misses = Fraction(sum(not self.hits(die) for die in D20), 20)
        first = misses if not self.lucky else 1 - (1 - misses) ** 2 if self.is_save else misses**2
        return Odds(1 - first * misses ** (self.strikes - 1), chance_of="to hit")

    def ways(self) -> Counter[Outcome] | None:
        """Count the ways for all the strikes together, which are a hit if any one is. None if there are too many."""
        if self.damage_die > MOST_EXACT_DIE:
            return None
        once, sums = self._ways_once(), 0
        ways = self._with_a_reroll(once) if self.lucky else once
        for _ in range(self.strikes - 1):
            checkpoint()
            sums += len(ways) * len(once)
            if sums > MOST_SUMS:
                return None
            before, ways = ways, Counter()
            for (hit, damage), count in before.items():
                for other, other_count in once.items():
                    ways[Outcome(hit or other.hit, damage + other.damage)] += count * other_count
        return ways

    def roll(self, scene: Scene, sp_basis: int, *, is_first: bool) -> RollResult:
        """Roll one strike."""
        die, damage = 10 if self.certain else self._roll_d20(scene, lucky=self.lucky and is_first), self.damage
        hits = self.hits(die)
        if self.damage_die > 0 and (hits or self.saved_percent):
            damage = scene.dice.total(2, self.damage_die, "Damage")
        if not self.certain:
            critical = "A critical hit!" if hits and self.is_critical(die) else ""
            total, against = number(die + self.bonus), self.against
            contest = f"Their {total} against DC {against}." if self.is_save else f"{total} against Evasion {against}."
            scene.say(f"{contest} {critical}".strip(), numbers_of=(scene.actor, scene.target), otherwise=critical)
        sides = 0 if hits else self.evasion_die
        if sides == 1 or (sides > 1 and scene.dice.theirs.total(1, sides, "Their Evasion ability") == 1):
            scene.say("Their Evasion ability spares them all of it.")
            return RollResult(False, 0, -self.lead(die), 0, 0)
        outcome = self.outcome(die, damage)
        drained = outcome if sp_basis == self.damage else self.outcome(die, sp_basis)
        return RollResult(*outcome, -self.lead(die), hits, drained.damage)

    def _roll_d20(self, scene: Scene, *, lucky: bool) -> int:
        if self.is_save:
            return roll_d20(scene, scene.target, "Their save", lambda die: self.lead(die) > 0, lucky=lucky)
        return roll_d20(scene, scene.actor, "To hit", lambda die: self.lead(die) <= 0, lucky=lucky)

    def _ways_once(self) -> Counter[Outcome]:
        ways: Counter[Outcome] = Counter()
        sides = self.evasion_die
        # Faces with the same number of hits, critical or not, come to the same.
        alike: dict[tuple[int, bool], list[int]] = {}
        for die in D20:
            alike.setdefault((self.hits(die), self.is_critical(die)), []).append(die)
        for damage, count in (_two_dice(self.damage_die) if self.damage_die > 0 else {self.damage: 1}).items():
            checkpoint()
            for faces in alike.values():
                outcome, each = self.outcome(faces[0], damage), count * len(faces)
                if sides > 0 and not outcome.hit:
                    ways[MISS] += each
                    ways[outcome] += each * (sides - 1)
                else:
                    ways[outcome] += each * max(sides, 1)
        return +ways

    def _with_a_reroll(self, once: Mapping[Outcome, int]) -> Counter[Outcome]:
        total = sum(once.values())
        failures = sum(count for outcome, count in once.items() if outcome.hit == self.is_save)
        ways = {each: count * (failures + (0 if each.hit == self.is_save else total)) for each, count in once.items()}
        return +Counter(ways)


def resolve(attack: AttackQuestion, die: int, house: SystopiaHouseRules) -> Outcome:
    """Settle the calculator's question for one d20."""
    roll = AttackRoll(attack.damage, defense=attack.defense, resistance=attack.resistance)
    if attack.dc is not None:
        percent = house.saved_damage_percent
        roll = roll._replace(bonus=attack.save or 0, against=attack.dc, is_save=True, saved_percent=percent)
    else:
        roll = roll._replace(bonus=attack.accuracy or 0, against=attack.evasion or 0)
        roll = roll._replace(critical_from=attack.critical_from, critical_multiplier=house.critical_multiplier)
    return roll.outcome(die, attack.damage)


def attack_roll(user: Fighter, move: Move, answers: Answers) -> AttackRoll:
    """Gather the numbers of a roll. `answers["target"]` is the target, and the other answers override their sheet."""
    target: Fighter | None = answers.get("target")
    numbers, house, is_caught = move.numbers, user.rules.house, is_in_the_blast(move, answers)
    certain = move.attack.always_lands and not is_caught
    is_save = is_caught or ("dc" in numbers and not certain)
    if is_caught:
        bonus, against = _escape(move, target, answers), numbers["area_dc"]
    elif is_save:
        bonus = answers.get("save", target.sheet["agility_mod"] if target else USUAL_SAVE)
        against = numbers["dc"] + _aim(user, target, answers)
    else:
        bonus, against = numbers.get("accuracy", 0) + _aim(user, target, answers), _evasion(target, answers)
    # Ruling: spikes.
    if answers.get("spikes") == "break" and not is_caught:
        bonus, against = (bonus, 10 + (against - 10) // 2) if is_save else (min(bonus // 2, bonus), against)
    defense = answers.get("defense", target.sheet["defense"] if target else 0)
    if "target_defense" in move.attack.modified:
        defense = move.attack.value("target_defense", user.sheet, defense)
    if (resistance := answers.get("resistance")) is None:
        resistance = target.resistance_to(user.elements(move.elements)) if target else 0
    roller, wants_a_reroll = (user, answers.get("lucky") == "yes")
    if is_save:
        roller, wants_a_reroll = (target, bool(target.notes.lucky_saves)) if target else (user, False)
    return AttackRoll(
        damage=move.damage,
        bonus=bonus,
        against=against,
        is_save=is_save,
        certain=certain,
        defense=defense,
        resistance=resistance,
        saved_percent=house.saved_damage_percent if is_save and not is_caught else 0,
        critical_from=NO_CRITICAL if is_caught else numbers.get("critical_from", NO_CRITICAL),
        critical_multiplier=(target and target.stat("critical_damage_taken")) or house.critical_multiplier,
        percent=_damage_percent(user, target, answers),
        damage_die=numbers.get("damage_die", 0),
        machinegun=move.has("machinegun") and not is_caught,
        evasion_die=target.value("evasion_die") if target and is_save and not is_caught else 0,
        strikes=answers.get("strikes", 1),
        lucky=wants_a_reroll and not certain and roller.pool(REROLLS) > 0,
    )


# Ruling: blasts.
def is_in_the_blast(move: Move, answers: Answers) -> bool:
    """Tell whether the target rolls to escape a blast, which wasn't aimed at them."""
    is_bystander = bool(answers.get("is_bystander")) and answers.get("multi") != "all"
    return move.bursts or (is_bystander and "area_dc" in move.numbers)


def _escape(move: Move, target: Fighter | None, answers: Answers) -> int:
    if target is None:
        return int(answers.get("save", USUAL_SAVE))
    return check_bonus(target, "agility").value + (target.value("item_rolls") if move.is_item else 0)


def _evasion(target: Fighter | None, answers: Answers) -> int:
    evasion: int = answers.get("evasion", target.sheet["evasion"] if target else USUAL_EVASION)
    if target is None:
        return evasion
    # Ruling: surprise.
    if answers.get("is_surprised") and not target.notes.stationary:
        evasion -= max(target.sheet["agility_mod"], 0)
    return evasion + int(answers.get("fast_defence", {}).get(answers.get("defence"), 0))


# Book: Abilities.
def _aim(user: Fighter, target: Fighter | None, answers: Answers) -> int:
    """Add up what the occasion does to a roll to hit, or to a spell's DC."""
    bonus: int = answers.get("to_hit", 0)
    if specialist := user.stat("specialist_accuracy"):
        bonus += specialist if answers.get("specialist") == "yes" or _is_speciality(user, target) else 0
    is_veiled = target and (veil := target.traits.creature.cover) and user.value("sight") < SIGHT_NEEDED[veil]
    # Ruling: cover-on-a-board.
    if is_veiled or answers.get("has_cover"):
        bonus -= COVER_PENALTY
    return bonus


def _is_speciality(user: Fighter, target: Fighter | None) -> bool:
    named = user.notes.speciality
    return named == EVERY_FOE or (target is not None and named == kind_of(target))


def kind_of(fighter: Fighter) -> str:
    """Give a name without the number that tells copies of an NPC apart."""
    return fighter.character.name.rstrip("0123456789 ") or fighter.character.name


def _damage_percent(user: Fighter, target: Fighter | None, answers: Answers) -> int:
    percent = 100 * CHARGES.get(answers.get("charge", ""), 1)
    if target and user.notes.killer == target.id and (vengeance := user.stat("vengeance_damage")):
        percent = share(percent, vengeance)
    if target and target.spikes:
        percent = share(percent, 100 + user.value("spiked_damage_percent"))
    return percent


def _two_dice(sides: int) -> dict[int, int]:
    """Count the ways to roll each total."""
    return {total: sides - abs(sides + 1 - total) for total in range(2, 2 * sides + 1)}
