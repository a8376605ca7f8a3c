"""Using a normal, special or super attack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from rules.crystallix.actions.avatars import summon_avatar
from rules.crystallix.actions.prompts import DEFENCE, RATING, RECIPIENT, AttackAction, targets_prompt
from rules.crystallix.actions.supers import preparations
from rules.crystallix.actions.turns import AgiAction
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.modules import Module
from rules.crystallix.combat.attack import SIDES
from rules.crystallix.combat.damage import heal, hurt_by
from rules.crystallix.combat.effects import (
    DeclaredAttack,
    declared_odds,
    hit_effects_of,
    made_by,
    quote,
    recipient,
    roll_of,
    strike,
)
from rules.crystallix.combat.fighter import Fighter, drawing_agi
from rules.crystallix.combat.statuses import after_attacking, give_buff
from rules.crystallix.combat.supers import FIRST_ROUND, SuperUse
from rules.crystallix.sheet.attacks import (
    CROWD,
    CROWD_PENALTY,
    BuiltAttack,
    amplified_key,
    main_and_module_numbers,
    module_numbers,
)
from rules.crystallix.sheet.statuses import modify_attack
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.sheet import Stat
from rules.wording import listed, number

WEAPONS = Prompt("weapon", "Weapons", "with", [Choice("with", "Use them"), Choice("without", "Leave them out")])
HAZARD = Prompt("hazard", "Hazard", "with", [Choice("with", "Lay it"), Choice("without", "Attack directly")])
TEAMUP = Prompt("teamup", "Teamup", "alone", [Choice("alone", "Alone"), Choice("together", "With an ally")])
# Modules whose effect is for the table to settle, so the roll quotes them.
JUDGED = ("steal", "scan", "copy", "hazard")
JUDGED_STATUSES = ("grab", "delete", "disarm", "confuse", "slowdown")


class UseAttack(AgiAction, AttackAction):
    group = "Attacks"

    def __init__(self, user: Fighter, attack: BuiltAttack) -> None:
        self.user, self.attack, self.stats = user, attack, user.sheet.attacks[attack.id].stats
        self.key, self.name = f"attack.{attack.id}", attack.title
        requirement = attack.requirement(user.catalog)
        self.super_use = SuperUse(user, attack, requirement) if requirement else None
        self.stock = requirement.name if requirement else ""
        descriptions = (attack.design.description, requirement.description if requirement else "")
        self.description = " ".join(filter(None, descriptions))
        if attack.is_self_buff:
            self.verb, self.rolls = "Use", bool(requirement and (requirement.failure_percent or requirement.delay_die))
            self.figures = [stat for key, stat in self.stats.items() if ":" in key]
        else:
            self.figures = [self.stats["damage"], self.stats["accuracy"]]

    @cached_property
    def asks(self) -> Sequence[Prompt]:  # type: ignore[override]
        attack = self.attack
        asks = [RECIPIENT] if attack.heals else []
        if attack.is_self_buff:
            return asks
        labels = {"damage": "Damage ", "accuracy": "Accuracy "} if attack.is_normal else {"damage": ""}
        steps = [
            Choice(f"{key}-{by}", f"{label}× {by}, for {self.stats[amplified_key('agi', by)]} AGI")
            for key, label in labels.items()
            for by in attack.multiples
        ]
        asks += [DEFENCE, RATING, Prompt("amplify", "Amplify", "no", [Choice("no", "No"), *steps])]
        asks += targets_prompt(attack.targets)
        asks += [prompt for prompt in (WEAPONS, HAZARD) if attack.copies(prompt.key)]
        return [*asks, TEAMUP] if "teamed_damage" in attack.modifiers else asks

    def agi(self, answers: Answers) -> int:
        (attack, stats), (_, by) = self._variant(answers), _amplifying(answers)
        return stats["agi" if by == 1 else amplified_key("agi", by)].value + drawing_agi(attack)

    def costs(self, answers: Answers) -> Mapping[str, int]:
        if self.super_use is None:
            return super().costs(answers)
        return {} if self.super_use.has_arrived else {**super().costs(answers), **self.super_use.costs()}

    def obstacle(self, answers: Answers) -> str:
        if self.attack.design.type == "super" and self.user.character.play.round < FIRST_ROUND:
            return f"A super can't be used before round {FIRST_ROUND}."
        for weapon in self._variant(answers)[0].weapons:
            if not self.user.character.gear[weapon.id].quantity:
                return f"You have no {weapon.name} left."
        if self.super_use and self.super_use.has_arrived:
            return ""
        return (self.super_use.obstacle() if self.super_use else "") or super().obstacle(answers)

    def declare(self, answers: Answers) -> DeclaredAttack | None:
        return None if self.attack.is_self_buff else self._declared(answers)

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        reliability = self.super_use.reliability if self.super_use else Fraction(1)
        if self.attack.is_self_buff:
            return Odds(reliability, chance_of="to work") if reliability < 1 else None
        declared, die = self._declared(answers), self._repeat_die
        odds = [declared_odds(replace(declared, repeats=times), answers, defender) for times in range(die) or (1,)]
        return _if_it_works(Odds.mixed(odds) if die else odds[0], reliability)

    def perform(self, scene: Scene, answers: Answers) -> None:
        if self.super_use and not self.super_use.goes_off(scene, self.costs(answers)):
            return
        self.use_saved_agi(scene, answers)
        attack, stats = self._variant(answers)
        if drawn := self.user.draw_weapons(scene.actor, attack):
            scene.say(f"You draw {listed(drawn)}.")
        dealt = 0 if attack.is_self_buff else self._attack(scene, answers)
        for module, _ in attack.modules:
            self._apply_module(scene, module, module_numbers(module, stats), answers)
        self._mention_the_rest(scene, attack)
        if not scene.report.result:
            scene.conclude("Done")
        if self.super_use:
            self.super_use.pay_afterwards(scene, dealt)

    @property
    def _repeat_die(self) -> int:
        return max(self.user.modifiers.value("repeat_die"), 0)

    # Book: Normal Modules.
    # Book: Technological Modules.
    def _variant(self, answers: Answers) -> tuple[BuiltAttack, Mapping[str, Stat]]:
        """Give the attack and its numbers, less any Weapon or Hazard module that this use leaves out."""
        left_out = {prompt.key: 0 for prompt in (WEAPONS, HAZARD) if answers.get(prompt.key) == "without"}
        if not left_out:
            return self.attack, self.stats
        user, design = self.user, self.attack.design
        weapons = [] if WEAPONS.key in left_out else design.weapons
        design = design.model_copy(update={"modules": design.modules | left_out, "weapons": weapons})
        attack = BuiltAttack.of(self.attack.id, design, user.weapons, user.catalog)
        stats = main_and_module_numbers(attack, user.sheet.stats, user.terms)
        modify_attack(attack, stats, user.modifiers, user.sheet["agi"])
        return attack, stats

    # Book: Normal Attacks.
    def _declared(self, answers: Answers) -> DeclaredAttack:
        (attack, stats), (amplified, by) = self._variant(answers), _amplifying(answers)
        targets, damage, accuracy = answers.get("targets", 1), stats["damage"].value, stats["accuracy"].value
        if answers.get("teamup") == "together":
            damage += attack.modifiers_at_the_roll(stats).value("teamed_damage")
        damage, accuracy = (damage, accuracy * by) if amplified == "accuracy" else (damage * by, accuracy)
        if attack.is_normal and targets >= CROWD:
            accuracy -= CROWD_PENALTY
        roll = made_by(self.user, roll_of(attack, stats, accuracy, damage // targets))
        bar = self.super_use.requirement.bar if self.super_use else None
        return DeclaredAttack(roll, targets, hit_effects_of(attack, stats, targets), bar=bar)

    def _attack(self, scene: Scene, answers: Answers) -> int:
        """Make the attack's rolls, and return the damage dealt."""
        declared, modifiers = self._declared(answers), self.user.modifiers
        if self._repeat_die:
            declared = replace(declared, repeats=scene.dice.total(1, self._repeat_die, "Times, less 1") - 1)
        results = strike(scene, self.user, declared, answers)
        hurt_by(scene, scene.actor, modifiers.parts("damage_per_hit"), sum(each.hits for each in results))
        for part in modifiers.parts("stray_attack_percent"):
            if scene.dice.total(1, SIDES, part.label) <= part.value:
                scene.say("You also lash out at someone nearby, with one of your 1-AGI attacks.")
        after_attacking(scene, self.user)
        return sum(each.damage for each in results)

    def _mention_the_rest(self, scene: Scene, attack: BuiltAttack) -> None:
        for weapon in attack.weapons:
            belonging = self.user.gear[weapon.id]
            quote(
                scene,
                belonging.entry.description or (belonging.item.description if belonging.item else ""),
                weapon.name,
            )
        if attack.is_normal and not attack.is_close and not attack.weapons:
            scene.say("Unarmed at long range, it carries you to your target.")

    # Ruling: buffs-on-attacks.
    def _apply_module(self, scene: Scene, module: Module, numbers: Mapping[str, Stat], answers: Answers) -> None:
        status = self.user.catalog.statuses.get(module.key)
        if module.key in JUDGED or module.inflicts in JUDGED_STATUSES:
            scene.say(f"{module.name}: {module.description}")
        elif "healing" in numbers:
            self._heal(scene, module, numbers["healing"].value, answers)
        elif status and status.of_an_attack:
            summon_avatar(scene, status, self.attack, values(numbers))
        elif status:
            give_buff(scene, scene.actor, status, numbers)

    def _heal(self, scene: Scene, module: Module, amount: int, answers: Answers) -> None:
        if self.attack.is_self_buff:
            heal(scene, recipient(scene, module, answers), amount)
            return
        # The scene's target is the enemy, so an ally gets only the figure.
        scene.say(f"It heals {'you' if answers['recipient'] == 'self' else 'an ally'} by {number(amount)}.")
        if answers["recipient"] == "self":
            scene.actor.change("hp", amount)


def attack_actions(user: Fighter) -> Iterator[Action]:
    for attack in user.attacks:
        yield UseAttack(user, attack)
        yield from preparations(user, attack)


def _amplifying(answers: Answers) -> tuple[str, int]:
    """Read which number is amplified, and by how much."""
    key, _, by = answers.get("amplify", "no").partition("-")
    return key, int(by or 1)


def _if_it_works(odds: Odds, reliability: Fraction) -> Odds:
    """Allow for the chance that the attack doesn't go off at all."""
    if reliability == 1:
        return odds
    spread = {damage: chance * reliability for damage, chance in (odds.distribution or {}).items()}
    spread = {0: Fraction()} | spread
    spread[0] += 1 - reliability
    chance, mean = (odds.chance or 0) * reliability, odds.mean and odds.mean * reliability
    return replace(odds, chance=chance, mean=mean, distribution=odds.distribution and spread)
