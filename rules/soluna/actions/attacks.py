"""Attacking with bare hands, a weapon or a shield, and casting from a magical item."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.dice_pools import SIDES, DicePool
from rules.gear import Belonging
from rules.modifiers import Modifiers
from rules.play.actions import Action, Answers, Odds
from rules.play.actors import Actor, Scene
from rules.sheet import Stat
from rules.soluna.actions.checks import ContestAction, roll_figures
from rules.soluna.actions.prompts import USUAL_OPPOSING_BASE, opposing_prompts
from rules.soluna.actions.stealth import give_yourself_away
from rules.soluna.actions.turns import AnyCombatant, TurnAction
from rules.soluna.actions.weapons import drop
from rules.soluna.combat.attack import Clash, clash_odds
from rules.soluna.combat.checks import CheckRoll, Contest
from rules.soluna.combat.damage import negated
from rules.soluna.combat.defence import Defense, defense_of, is_coup_de_grace, unseen_penalty
from rules.soluna.combat.effects import hit, kind_of
from rules.soluna.combat.falls import keep_footing
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.grapples import captive_of, take_option, why_no_option
from rules.soluna.combat.weapons import Weapon, size_of
from rules.soluna.sheet.gear import gear_sources
from rules.soluna.sheet.stats import RICOCHETS
from rules.wording import counted, number

DEFENSE = "defense"
"""The key of the target's choice."""
PENALTY = "penalty"
"""Among the answers, this holds what the target's distance, cover or invisibility takes from the roll."""
# Ruling: cover.
COVER_PENALTY, BEHIND_COVER = 2, "behind_cover"
# Book: Grappling.
CLOSE_WEAPON_SIZES = ("tiny", "small")
# Ruling: magical-items.
SPELL_REACH = 6

_dice_prompt, _bonus_prompt = opposing_prompts("toughness", USUAL_OPPOSING_BASE, shared=True, whose="Their defense")
DEFENSE_PROMPTS = (_dice_prompt, replace(_bonus_prompt, target_stat="defense"))


def mention_cover(scene: Scene, answers: Answers) -> None:
    if answers.get(BEHIND_COVER):
        scene.say(f"They are behind cover, which by default takes {COVER_PENALTY} off the roll.")


# Ruling: attacks.
class Attack(TurnAction):
    group, at, verb, is_attack, while_grappling = "Attacks", "foe", "Attack", True, True
    description = "By default, Strength against Toughness. A hit deals the difference, and each 6 again."
    asks = DEFENSE_PROMPTS

    def __init__(self, combatant: AnyCombatant, fighter: Fighter, weapon: Weapon) -> None:
        self.combatant, self.fighter, self.weapon, self.rules = combatant, fighter, weapon, fighter.rules
        self.key, self.name = weapon.key, weapon.name
        self.figures = [weapon.dice, weapon.bonus] if weapon.bonus.value else [weapon.dice]
        self.stock = f"{number(weapon.shots_left)} of {counted(weapon.shots, 'shot')}" if weapon.shots else ""

    def reach(self, answers: Answers) -> int | None:
        if self.weapon.use == "throw":
            return None
        # A captive is in the grappler's hands, at whatever distance a whip holds them.
        return max(self.weapon.reach, self.fighter.grappling_reach) if captive_of(self.combatant) else self.weapon.reach

    # Ruling: thrown-weapons.
    def implied(self, target: AnyCombatant, distance: int, battlefield: Battlefield | None) -> Answers:
        too_far = max(distance - self.weapon.reach, 0) if self.weapon.use == "throw" else 0
        return {PENALTY: -too_far}

    def obstacle(self, answers: Answers) -> str:
        weapon = self.weapon
        if weapon.shots and not weapon.shots_left:
            return "It is empty. Use some ammunition to reload."
        if weapon.use == "bash" and (name := self.fighter.forbidden("shield")):
            return f"{name}: you can't use a shield."
        return (why_no_option(self.combatant) or self._too_large()) if captive_of(self.combatant) else ""

    # Book: Grappling.
    def _too_large(self) -> str:
        piece = self.weapon.piece
        is_small = piece is None or size_of(piece, self.rules) in CLOSE_WEAPON_SIZES
        fits = is_small or self.fighter.grappling_reach > 1
        return "" if fits else "With someone in your arms, you can use only your fists or a small weapon."

    def obstacle_at(self, answers: Answers, target: AnyCombatant) -> str:
        return "" if captive_of(self.combatant) in (None, target.id) else "You can attack only the one you hold."

    def odds(self, answers: Answers) -> Odds | None:
        return clash_odds(self._clash(answers, None)[0], 0)

    def odds_against(self, answers: Answers, target: AnyCombatant) -> Odds | None:
        stopped = negated(Fighter.of(target, self.rules), kind_of(self.weapon.piece))
        return clash_odds(self._clash(answers, target)[0], stopped)

    def _clash(self, answers: Answers, target: AnyCombatant | None) -> tuple[Clash, Defense]:
        weapon, roll = self.weapon, self.weapon.roll
        defense = Defense(DicePool(answers["opposing_base"], answers["opposing_bonus"]), "Defense")
        if target:
            defense = defense_of(target, defense.roll, weapon, answers.get(DEFENSE, ""), self.rules)
            penalty = answers.get(PENALTY, 0) + unseen_penalty(self.fighter, Fighter.of(target, self.rules))
            roll = DicePool(roll.base, roll.bonus + penalty)
        return Clash(roll, defense.roll, weapon.critical, weapon.extra_damage), defense

    def perform(self, scene: Scene, answers: Answers) -> None:
        actor, target, weapon = scene.actor, scene.target, self.weapon
        take_option(actor)
        mention_cover(scene, answers)
        clash, defense = self._clash(answers, target.combatant if target else None)
        faces = scene.dice.roll(clash.attack.base, SIDES)
        margin = clash.margin(faces, scene.dice.theirs.roll(clash.defense.base, SIDES, defense.label))
        if target and is_coup_de_grace(target.combatant, weapon, self.rules):
            scene.say("A coup de grace: they roll no defense.")
        total = sum(faces) + clash.attack.bonus
        rolls = f"{clash.attack} made {number(total)}, and their {clash.defense} made {number(total - margin)}."
        scene.say(rolls, numbers_of=(actor, target))
        if margin > 0:
            hit(scene, clash.damage(margin, faces.count(SIDES)), kind_of(weapon.piece), weapon.piece, self.rules)
        else:
            scene.conclude("Parried" if defense.parried_with else "Miss", False)
        self._spend(scene)
        if target:
            self._follow_through(scene, target, margin, defense)

    def _spend(self, scene: Scene) -> None:
        weapon, piece = self.weapon, self.weapon.piece
        if piece and weapon.shots:
            scene.actor.change_gear(piece.id, shots_fired=weapon.shots - weapon.shots_left + 1)
        elif piece and weapon.use == "throw":
            drop(scene, scene.actor, piece, scene.target or scene.actor, whole_stack=False)

    def _follow_through(self, scene: Scene, target: Actor[Any], margin: int, defense: Defense) -> None:
        if defense.parried_with:
            self._answer_parry(scene, target, defense.parried_with, -margin)
        keep_footing(scene, target, "attack", self.rules)
        if margin > 0 and self.weapon.use == "bash" and scene.battlefield:
            scene.battlefield.push(target.id, scene.actor.id, 1)
        give_yourself_away(scene, self.fighter, self.weapon)

    # Ruling: parries.
    def _answer_parry(self, scene: Scene, target: Actor[Any], blade: Weapon, lead: int) -> None:
        if self.weapon.is_melee:
            name, damage = "Riposte", blade.modifiers.value("riposte")
            answers_it = damage > 0 and _distance(scene, target) <= blade.reach
        else:
            name, damage, answers_it = "Ricochet", 0, True
            target.change(RICOCHETS, -1)
        if lead > 0 and answers_it:
            reply, piece = scene.answered_by(target), blade.piece if self.weapon.is_melee else self.weapon.piece
            hit(reply, lead + damage, kind_of(piece), piece, self.rules)
            scene.retell(name, reply)


