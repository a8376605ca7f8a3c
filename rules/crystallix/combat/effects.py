"""The attacker's side, which attacks, spells and thrown items share."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rules.crystallix.catalog.effects import Effect
from rules.crystallix.catalog.modifiers import STATUS_NUMBERS
from rules.crystallix.catalog.types import SuperBar
from rules.crystallix.combat.attack import Blow, Guard, Landing, blow_odds, roll_blow
from rules.crystallix.combat.defence import DEFENSES, chosen_guards, in_words, resolve_attack, roll_needed
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import give_status, suffer
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.wording import number

MOST_TARGETS = 25
"""In one action, which keeps its dice within the limit."""
MUSHROOM_ROLL = 50
DEFENSE = Prompt(
    "defense",
    "Their defense",
    "dodge",
    [*(Choice(each, each.title()) for each in DEFENSES), Choice("none", "None")],
    shared=True,
)
RATING = Prompt("rating", "Their Dodge or parry", 20, least=0, shared=True, target_stat="dodge")
THEIR_MAGIC = Prompt("magic", "Their Magic", 50, least=0, shared=True, target_stat="magic")


class Rider(NamedTuple):
    """Something that a good enough hit brings with it."""

    name: str
    effect: Effect
    numbers: Mapping[str, int]
    levels: int = 1
    unremovable: bool = False

    def lands_with(self, landing: Landing) -> bool:
        good_enough = {"top-half": landing.in_top_half, "roll-50": landing.roll >= MUSHROOM_ROLL}
        return landing.hits > 0 and good_enough.get(self.effect.lands or "hit", True)


@dataclass(frozen=True, slots=True)
class Volley:
    """The same blow at each of `targets`. Those that the scene lacks have the typed defense."""

    blow: Blow
    targets: int = 1
    riders: Sequence[Rider] = ()
    repeats: int = 1
    bar: SuperBar | None = None
    """Set for the super that emptied the bar, as it fills it faster."""


class Offensive(Action):
    """An action that can make an attack roll."""

    user: Fighter

    @abstractmethod
    def volley(self, answers: Answers) -> Volley | None:
        """None if, with these answers, it makes none."""

    def odds(self, answers: Answers) -> Odds | None:
        return self.odds_against(answers, None)

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        volley = self.volley(answers)
        return volley_odds(volley, answers, defender) if volley else None


def targets_ask(most: int) -> list[Prompt]:
    return [Prompt("targets", "Targets", 1, least=1, most=min(most, MOST_TARGETS))] if most > 1 else []


def aimed(user: Fighter, blow: Blow) -> Blow:
    """With what the attacker's statuses do to any blow."""
    unstoppable = any(each.status.unstoppable for each in user.conditions)
    return replace(
        blow,
        damage=max(blow.damage, 0),
        denies=frozenset(DEFENSES) if unstoppable else blow.denies,
        roll_bonus=user.conditions.total("roll_bonus"),
        fired_from=user.vehicle,
    )


def volley_of(user: Fighter, name: str, effect: Effect, numbers: Mapping[str, int], targets: int = 1) -> Volley:
    """For a spell or an item."""
    blow = Blow(
        numbers.get("accuracy", 0),
        numbers.get("damage", 0),
        frozenset(effect.denies),
        opposed=effect.opposed,
        carries_status=effect.inflicts is not None,
    )
    return Volley(aimed(user, blow), targets, [Rider(name, effect, numbers)] if effect.inflicts else [])


def typed_guard(blow: Blow, answers: Answers) -> Guard:
    """Of an enemy who isn't at this table. One who blocks is taken to have points enough."""
    if blow.opposed and not blow.denies.issuperset(DEFENSES):
        return Guard("resist", answers["magic"])
    kind = answers.get("defense", "none")
    if kind == "none" or kind in blow.denies:
        return Guard("none")
    return Guard(kind, answers["rating"], blow.blocks_needed if kind == "block" else 0)


def volley_odds(volley: Volley, answers: Answers, defender: Fighter | None) -> Odds:
    """Against this defender, or without one, against each typed target."""
    blow = _blow_at(volley, defender)
    if defender:
        guards = chosen_guards(defender, blow, answers.get("defense", "dodge"), volley.repeats)
    else:
        guards = [typed_guard(blow, answers)] * volley.repeats
    odds = Odds.of_attack(blow_odds(blow, guards))
    if (kind := answers.get("defense")) in volley.blow.denies:
        # Otherwise the certain hit looks like a mistake.
        odds = replace(odds, chance_of=f"to hit, as they can't {kind}")
    if not volley.blow.damage:
        return Odds(odds.chance, chance_of=odds.chance_of)
    return replace(odds, mean_of="damage to each") if volley.targets > 1 and not defender else odds


