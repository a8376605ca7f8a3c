"""Using a normal, special or super attack."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.crystallix.actions.prompts import (
    DEFENCE,
    EACH_ROW,
    RATING,
    RECIPIENT,
    AttackAction,
    square_prompt,
    targets_prompt,
)
from rules.crystallix.actions.supers import preparations
from rules.crystallix.actions.turns import AgiAction
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.modules import Module
from rules.crystallix.character import Attack
from rules.crystallix.combat.avatars import summon_avatar
from rules.crystallix.combat.chronomentia import help_oneself
from rules.crystallix.combat.copying import as_copied, be_seen, copy_a_move
from rules.crystallix.combat.damage import DETERMINATION, heal, restore, who
from rules.crystallix.combat.declared import DeclaredAttack, declare_attack, declared_odds
from rules.crystallix.combat.effects import make_attack, quote, recipient
from rules.crystallix.combat.fighter import Fighter, drawing_agi
from rules.crystallix.combat.gear import ANYTHING, permanent_gear
from rules.crystallix.combat.hazards import lay
from rules.crystallix.combat.hits import IS_FRIEND
from rules.crystallix.combat.judgements import written_effect
from rules.crystallix.combat.movement import CLOSE, close_in
from rules.crystallix.combat.notes import note
from rules.crystallix.combat.statuses import after_attacking, give_buff
from rules.crystallix.combat.supers import FIRST_ROUND, SuperUse
from rules.crystallix.sheet.attacks import (
    CROWD,
    CROWD_PENALTY,
    BuiltAttack,
    amplified_key,
    main_and_module_numbers,
    module_numbers,
    multiples_in,
)
from rules.crystallix.sheet.gear import GEAR_KINDS
from rules.crystallix.sheet.statuses import modify_attack
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.wording import listed, number

WEAPONS = Prompt("weapon", "Weapons", "with", [Choice("with", "Use them"), Choice("without", "Leave them out")])
HAZARD = Prompt("hazard", "Hazard", "with", [Choice("with", "Lay it"), Choice("without", "Attack directly")])
HAZARD_ROW = Prompt("row", "Lay it in", "here", [Choice("here", "Your row"), *EACH_ROW], on_board=False)
HAZARD_SQUARE = square_prompt("Lay it in, if not your own square")
TEAMUP = Prompt("teamup", "Teamup", "alone", [Choice("alone", "Alone"), Choice("together", "With an ally")])
STEAL = Prompt(
    "steal", "Steal", ANYTHING, [Choice(ANYTHING, "Anything"), *(Choice(*each) for each in GEAR_KINDS.items())]
)
POWER = Prompt(
    "power",
    "Is there a power source nearby?",
    "full",
    [Choice("full", "Plenty"), Choice("half", "Enough for half strength"), Choice("none", "None")],
)
MOST_OFFERED = 50

Variant = tuple[BuiltAttack, Mapping[str, Stat]]


class UseAttack(AgiAction, AttackAction):
    group = "Attacks"

    def __init__(self, user: Fighter, attack: BuiltAttack, stats: Mapping[str, Stat] | None = None) -> None:
        self.user, self.attack, self.stats = user, attack, stats or user.sheet.attacks[attack.id].stats
        self.key, self.name = f"attack.{attack.id}", attack.title
        requirement = attack.requirement(user.catalog)
        self.super_use = SuperUse(user, attack, requirement) if requirement else None
        self.description = attack.design.description
        if requirement:
            self.stock, self.description = requirement.name, f"{self.description} {requirement.description}".lstrip()
        if attack.is_self_buff:
            self.verb, self.rolls = "Use", bool(requirement and (requirement.failure_percent or requirement.delay_die))
            self.figures = [stat for key, stat in self.stats.items() if ":" in key]
        else:
            self.figures = [self.stats["damage"], self.stats["accuracy"]]

    @property
    def hits_everyone(self) -> bool:
        return bool(self.super_use and self.super_use.requirement.hits_everyone and not self.attack.is_self_buff)

    def prompts(self) -> Sequence[Prompt]:
        attack = self.attack
        asks = [RECIPIENT] if attack.heals else []
        if attack.is_self_buff:
            return asks + (targets_prompt(attack.targets) if attack.heals else []) + self._requirement_prompts()
        labels = {"damage": "Damage ", "accuracy": "Accuracy "} if attack.is_normal else {"damage": ""}
        steps = [
            Choice(f"{key}-{by}", f"{label}× {by}, for {self.stats[amplified_key('agi', by)]} AGI")
            for key, label in labels.items()
            for by in multiples_in(self.stats)
        ]
        asks += [DEFENCE, RATING, Prompt("amplify", "Amplify", "no", [Choice("no", "No"), *steps])]
        asks += targets_prompt(attack.targets)
        asks += [prompt for prompt in (WEAPONS, HAZARD, STEAL) if attack.copies(prompt.key)]
        asks += [HAZARD_ROW, HAZARD_SQUARE] if HAZARD in asks else []
        asks += [TEAMUP] if "teamed_damage" in attack.modifiers else []
        return asks + self._requirement_prompts()

    def agi(self, answers: Answers) -> int:
        (attack, stats), (_, by) = self._variant(answers), _amplifying(answers)
        return stats["agi" if by == 1 else amplified_key("agi", by)].value + drawing_agi(attack)

    def costs(self, answers: Answers) -> Mapping[str, int]:
        costs = self.user.action_costs(self.agi(answers)) | self.user.energy_costs(self.attack)
        if self.super_use is None:
            return costs
        return {} if self.super_use.has_arrived else costs | self.super_use.costs()

    def obstacle(self, answers: Answers) -> str:
        if self.attack.design.type == "super" and self.user.character.play.round < FIRST_ROUND:
            return f"A super can't be used before round {FIRST_ROUND}."
        if reason := self.user.attack_obstacle(self._variant(answers)[0]):
            return reason
        if self.super_use and self.super_use.has_arrived:
            return ""
        return (self.super_use.obstacle() if self.super_use else "") or super().obstacle(answers)

    def lays_hazard(self, answers: Answers) -> bool:
        return answers.get(HAZARD.key) == "with"

    # Book: Normal Attacks.
    def attack_with(self, answers: Answers) -> DeclaredAttack | None:
        if self.attack.is_self_buff:
            return None
        (attack, stats), (amplified, by) = self._variant(answers), _amplifying(answers)
        targets, damage, accuracy = answers.get("targets", 1), stats["damage"].value, stats["accuracy"].value
        if answers.get("teamup") == "together":
            damage += attack.modifiers_at_the_roll(stats).value("teamed_damage")
        damage, accuracy = (damage, accuracy * by) if amplified == "accuracy" else (damage * by, accuracy)
        if attack.is_normal and targets >= CROWD:
            accuracy -= CROWD_PENALTY
        if answers.get(POWER.key) == "half":
            damage //= 2
        shares = 1 if self.hits_everyone else targets
        return replace(
            declare_attack(self.user, attack, stats, accuracy, damage // shares, shares),
            targets=targets,
            bar=self.super_use.requirement.bar if self.super_use else None,
            heals_friends=0 if self.hits_everyone else self.healing // targets,
        )

    @property
    def healing(self) -> int:
        return sum(stat.value for key, stat in self.stats.items() if key.endswith(":healing"))

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        reliability = self.super_use.reliability if self.super_use else Fraction(1)
        declared = self.declare(answers)
        if declared is None:
            return Odds(reliability, chance_of="to work") if reliability < 1 else None
        if declared.heals_friends and answers.get(IS_FRIEND):
            return Odds(mean=declared.heals_friends * reliability, mean_of="healing")
        return _if_it_works(declared_odds(declared, answers, defender), reliability)

    def perform(self, scene: Scene, answers: Answers) -> None:
        user = self.user
        if self.super_use and not self.super_use.goes_off(scene, self.costs(answers), answers):
            return
        self.use_saved_agi(scene, answers)
        attack, stats = self._variant(answers)
        if drawn := user.draw_weapons(scene.actor, attack):
            scene.say(f"You draw {listed(drawn)}.")
        declared = self.declare(answers)
        dealt = self._attack(scene, attack, declared, answers) if declared else 0
        for module, _ in attack.modules:
            self._apply_module(scene, module, stats, answers)
        for weapon in attack.weapons:
            quote(scene, written_effect(user, weapon.id), weapon.name)
        if not scene.report.result:
            scene.conclude("Done")
        if attack.is_self_buff and not (scene.target and scene.target is not scene.actor):
            help_oneself(scene, user)
        be_seen(scene, user, lambda: as_copied(user, attack, stats))
        if self.super_use:
            self.super_use.pay_afterwards(scene, dealt, answers)

    def _requirement_prompts(self) -> list[Prompt]:
        needs = self.super_use.requirement.needs if self.super_use else None
        if needs == "sacrifice" and (gear := permanent_gear(self.user)[:MOST_OFFERED]):
            return [Prompt("sacrifice", "Sacrifice", gear[0].id, [Choice(each.id, each.name) for each in gear])]
        return [POWER] if needs == "power" else []

    # Book: Normal Modules.
    # Book: Technological Modules.
    def _variant(self, answers: Answers) -> Variant:
        """Give the attack and its numbers, less any Weapon or Hazard module that this use leaves out."""
        if answers.get(WEAPONS.key) != "without" and answers.get(HAZARD.key) != "without":
            return self.attack, self.stats
        left_out = {prompt.key: 0 for prompt in (WEAPONS, HAZARD) if answers.get(prompt.key) == "without"}

        def variant() -> Variant:
            design = self.attack.design
            weapons = [] if WEAPONS.key in left_out else design.weapons
            design = design.model_copy(update={"modules": design.modules | left_out, "weapons": weapons})
            return built_for(self.user, self.attack.id, design)

        return self.kept(("variant", *left_out), variant)

    def _attack(self, scene: Scene, attack: BuiltAttack, declared: DeclaredAttack, answers: Answers) -> int:
        """Make the attack's rolls, and return the damage dealt. A hazard counts as dealing all of its damage."""
        if self.lays_hazard(answers) and scene.battlefield:
            lay(scene, attack, declared, answers[HAZARD_ROW.key], answers[HAZARD_SQUARE.key])
            after_attacking(scene, self.user, deals_damage=True, was_rolled=False)
            return declared.roll.damage
        if attack.carries_its_user:
            close_in(scene, scene.target)
        return sum(each.damage for each in make_attack(scene, self.user, declared, answers))

    # Ruling: buffs-on-attacks.
    def _apply_module(self, scene: Scene, module: Module, stats: Mapping[str, Stat], answers: Answers) -> None:
        user, status = self.user, self.user.catalog.statuses.get(module.key)
        if module.does == "copy":
            copy_a_move(scene, user)
        elif "healing" in module.numbers:
            self._heal(scene, module, answers)
        elif status and status.of_an_attack:
            summon_avatar(scene, user, self.attack, values(module_numbers(module, stats)))
        elif status and (status.key != DETERMINATION or self._can_be_determined(scene)):
            give_buff(scene, scene.actor, status, module_numbers(module, stats))

    # Book: Normal Modules.
    def _can_be_determined(self, scene: Scene) -> bool:
        now = self.user.character.play.round
        if self.user.notes.determined_in == now - 1:
            scene.say("Determination doesn't work two rounds running.")
            return False
        note(scene.actor, determined_in=now)
        return True

    # Ruling: heal.
    def _heal(self, scene: Scene, module: Module, answers: Answers) -> None:
        amount = self.healing // (2 if answers.get(POWER.key) == "half" else 1)
        if self.attack.is_self_buff:
            share = amount // max(answers.get("targets", 1), len(scene.aimed))
            scene.at_each_target(answers, lambda own, _: heal(own, recipient(own, module, answers), share))
        elif self.hits_everyone or not any(own.get(IS_FRIEND) for _, own in scene.aimed):
            patient = scene.actor if answers[RECIPIENT.key] == "self" else self._most_hurt_ally(scene)
            said = f"It heals {who(scene, patient) if patient else 'an ally'}"
            scene.say(f"{said} by {number(amount)}.", numbers_of=[scene.actor], otherwise=f"{said}.")
            # A parry may have felled its user first.
            if patient and (patient is not scene.actor or patient.pools["hp"]):
                restore(scene, patient, amount)

    def _most_hurt_ally(self, scene: Scene) -> Actor[Any] | None:
        """In an encounter with no ally in reach, it is the user's own after all."""
        if (field := scene.battlefield) is None:
            return None
        reach = CLOSE if self.attack.is_close else field.length
        allies = map(field.actor, field.allies(scene.actor.id, reach, fallen=True))
        return max(allies, key=lambda ally: ally.sheet["hp"] - ally.pools["hp"], default=scene.actor)


def built_for(user: Fighter, attack_id: str, design: Attack) -> Variant:
    """Work out an attack that isn't on the sheet as it stands."""
    attack = BuiltAttack.of(attack_id, design, user.weapons, user.catalog)
    stats = main_and_module_numbers(attack, user.sheet.stats, user.terms)
    modify_attack(attack, stats, user.modifiers)
    return attack, stats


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
