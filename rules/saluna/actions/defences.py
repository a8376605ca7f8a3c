"""Meeting an attack or a spell. With a target, that is the attacker."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.actions.attacks import MOST_TYPED_DICE
from rules.saluna.actions.charging import Charge
from rules.saluna.actions.checks import Check
from rules.saluna.combat.attack import AttackQuestion
from rules.saluna.combat.blows import Blow, odds_of, offer_counter, whether
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.gear import FACES
from rules.saluna.sheet.pools import EVASION, HEALTH
from rules.sheet import Stat
from rules.wording import number

DEFENCE = "Defence"
ATTACKER = (
    Prompt("power", "Their Power", 3, least=0, most=MOST_TYPED_DICE, shared=True, target_stat="power"),
    Prompt("critical", "Their Critical", 1, least=1, most=FACES, shared=True, target_stat="critical"),
    Prompt("attack_bonus", "Their bonus", 0, least=-100, most=100, target_stat="attack_bonus"),
)
WEAPONS = (Choice("ordinary", "Ordinary"), Choice("enchanted", "Enchanted"), Choice("none", "None"))


class Defend(Action):
    """It takes no act, so a status that stops acts doesn't stop it."""

    group, any_time = DEFENCE, True

    def __init__(self, user: Fighter, perimeter: str, name: str) -> None:
        self.user, self.perimeter, self.key, self.name = user, perimeter, name.lower(), name
        self.description = "Your dice come first, then their attack. Whatever gets through comes off your Health."
        self.bonus = user.bonus("defense_bonus", perimeter)
        self.figures = user.figures(perimeter, self.bonus)
        self.minds_weapons = user.has_trait("normal-weapon-immunity") or user.has_trait("fragility")
        self.asks = asks = [*ATTACKER]
        if miss_percent := user.rules.house.blind_miss_percent:
            asks.append(whether("miss", "They are Blind", miss_percent))
        if self.minds_weapons:
            asks.append(Prompt("weapon", "Their weapon", "ordinary", WEAPONS))

    def obstacle(self, answers: Answers) -> str:
        return "" if self.user.held(HEALTH) else "You are down already."

    def odds(self, answers: Answers) -> Odds | None:
        blow = self._blow(answers)
        if (odds := odds_of([blow])) is None:
            return None
        held = Odds(1 - odds.chance, chance_of="to hold")
        warded = any(status.blocks == "damage" for status in self.user.statuses)
        if warded or (self.minds_weapons and blow.by_weapon):
            return held
        return replace(held, mean=odds.mean_damage, distribution=odds.distribution, mean_of="damage taken")

    def perform(self, scene: Scene, answers: Answers) -> None:
        hit, damage = self._blow(answers).strike(scene, scene.target, scene.actor, self.user.rules)
        if hit:
            offer_counter(scene, scene.actor, self.user.rules)
        scene.conclude(f"Took {number(damage)}" if hit else "Held", not hit, damage)

    def _blow(self, answers: Answers) -> Blow:
        pools = AttackQuestion.model_construct(
            power=max(answers["power"], 0),
            toughness=self.user.dice(self.perimeter),
            critical=answers["critical"],
            attack_bonus=answers["attack_bonus"],
            defense_bonus=self.bonus.value,
            luck=self.user.has_trait("luck"),
        )
        weapon, miss, evasion = answers.get("weapon"), int(answers.get("miss", 0)), self.user.percent("evasion")
        return Blow(pools, miss, evasion, by_weapon=weapon != "none", enchanted=weapon == "enchanted")


class CounterSpell(Check):
    group, any_time, passed, failed = DEFENCE, True, "Countered", "Not countered"

    def __init__(self, user: Fighter) -> None:
        label = "Their Mind total" if user.rules.house.counter_beats == "total" else "The spell's number"
        self.asks = [Prompt("to_beat", label, 7, least=0, shared=True)]
        super().__init__(user, "mind")
        self.key, self.name, self.description = "counter", "Counter a spell", "Roll above it, and the spell is lost."

    def bonus(self, answers: Answers) -> Stat:
        return self.user.bonus("magic_bonus", "mind")

    def needed(self, answers: Answers) -> int:
        return int(answers["to_beat"]) + 1

    def obstacle(self, answers: Answers) -> str:
        return super().obstacle(answers) if self.user.held(HEALTH) else "You are down already."


class Evade(Action):
    key, name, group, verb, rolls = "evade", "Elfin Evasion", DEFENCE, "Evade", False
    description = "Dodge a non-magical attack outright, and give up your next act."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {EVASION: 1}

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.conclude("Evaded", success=True)
        scene.say("You give up your next act.")


def defences(user: Fighter) -> Iterator[Action]:
    yield Defend(user, "toughness", "Defend")
    if user.knows("parry"):
        yield Defend(user, "power", "Parry")
    yield CounterSpell(user)
    if user.held(EVASION):
        yield Evade()
    elif EVASION in user.sheet.pools:
        yield Charge(user, EVASION, "Elfin Evasion", user.catalog.traits["elfin-evasion"].description, DEFENCE)
