"""How a Crystallix character would fare against a foe of their EXP.

A turn here holds several actions of different sizes, supers wait for round 3, and blocks run out, so the shared
averages would mislead. The odds of each strike and aid still come from the engine.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import NamedTuple

from rules.battle.repertoire import Rated, RatedAid
from rules.crystallix.actions.attacks import TEAMUP
from rules.crystallix.actions.prompts import AttackAction
from rules.crystallix.character import Attack, CrystallixCharacter
from rules.crystallix.combat.attack import AttackRoll, Defence, rough_odds
from rules.crystallix.combat.avatars import SUMMON
from rules.crystallix.combat.defence import chosen_option
from rules.crystallix.combat.fighter import CrystallixCombatant, Fighter
from rules.crystallix.combat.movement import CLOSE
from rules.crystallix.combat.supers import FIRST_ROUND
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.spells import spell_key
from rules.crystallix.sheet.stats import raw_value
from rules.game import AnyGame
from rules.play.actions import Intent
from rules.play.actors import Combatant
from rules.suggesting.sparring import CROWD, MOST_TURNS_STANDING, ROUNDS, Measure, Sparring

MOST_MEASURED = 40
"""Only this many of a character's attacks are measured, and as many spells and items."""
MOST_ACTIONS = 6
OVER_A_FIGHT = ("damage", "ranged", "crowd", "melee", "gadgets", "hindering", "healing", "boosting")
BUILT_ON = {"power": "damage", "rampage": "melee", "guarding": "endurance", "evasion": "dodging"}
"""Each of these is another measure, with the help of a buff."""
ONCE_A_TURN = ("hindering", "boosting")
"""Giving the same status twice in a turn adds nothing."""


class Option(NamedTuple):
    """One way to use an attack, a spell or an item."""

    intent: Intent
    agi: int
    share: float
    """It takes this share of a turn."""
    worth: Mapping[str, float]
    """What one use adds to each measure."""
    stock: str
    """Options with the same stock share their `uses`."""
    uses: float = inf
    first_round: int = 1
    damage: int = 0
    """The damage that the sheet shows for an attack, to which a buff adds."""
    is_tech: bool = False


class Stance(NamedTuple):
    """What an attack's buffs add for its user until their next turn."""

    dodge: int = 0
    blocks: int = 0
    healing: int = 0
    damage: int = 0
    tech_damage: int = 0
    agi: int = 0
    """What it costs."""


class Moves(NamedTuple):
    """All that some attacks, spells and items offer."""

    options: tuple[Option, ...] = ()
    stances: tuple[Stance, ...] = ()
    power_up: float = 0
    """The best buff among the spells is worth this many turns, less the time that it takes."""
    first_aid: float = 0
    """Items restore this much of their owner's HP."""

    def plus(self, other: "Moves") -> "Moves":
        return Moves(
            self.options + other.options,
            self.stances + other.stances,
            max(self.power_up, other.power_up),
            self.first_aid + other.first_aid,
        )