def strike(scene: Scene, user: Fighter, volley: Volley, answers: Answers) -> list[Landing]:
    """Rolls every blow, applies what it can, and concludes the scene."""
    landings: list[Landing] = []
    each = replace(volley, targets=1) if len(scene.aimed) > 1 else volley
    scene.at_each_target(answers, lambda own, its_answers: landings.extend(_strike(own, user, each, its_answers)))
    _fill_super_bar(scene.actor, user, volley, landings)
    return landings


def after_attacking(scene: Scene, user: Fighter) -> None:
    """For an attack or a spell. A thrown item gains nothing from these statuses, so it doesn't pay for them."""
    statuses = user.catalog.statuses
    for part in user.conditions.parts("self_damage"):
        suffer(scene, scene.actor, part.label, part.value)
    scene.actor.end_statuses(
        lambda active: active.status in statuses and statuses[active.status].ends_on == "attacking"
    )


def mention_element(scene: Scene, effect: Effect) -> None:
    if effect.element:
        element = "of your choice" if effect.element == "chosen" else effect.element
        scene.say(f"Its element is {element}. The GM applies any weakness or resistance.")


def _blow_at(volley: Volley, defender: Fighter | None) -> Blow:
    return volley.blow.scaled(at_vehicle=bool(defender and defender.vehicle))


def _strike(scene: Scene, user: Fighter, volley: Volley, answers: Answers) -> list[Landing]:
    target = scene.target
    defender = Fighter(target.character, target.sheet, user.rules) if target else None
    landings: list[Landing] = []
    results = []
    for place in range(volley.targets):
        victim = None if place else target
        blow = _blow_at(volley, None if place else defender)
        for _ in range(volley.repeats):
            if victim and defender:
                guard, landing = resolve_attack(scene, blow, defender, answers.get("defense", "dodge"))
            else:
                guard = typed_guard(blow, answers)
                landing = roll_blow(blow, guard, scene.dice)
            if not landings and landing.roll:
                scene.say(roll_needed(blow, guard), numbers_of=(scene.actor, victim))
            landings.append(landing)
            results.append(in_words(guard, landing))
            if volley.targets > 1 or volley.repeats > 1:
                scene.say(f"{f'Target {place + 1}: ' if volley.targets > 1 else ''}{results[-1]}.")
            for rider in volley.riders:
                if rider.lands_with(landing):
                    _inflict(scene, user, victim, rider)
    hits, damage = sum(each.hits > 0 for each in landings), sum(each.damage for each in landings)
    summary = f"{hits} of {len(landings)} hit, for {number(damage)} in all" if landings else "It never happens"
    scene.conclude(results[0] if len(results) == 1 else summary, hits > 0, damage)
    return landings


def _inflict(scene: Scene, user: Fighter, victim: Actor[Any] | None, rider: Rider) -> None:
    effect, numbers = rider.effect, rider.numbers
    status = user.catalog.statuses.get(effect.inflicts or "")
    rounds = numbers.get("rounds", effect.rounds)
    if status and rounds is not None and rounds <= 0:
        return
    figures = [
        f"{STATUS_NUMBERS[key]} {number(numbers[key])}" for key in (status.numbers if status else ()) if key in numbers
    ]
    scene.say(f"{status.name if status else rider.name} takes effect{': ' if figures else ''}{', '.join(figures)}.")
    if victim and status:
        give_status(victim, status, numbers, rounds=rounds, levels=rider.levels, unremovable=rider.unremovable)
    if victim and "block_points_lost" in numbers:
        victim.change("block_points", -numbers["block_points_lost"])


def _fill_super_bar(actor: Actor[Any], user: Fighter, volley: Volley, landings: Sequence[Landing]) -> None:
    if "super_bar" not in actor.pools or not volley.blow.damage:
        return
    bar = next(needs.bar for move in user.moves if (needs := move.requirement(user.catalog)) and needs.bar)
    hit, chip = (volley.bar.super_hit, volley.bar.super_chip) if volley.bar else (bar.hit, bar.chip)
    actor.change("super_bar", sum(0 if each.warded_off else hit if each.hits else chip for each in landings))
