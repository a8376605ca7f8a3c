"""Using a normal, special or super attack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from rules.crystallix.actions.turns import Exertion
from rules.crystallix.amplifying import amplified_key
from rules.crystallix.catalog.types import Module
from rules.crystallix.combat.calculators import SIDES
from rules.crystallix.combat.effects import (
    DEFENSE,
    RATING,
    Offensive,
    Volley,
    after_attacking,
    aimed,
    strike,
    targets_ask,
    volley_odds,
)
from rules.crystallix.combat.fighter import Fighter, drawing_agi
from rules.crystallix.combat.statuses import RECIPIENT, give_buff, give_status, heal, quote, recipient, suffer, values
from rules.crystallix.combat.supers import FIRST_ROUND, SuperUse, preparations
from rules.crystallix.module_effects import blow_of, module_numbers, riders_of
from rules.crystallix.move import Move
from rules.crystallix.sheet.attacks import CROWD, CROWD_PENALTY, all_numbers, module_key, multiples
from rules.crystallix.sheet.statuses import shift_attack
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.sheet import Stat
from rules.wording import counted, listed, number

WEAPONS = Prompt("weapon", "Weapons", "with", [Choice("with", "Use them"), Choice("without", "Leave them out")])
HAZARD = Prompt("hazard", "Hazard", "with", [Choice("with", "Lay it"), Choice("without", "Attack directly")])
TEAMUP = Prompt("teamup", "Teamup", "alone", [Choice("alone", "Alone"), Choice("together", "With an ally")])
# Modules whose effect is for the table to settle, so the roll quotes them.
JUDGED = ("steal", "scan", "copy", "hazard")
JUDGED_STATUSES = ("grab", "delete", "disarm", "confuse", "slowdown")


class UseAttack(Exertion, Offensive):
    group = "Attacks"

    def __init__(self, user: Fighter, move: Move) -> None:
        self.user, self.move, self.stats = user, move, user.sheet.attacks[move.id].stats
        self.key, self.name = f"attack.{move.id}", move.attack.title
        needs = move.requirement(user.catalog)
        self.super_use = SuperUse(user, move, needs) if needs else None
        self.stock = needs.name if needs else ""
        self.description = " ".join(filter(None, (move.attack.description, needs.description if needs else "")))
        if move.is_self_buff:
            self.verb, self.rolls = "Use", bool(needs and (needs.failure_percent or needs.delay_die))
            self.figures = [stat for key, stat in self.stats.items() if ":" in key]
        else:
            self.figures = [self.stats["damage"], self.stats["accuracy"]]

    @cached_property
    def asks(self) -> Sequence[Prompt]:  # type: ignore[override]
        move = self.move
        asks = [RECIPIENT] if move.copies("heal") else []
        if move.is_self_buff:
            return asks
        labels = {"damage": "Damage ", "accuracy": "Accuracy "} if move.is_normal else {"damage": ""}
        steps = [
            Choice(f"{key}-{by}", f"{label}× {by}, for {self.stats[amplified_key('agi', by)]} AGI")
            for key, label in labels.items()
            for by in multiples(move)
        ]
        asks += [DEFENSE, RATING, Prompt("amplify", "Amplify", "no", [Choice("no", "No"), *steps])]
        return (
            asks
            + targets_ask(move.targets)
            + [prompt for prompt in (WEAPONS, HAZARD, TEAMUP) if move.copies(prompt.key)]
        )

    def agi(self, answers: Answers) -> int:
        (move, stats), (_, by) = self._variant(answers), _amplifying(answers)
        return stats["agi" if by == 1 else amplified_key("agi", by)].value + drawing_agi(move)

    def costs(self, answers: Answers) -> Mapping[str, int]:
        if self.super_use is None:
            return super().costs(answers)
        return {} if self.super_use.has_arrived else {**super().costs(answers), **self.super_use.costs()}

    def obstacle(self, answers: Answers) -> str:
        if self.move.attack.type == "super" and self.user.character.play.round < FIRST_ROUND:
            return f"A super can't be used before round {FIRST_ROUND}."
        for weapon in self._variant(answers)[0].weapons:
            if not self.user.character.gear[weapon.id].quantity:
                return f"You have no {weapon.name} left."
        if self.super_use and self.super_use.has_arrived:
            return ""
        return (self.super_use.obstacle() if self.super_use else "") or super().obstacle(answers)

    def volley(self, answers: Answers) -> Volley | None:
        return None if self.move.is_self_buff else self._volley(answers)

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        reliability = self.super_use.reliability if self.super_use else Fraction(1)
        if self.move.is_self_buff:
            return Odds(reliability, chance_of="to work") if reliability < 1 else None
        volley, die = self._volley(answers), self._repeat_die
        odds = [volley_odds(replace(volley, repeats=times), answers, defender) for times in range(die) or (1,)]
        return _if_it_works(Odds.mixed(odds) if die else odds[0], reliability)

    def perform(self, scene: Scene, answers: Answers) -> None:
        if self.super_use and not self.super_use.goes_off(scene, self.costs(answers)):
            return
        self.use_saved_agi(scene, answers)
        move, stats = self._variant(answers)
        if drawn := self.user.draw_weapons(scene.actor, move):
            scene.say(f"You draw {listed(drawn)}.")
        dealt = 0 if move.is_self_buff else self._attack(scene, answers)
        for module, _ in move.modules:
            self._apply_module(scene, module, module_numbers(module, stats), answers)
        self._mention_the_rest(scene, move)
        if not scene.report.result:
            scene.conclude("Done")
        if self.super_use:
            self.super_use.pay_afterwards(scene, dealt)

    @property
    def _repeat_die(self) -> int:
        return max((each.status.repeat_die for each in self.user.conditions), default=0)

    def _variant(self, answers: Answers) -> tuple[Move, Mapping[str, Stat]]:
        """The attack and its numbers, less any module that this swing leaves out."""
        left_out = {prompt.key: 0 for prompt in (WEAPONS, HAZARD) if answers.get(prompt.key) == "without"}
        if not left_out:
            return self.move, self.stats
        user, attack = self.user, self.move.attack
        weapons = [] if WEAPONS.key in left_out else attack.weapons
        attack = attack.model_copy(update={"modules": attack.modules | left_out, "weapons": weapons})
        move = Move.of(self.move.id, attack, user.weapons, user.catalog)
        stats = all_numbers(move, user.sheet.stats, user.terms)
        shift_attack(move, stats, user.conditions, user.sheet["agi"])
        return move, stats

    def _volley(self, answers: Answers) -> Volley:
        (move, stats), (amplified, by) = self._variant(answers), _amplifying(answers)
        targets, damage, accuracy = answers.get("targets", 1), stats["damage"].value, stats["accuracy"].value
        if answers.get("teamup") == "together":
            damage += stats[module_key("teamup", "teamed_damage")].value
        damage, accuracy = (damage, accuracy * by) if amplified == "accuracy" else (damage * by, accuracy)
        if move.is_normal and targets >= CROWD:
            accuracy -= CROWD_PENALTY
        blow, riders = blow_of(move, stats, accuracy, damage // targets), riders_of(move, stats, targets)
        bar = self.super_use.needs.bar if self.super_use else None
        return Volley(aimed(self.user, blow), targets, riders, bar=bar)

    def _attack(self, scene: Scene, answers: Answers) -> int:
        """Gives the damage dealt."""
        volley, conditions = self._volley(answers), self.user.conditions
        if self._repeat_die:
            volley = replace(volley, repeats=scene.dice.total(1, self._repeat_die, "Times, less 1") - 1)
        landings = strike(scene, self.user, volley, answers)
        for part in conditions.parts("self_damage_per_hit"):
            suffer(scene, scene.actor, part.label, part.value * sum(each.hits for each in landings))
        for part in conditions.parts("stray_attack_percent"):
            if scene.dice.total(1, SIDES, part.label) <= part.value:
                scene.say("You also lash out at someone nearby, with one of your 1-AGI attacks.")
        after_attacking(scene, self.user)
        return sum(each.damage for each in landings)

    def _mention_the_rest(self, scene: Scene, move: Move) -> None:
        for weapon in move.weapons:
            thing = self.user.gear[weapon.id]
            quote(scene, thing.entry.description or (thing.item.description if thing.item else ""), weapon.name)
        if move.is_normal and not move.is_close and not move.weapons:
            scene.say("Unarmed at long range, it carries you to your target.")

    def _apply_module(self, scene: Scene, module: Module, numbers: Mapping[str, Stat], answers: Answers) -> None:
        status = self.user.catalog.statuses.get(module.key)
        if module.key in JUDGED or module.inflicts in JUDGED_STATUSES:
            scene.say(f"{module.name}: {module.description}")
        elif "healing" in numbers:
            self._heal(scene, module, numbers["healing"].value, answers)
        elif status and status.of_an_attack:
            rounds = numbers["rounds"].value
            scene.actor.end_statuses(lambda active: active.status == status.key)
            scene.say(f"Your avatar stays for {counted(rounds, 'round')}.")
            if rounds > 0:
                # It starts next round, as this round's attack has just been made.
                give_status(scene.actor, status, values(numbers), rounds=rounds + 1, attack_id=self.move.id)
                scene.actor.write(("play", "uses", "summon"), 0)
        elif status:
            give_buff(scene, scene.actor, status, numbers)

    def _heal(self, scene: Scene, module: Module, amount: int, answers: Answers) -> None:
        if self.move.is_self_buff:
            heal(scene, recipient(scene, module, answers), amount)
            return
        # The scene's target is the enemy, so an ally gets only the figure.
        scene.say(f"It heals {'you' if answers['recipient'] == 'self' else 'an ally'} by {number(amount)}.")
        if answers["recipient"] == "self":
            scene.actor.change("hp", amount)


def attack_actions(user: Fighter) -> Iterator[Action]:
    for move in user.moves:
        yield UseAttack(user, move)
        yield from preparations(user, move)


def _amplifying(answers: Answers) -> tuple[str, int]:
    """Which number, and by how much."""
    key, _, by = answers.get("amplify", "no").partition("-")
    return key, int(by or 1)


def _if_it_works(odds: Odds, reliability: Fraction) -> Odds:
    """Of an attack that may not go off at all."""
    if reliability == 1:
        return odds
    spread = {damage: chance * reliability for damage, chance in (odds.distribution or {}).items()}
    spread = {0: Fraction()} | spread
    spread[0] += 1 - reliability
    chance, mean = (odds.chance or 0) * reliability, odds.mean and odds.mean * reliability
    return replace(odds, chance=chance, mean=mean, distribution=odds.distribution and spread)