class CrystallixSparring(Sparring):
    def __init__(self, game: AnyGame, ruleset: CrystallixRules, foes: Sequence[CrystallixCombatant]) -> None:
        # One foe's weaknesses say nothing of the next one's.
        foe = foes[0].character
        plain = foe.model_copy(update={"build": foe.build.model_copy(update={"nature": None})})
        self.ruleset, self.foe = ruleset, Combatant("target", plain, foes[0].sheet)
        super().__init__(game, ruleset, [self.foe])
        slight = self.measures["damage"].slight
        self.measures |= {
            "crowd": Measure("damage a turn to a crowd", 10 * slight),
            "power": Measure("damage a turn after powering up", slight),
            "melee": Measure("damage a turn at close quarters", slight),
            "rampage": Measure("damage a turn at close quarters after a buff", slight),
            "gadgets": Measure("damage a turn from long-range tech", slight),
            "guarding": Measure("turns on its feet while guarding", 0.1),
            "dodging": Measure("blows dodged in 100", 5),
            "evasion": Measure("blows dodged in 100 on the move", 5),
            "initiative": Measure("first turns in 100 fights", 5),
            "defences": Measure("blocks and parries a battle", 2),
            "flux": Measure("Flux to spend", 10),
            "versatility": Measure("points for attacks, spells and skills", 10),
        }
        self._moves: dict[Hashable, Moves] = {}

    def measure(self, fighter: CrystallixCombatant, moves: Moves, keys: Collection[str]) -> dict[str, float]:
        """Work out some measures of a character, were these their moves."""
        sheet = fighter.sheet
        wanted = {*keys, *(BUILT_ON[key] for key in keys if key in BUILT_ON)}
        measured = {key: _each_turn(_budget(fighter), moves.options, key) for key in OVER_A_FIGHT if key in wanted}
        if "power" in keys:
            measured["power"] = measured["damage"] * (1 + moves.power_up / ROUNDS)
        if "rampage" in keys:
            measured["rampage"] = max(measured["melee"], melee_after_a_buff(fighter, moves))
        if "healing" in keys:
            # A party seldom loses more than one member's HP in a round.
            measured["healing"] = min(measured["healing"], self.health(self.foe))
        health, stances = sheet["hp"] + moves.first_aid, (Stance(), *moves.stances)
        if "endurance" in keys:
            measured["endurance"] = self._turns_standing(fighter, health, Stance())
        if "guarding" in keys:
            measured["guarding"] = max(self._turns_standing(fighter, health, each) for each in stances)
        if "dodging" in keys:
            measured["dodging"] = 100 * self._turn_against(fighter, 0)[0]
        if "evasion" in keys:
            measured["evasion"] = 100 * self._turn_against(fighter, max(each.dodge for each in stances))[0]
        return measured | {
            "initiative": 100 * _chance_of_higher(sheet["initiative"], self.foe.sheet["initiative"]),
            "defences": sheet["block_points"] + sheet["parry_points"],
            "flux": sheet["flux"],
            "versatility": raw_value(fighter.character.build.stats, "versatility"),
        }

    def moves(self, fighter: CrystallixCombatant) -> Moves:
        def work_out() -> Moves:
            character, total = fighter.character, Moves()
            attacks = [key for key, each in character.build.attacks.items() if each.allocated]
            spells = [key for key in character.build.spells if spell_key(key) in fighter.sheet.attacks]
            items = [key for key, each in character.gear.items() if self.is_used_up(each.item)]
            for moves_of, keys in ((self.attack, attacks), (self.spell, spells), (self.item, items)):
                for key in keys[:MOST_MEASURED]:
                    total = total.plus(moves_of(fighter, key))
            return total

        return fighter.remembered("moves", work_out)

    def attack(self, fighter: CrystallixCombatant, attack_id: str) -> Moves:
        design = fighter.character.build.attacks[attack_id]
        key = (design.model_dump_json(exclude={"name", "order", "element"}), *_numbers(fighter, attack_id))
        if key not in self._moves:
            alone = self._with_only(fighter, attacks={attack_id: design})
            self._moves[key] = Moves(tuple(self._options(alone, design)), tuple(_stances(alone, attack_id)))
        return self._moves[key]

    def spell(self, fighter: CrystallixCombatant, spell: str) -> Moves:
        key = (spell, *_numbers(fighter, spell_key(spell)))
        if key not in self._moves:
            alone = self._with_only(fighter, spells={spell: fighter.character.build.spells[spell]})
            own = self._aids(alone, alone) if self.ruleset.catalog.spells[spell].target == "self" else []
            power_up = max([0, *(each.aid.boosts - each.share for each in own)])
            self._moves[key] = Moves(tuple(self._options(alone)), power_up=power_up)
        return self._moves[key]

    def item(self, fighter: CrystallixCombatant, gear_id: str) -> Moves:
        entry, sheet = fighter.character.gear[gear_id], fighter.sheet
        key = (gear_id, entry.quantity, *(sheet[stat] for stat in ("hp", "magic", "tech", "normal")), *_turn(fighter))
        if key not in self._moves:
            alone = self._with_only(fighter, item=gear_id)
            # A character is never at no HP when they drink, so half of it is all that one use can restore.
            cures = [
                min(each.aid.healing, sheet["hp"] / 2) * min(each.uses or 1, 2) for each in self._aids(alone, alone)
            ]
            # Using it takes time that would have gone on the enemy.
            self._moves[key] = Moves(tuple(self._options(alone)), first_aid=max(cures, default=0) / 2)
        return self._moves[key]

    def is_used_up(self, item: str | None) -> bool:
        return item is not None and item in self.ruleset.items and self.ruleset.items[item].kind in ("item", "berry")

    def _with_only(self, fighter: CrystallixCombatant, item: str = "", **kept: object) -> CrystallixCombatant:
        """Leave a character one move, as the engine drops a strike that another of theirs outdoes."""
        character: CrystallixCharacter = fighter.character
        build = character.build.model_copy(update={"attacks": {}, "spells": {}, **kept})
        gear = {key: each for key, each in character.gear.items() if key == item or not self.is_used_up(each.item)}
        return Combatant("actor", character.model_copy(update={"build": build, "gear": gear}), fighter.sheet)

    def _aids(self, fighter: CrystallixCombatant, ally: CrystallixCombatant) -> list[RatedAid]:
        budget = self.rules.turn_budget(fighter)
        return [RatedAid(each, budget) for each in self.rules.aids(fighter, ally)]

    def _options(self, alone: CrystallixCombatant, design: Attack | None = None) -> Iterator[Option]:
        is_super = design is not None and design.type == "super"
        if design and is_super:
            requirement = self.ruleset.catalog.requirements.get(design.requirement or "")
            if requirement is None or requirement.needs or requirement.coins:
                return
        for strike in self.strikes(alone, self.foe):
            if strike.intent.choices.get(TEAMUP.key):
                continue
            worth = {"damage": strike.mean, "hindering": strike.hinders}
            worth["ranged" if strike.reach > CLOSE else "melee"] = strike.mean
            if strike.most_targets > 1:
                worth["crowd"] = strike.mean * min(strike.most_targets, CROWD)
            if design is None:
                worth.pop("melee", None)
            elif design.type != "normal" and design.source != "magic" and design.modules.get("range"):
                worth["gadgets"] = strike.mean
            option = _option(alone, strike, worth)
            if design:
                (attack_id,) = alone.character.build.attacks
                damage = alone.sheet.attacks[attack_id].stats["damage"].value
                option = option._replace(damage=damage, is_tech=design.type != "normal" and design.source != "magic")
            if design and is_super:
                # Charging hides a super's reach from the tactic.
                if not design.modules.get("range"):
                    worth["melee"] = worth.pop("ranged", strike.mean)
                option = option._replace(stock="super", uses=1, first_round=FIRST_ROUND)
            elif design and design.type == "special" and design.modules.get(SUMMON):
                # Its damage includes the avatar's, and there is one avatar at a time.
                option = option._replace(stock=SUMMON, uses=1)
            yield option
        # The foe stands in for an ally, so that a healer gains nothing by having more HP of their own.
        for each in self._aids(alone, self.foe):
            healing = min(each.aid.healing, self.health(self.foe))
            yield _option(alone, each, {"healing": healing, "boosting": each.aid.boosts})

    @cached_property
    def _blows(self) -> list[AttackRoll]:
        """The rolls of the foe's best turn."""
        foe, blows = replace(self.foe, id="actor"), []
        options = [_option(foe, each, {"damage": each.mean}) for each in self.strikes(foe, self.foe)]
        for option in _one_turn(_budget(foe), _best_first(options, "damage"), {}, 1, "damage"):
            action = self.rules.playbook.action(foe, option.intent.action)
            if isinstance(action, AttackAction) and (
                declared := action.declare({**action.usual_answers(), **option.intent.choices})
            ):
                blows.append(declared.roll)
        return blows

    def _turn_against(self, fighter: CrystallixCombatant, more_dodge: int) -> tuple[float, float, float]:
        """Give the share of the foe's blows that are dodged, and what their turn deals if dodged and if blocked."""

        def work_out() -> tuple[float, float, float]:
            defender, dodged, dodging, blocking = Fighter(fighter, self.ruleset), 0.0, 0.0, 0.0
            pools = defender.pools | {"hp": 1, "agi": 0, "block_points": 0}
            for roll in self._blows:
                dodge = chosen_option(defender, pools, roll, "dodge").defence
                block = chosen_option(defender, pools | {"block_points": roll.blocks_needed}, roll, "block").defence
                dodge = dodge._replace(rating=dodge.rating + more_dodge)
                dodged += (1 - rough_odds(roll, dodge)[0]) / len(self._blows)
                dodging += _mean(roll, dodge)
                blocking += min(_mean(roll, dodge), _mean(roll, block))
            return dodged, dodging, blocking

        return fighter.remembered(("turn against", more_dodge), work_out)

    def _turns_standing(self, fighter: CrystallixCombatant, health: float, stance: Stance) -> float:
        _, dodging, blocking = self._turn_against(fighter, stance.dodge)
        needed, saved = max(sum(roll.blocks_needed for roll in self._blows), 1), dodging - blocking
        covered = min(stance.blocks / needed, 1)
        # Healing can't outrun the damage for ever, as the enemy gets lucky.
        mended = min(stance.healing, blocking / 2)
        least = max(health / MOST_TURNS_STANDING, 1)
        usual, guarded = max(dodging - covered * saved - mended, least), max(blocking - mended, least)
        turns_blocking = min(fighter.sheet["block_points"] / needed, health / guarded)
        return turns_blocking + (health - turns_blocking * guarded) / usual


