"""Meeting an attack or a spell. With a target, that is the attacker."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.dice_pools import SIDES
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.actions.attacks import Charge
from rules.saluna.actions.checks import Check
from rules.saluna.actions.prompts import MOST_TYPED_DICE, blind_prompts
from rules.saluna.combat.attack import AttackRoll, Clash, odds_of
from rules.saluna.combat.defence import offer_counter
from rules.saluna.combat.dice import MissChance, Rerolls
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.pools import EVASION, HEALTH
from rules.sheet import Stat
from rules.wording import number

DEFENCES = "Defence"
ATTACKER = (
    Prompt("power", "Their Power", 3, least=0, most=MOST_TYPED_DICE, shared=True, target_stat="power"),
    Prompt("critical", "Their Critical", 1, least=1, most=SIDES, shared=True, target_stat="critical"),
    Prompt("attack_bonus", "Their bonus", 0, least=-100, most=100, target_stat="attack_bonus"),
)
WEAPONS = (Choice("ordinary", "Ordinary"), Choice("enchanted", "Enchanted"), Choice("none", "None"))


# Book: Encounters.
# Ruling: helpless.
class Defend(Action):
    """Toughness is rolled whatever state one is in. A Parry takes being able to act."""

    group, any_time = DEFENCES, True

    def __init__(self, user: Fighter, perimeter: str, name: str) -> None:
        self.user, self.perimeter, self.key, self.name = user, perimeter, name.lower(), name
        self.description = "Your dice come first, then their attack. Whatever gets through comes off your Health."
        self.bonus = user.bonus("defense_bonus", perimeter)
        self.figures = user.figures(perimeter, self.bonus)
        self.minds_weapons = user.forbidden_by("ordinary_weapons") or user.is_fragile
        self.asks = asks = [*ATTACKER, *blind_prompts(user.rules)]
        if self.minds_weapons:
            asks.append(Prompt("weapon", "Their weapon", "ordinary", WEAPONS))

    def obstacle(self, answers: Answers) -> str:
        if not self.user.held(HEALTH):
            return "You are down already."
        stopped_by = self.perimeter != "toughness" and self.user.forbidden_by("actions")
        return f"{stopped_by}: you can't act." if stopped_by else ""

    def odds(self, answers: Answers) -> Odds | None:
        roll = self._attack_roll(answers)
        if (odds := odds_of([roll], self.user)) is None:
            return None
        held = Odds(1 - odds.chance, chance_of="to hold")
        if self.user.forbidden_by("damage_taken") or (self.minds_weapons and roll.by_weapon):
            return held
        return replace(held, mean=odds.mean_damage, distribution=odds.distribution, mean_of="damage taken")

    def perform(self, scene: Scene, answers: Answers) -> None:
        hit, damage, _ = self._attack_roll(answers).strike(scene, scene.target, scene.actor, self.user.rules)
        if hit:
            offer_counter(scene, scene.actor, self.user.rules)
        scene.conclude(f"Took {number(damage)}" if hit else "Held", not hit, damage)

    def _attack_roll(self, answers: Answers) -> AttackRoll:
        pools = Clash(
            power=max(answers["power"], 0),
            toughness=self.user.dice(self.perimeter),
            critical=answers["critical"],
            attack_bonus=answers["attack_bonus"],
            defense_bonus=self.bonus.value,
            attack_rerolls=Rerolls(top=self.user.is_lucky),
            defense_rerolls=Rerolls.of(self.user),
        )
        weapon, miss, evasion = answers.get("weapon"), int(answers.get("miss", 0)), self.user.stat_or_0("evasion")
        return AttackRoll(pools, MissChance(miss, evasion), by_weapon=weapon != "none", enchanted=weapon == "enchanted")


# Book: Magics.
class CounterSpell(Check):
    group, any_time, passed, failed = DEFENCES, True, "Countered", "Not countered"

    def __init__(self, user: Fighter) -> None:
        label = "Their Mind total" if user.rules.house.counter_beats == "total" else "The spell's number"
        self.asks = [Prompt("to_beat", label, 7, least=0, shared=True)]
        super().__init__(user, "mind")
        self.key, self.name, self.description = "counter", "Counter a spell", "Roll above it, and the spell is lost."

    def bonus(self, answers: Answers) -> Stat:
        bonus = self.user.bonus("magic_bonus", "mind")
        return bonus.become("To counter", bonus.value + self.user.counter_bonus)

    def needed(self, answers: Answers) -> int:
        return int(answers["to_beat"]) + 1

    def obstacle(self, answers: Answers) -> str:
        return super().obstacle(answers) if self.user.held(HEALTH) else "You are down already."


# Book: Eidran Elf Bonuses.
class Evade(Action):
    key, name, group, verb, rolls = "evade", "Elfin Evasion", DEFENCES, "Evade", False
    description = "Dodge a non-magical attack outright, and give up your next act."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {EVASION: 1}

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.conclude("Evaded", success=True)
        scene.say("You give up your next act.")


def defence_actions(user: Fighter) -> Iterator[Action]:
    yield Defend(user, "toughness", "Defend")
    if user.knows("parry"):
        yield Defend(user, "power", "Parry")
    yield CounterSpell(user)
    if user.held(EVASION):
        yield Evade()
    elif EVASION in user.pools:
        yield Charge(user, EVASION, "Elfin Evasion", user.catalog.traits["elfin-evasion"].description, DEFENCES)