def _distance(scene: Scene, target: Actor[Any]) -> int:
    return scene.battlefield.distance(scene.actor.id, target.id) if scene.battlefield else 0


def spell_dice(piece: Belonging, fighter: Fighter) -> int:
    return max(Modifiers(gear_sources(piece, fighter.rules.catalog)).value("spell_dice"), 0)


# Ruling: magical-items.
class CastFromItem(ContestAction):
    group, at, verb, takes, is_attack = "Attacks", "foe", "Cast", "main", True
    description = "By default, Mind against Mind, for elemental damage."
    asks = opposing_prompts("mind", USUAL_OPPOSING_BASE, whose="Their Mind")

    def __init__(self, fighter: Fighter, piece: Belonging, dice: int) -> None:
        super().__init__(fighter.sheet, fighter.rules)
        self.fighter, self.piece, self.dice = fighter, piece, dice
        self.key, self.name = f"cast.{piece.id}", f"Cast from {piece.name}"
        self.figures = [
            *roll_figures(fighter.sheet, "mind"),
            Stat("Damage", unit="d6").add("Its magic", dice, "default"),
        ]

    def reach(self, answers: Answers) -> int:
        return SPELL_REACH

    def implied(self, target: AnyCombatant, distance: int, battlefield: Battlefield | None) -> Answers:
        foe = Fighter.of(target, self.rules)
        resistance = foe.modifiers.value("defense", foe.roll("mind").bonus)
        return {"opposing_bonus": resistance, PENALTY: unseen_penalty(self.fighter, foe)}

    def contest(self, answers: Answers) -> Contest:
        (base, bonus), theirs = self.fighter.roll("mind"), DicePool(answers["opposing_base"], answers["opposing_bonus"])
        return Contest(DicePool(base, bonus + answers.get(PENALTY, 0)), 0, self.ties_succeed, theirs)

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        if self.piece.kind == "item":
            scene.actor.use_up(self.piece)
        if rolled.success:
            hit(scene, scene.dice.total(self.dice, SIDES, "Damage"), "elemental", self.piece, self.rules)
        if scene.target:
            keep_footing(scene, scene.target, "attack", self.rules)
            give_yourself_away(scene, self.fighter)


def attack_actions(combatant: AnyCombatant, fighter: Fighter) -> Iterator[Action]:
    yield from (Attack(combatant, fighter, weapon) for weapon in fighter.weapons.values())