def _turn(fighter: CrystallixCombatant) -> tuple[Hashable, ...]:
    """Give what changes a move's worth besides its own numbers."""
    worn = tuple(each.item for each in fighter.character.gear.values() if each.equipped)
    return fighter.sheet["agi"], fighter.sheet["actions"], worn


def _numbers(fighter: CrystallixCombatant, key: str) -> tuple[Hashable, ...]:
    return *(stat.value for stat in fighter.sheet.attacks[key].stats.values()), *_turn(fighter)


def _option(fighter: CrystallixCombatant, rated: Rated, worth: Mapping[str, float]) -> Option:
    pools = fighter.sheet.pools
    limits = [pools[key].maximum.value // cost for key, cost in rated.scarce if key in pools]
    uses = min([*limits, inf if rated.uses is None else rated.uses])
    return Option(rated.intent, dict(rated.costs).get("agi", 0), rated.share, worth, rated.intent.action, uses)


def _stances(fighter: CrystallixCombatant, attack_id: str) -> Iterator[Stance]:
    stats = fighter.sheet.attacks[attack_id].stats
    if fighter.character.build.attacks[attack_id].type == "special" and stats["agi"].value <= fighter.sheet["agi"]:
        numbers = (":dodge_bonus", ":block_points_bonus", ":ongoing_healing", ":damage_bonus", ":tech_damage_bonus")
        stance = Stance(*(sum(stat.value for key, stat in stats.items() if key.endswith(each)) for each in numbers))
        if any(stance):
            yield stance._replace(agi=stats["agi"].value)


def _best_first(options: Iterable[Option], key: str) -> list[Option]:
    """Amplifying keeps the rate but for rounding, so a near tie goes to the larger."""
    return sorted(
        (each for each in options if each.worth.get(key, 0) > 0), key=lambda each: -each.worth[key] / each.share**0.95
    )


def _budget(fighter: CrystallixCombatant) -> tuple[int, int]:
    return fighter.sheet["agi"], min(fighter.sheet["actions"], MOST_ACTIONS)


def _one_turn(
    budget: tuple[int, int], options: Sequence[Option], used: dict[str, int], round_number: int, key: str
) -> list[Option]:
    """Fill a turn as the tactic does: with whatever is worth most for its share, and can still be paid for."""
    agi, actions = budget
    taken: list[Option] = []
    for option in options:
        while (
            option.agi <= agi
            and len(taken) < actions
            and round_number >= option.first_round
            and used.get(option.stock, 0) < option.uses
            and not (key in ONCE_A_TURN and any(each.worth[key] == option.worth[key] for each in taken))
        ):
            agi, used[option.stock] = agi - option.agi, used.get(option.stock, 0) + 1
            taken.append(option)
    return taken


def melee_after_a_buff(fighter: CrystallixCombatant, moves: Moves) -> float:
    return max((_after_a_buff(fighter, moves.options, each) for each in moves.stances), default=0)


def _after_a_buff(fighter: CrystallixCombatant, options: Iterable[Option], stance: Stance) -> float:
    """Measure `melee` for turns that open with a buff. Amplifying multiplies its bonus with the rest."""
    if not (stance.damage or stance.tech_damage):
        return 0
    buffed = []
    for each in options:
        if each.damage and "melee" in each.worth:
            bonus = stance.damage + (stance.tech_damage if each.is_tech else 0)
            buffed.append(each._replace(worth={"melee": each.worth["melee"] * (1 + bonus / each.damage)}))
    agi, actions = _budget(fighter)
    return _each_turn((agi - stance.agi, actions - 1), buffed, "melee")


def _each_turn(budget: tuple[int, int], options: Iterable[Option], key: str) -> float:
    ranked = _best_first(options, key)
    rounds = ROUNDS if any(each.uses < inf for each in ranked) else 1
    used: dict[str, int] = {}
    taken = [each for number in range(rounds) for each in _one_turn(budget, ranked, used, number + 1, key)]
    return sum(each.worth[key] / max(each.share, 1) for each in taken) / rounds


def _mean(roll: AttackRoll, defence: Defence) -> float:
    chance, on_a_hit, otherwise = rough_odds(roll, defence)
    return chance * on_a_hit + (1 - chance) * otherwise


def _chance_of_higher(sides: int, other: int) -> float:
    """Give the chance that one die beats another, with ties rolled off."""
    return sides / (2 * other) if sides <= other else 1 - other / (2 * sides)
