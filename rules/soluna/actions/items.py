"""Using an item: to heal, to blast, to reload, to cast its spell, or for whatever the GM says it does."""

from collections.abc import Iterator

from rules.battle.battlefield import Battlefield
from rules.dice_pools import SIDES, DicePool
from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.items import UseItem, usable
from rules.sheet import Stat
from rules.soluna.actions.aid import HealDeadlyWounds, kits_of
from rules.soluna.actions.attacks import PENALTY, CastFromItem, mention_cover, spell_dice
from rules.soluna.actions.checks import roll_figures
from rules.soluna.actions.judgements import ask_for_effect
from rules.soluna.actions.stealth import give_yourself_away
from rules.soluna.actions.turns import AnyCombatant, TurnAction
from rules.soluna.actions.weapons import is_ammunition, needs_loading, reload
from rules.soluna.catalog.types import BaseItem
from rules.soluna.combat.checks import Contest, odds_of, roll_contest
from rules.soluna.combat.damage import heal
from rules.soluna.combat.defence import unseen_penalty
from rules.soluna.combat.effects import hit
from rules.soluna.combat.falls import keep_footing
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.weapons import throwing_spaces
from rules.soluna.sheet.hardness import entry_of
from rules.soluna.sheet.stats import healing_of
from rules.wording import number

PATIENT = Prompt("patient", "For", "self", [Choice("self", "Yourself"), Choice("other", "Someone else")])
DISTANCE = Prompt("distance", "Spaces away", 1, least=0, most=1000)


class UsePlainItem(UseItem, TurnAction):
    def __init__(self, belonging: Belonging, fighter: Fighter) -> None:
        super().__init__(belonging)
        self.fighter, self.rules = fighter, fighter.rules

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        super().take_effect(scene, answers)
        ask_for_effect(scene, self.name, self.rules)


# Ruling: ammunition.
class UseAmmunition(UsePlainItem):
    def take_effect(self, scene: Scene, answers: Answers) -> None:
        scene.conclude("Used")
        if weapon := needs_loading(self.fighter):
            reload(scene, weapon)
        else:
            scene.say("No weapon in hand needed loading.")


class UseHealingItem(UsePlainItem):
    at, asks = "ally", (PATIENT,)

    def __init__(self, belonging: Belonging, fighter: Fighter, healing: Stat) -> None:
        super().__init__(belonging, fighter)
        self.heals, self.figures, self.dice = healing.value, [healing], spell_dice(belonging, fighter)
        self.takes, self.rolls = "move" if belonging.id in fighter.at_hand else "main", bool(self.dice)

    def reach(self, answers: Answers) -> int:
        return 1

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        heals = self.heals + scene.dice.total(self.dice, SIDES, "Its magic")
        if patient := scene.target or (scene.actor if answers["patient"] == "self" else None):
            heal(scene, patient, heals, self.rules)
        else:
            scene.say("They add it on their own sheet.")
        scene.conclude(f"Restores {number(heals)} health", total=heals)


# Book: Throwing/Catching Items.
# Ruling: damaging-items.
class UseDamagingItem(UsePlainItem):
    at, verb, rolls, is_attack, asks = "foe", "Throw", True, True, (DISTANCE,)

    def __init__(self, belonging: Belonging, fighter: Fighter, sides: int) -> None:
        super().__init__(belonging, fighter)
        self.sides, self.figures = sides, roll_figures(fighter.sheet, "deft")

    def implied(self, target: AnyCombatant, distance: int, battlefield: Battlefield | None) -> Answers:
        return {DISTANCE.key: distance, PENALTY: unseen_penalty(self.fighter, Fighter.of(target, self.rules))}

    def contest(self, answers: Answers) -> Contest:
        fighter, rules, distance = self.fighter, self.rules, answers[DISTANCE.key]
        rows = rules.catalog.rows_of(rules.catalog.tasks["throw"])
        past = distance - throwing_spaces(self.thing, fighter.sheet, fighter.size, rules)
        launchers = (
            each for each in fighter.weapons.values() if each.use == "shot" and each.modifiers.value("launcher")
        )
        if any(distance <= each.reach for each in launchers):
            past = min(past, 0)
        challenge = rows["base-range"].value + rows["farther" if past > 0 else "nearer"].each * abs(past)
        base, bonus = fighter.roll("deft")
        return Contest(DicePool(base, bonus + answers.get(PENALTY, 0)), challenge, rules.house.ties_succeed)

    def odds(self, answers: Answers) -> Odds | None:
        return odds_of(self.contest(answers))

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        mention_cover(scene, answers)
        if roll_contest(scene, self.contest(answers)).success:
            damage = scene.dice.total(1, self.sides, "Damage") if self.sides else 0
            damage += scene.dice.total(spell_dice(self.thing, self.fighter), SIDES, "Its magic")
            hit(scene, damage, "elemental", self.thing, self.rules, blast=True)
        else:
            scene.say("It goes wide.")
        if scene.target:
            keep_footing(scene, scene.target, "attack", self.rules)
            give_yourself_away(scene, self.fighter)


def _use_of(belonging: Belonging, fighter: Fighter) -> UsePlainItem:
    blast = belonging.item.blast if isinstance(belonging.item, BaseItem) else 0
    if healing := healing_of(belonging, fighter.rules):
        return UseHealingItem(belonging, fighter, healing)
    if blast or (belonging.kind == "item" and entry_of(belonging).inflicts):
        return UseDamagingItem(belonging, fighter, blast)
    return (UseAmmunition if is_ammunition(belonging) else UsePlainItem)(belonging, fighter)


def item_actions(combatant: AnyCombatant, fighter: Fighter) -> Iterator[Action]:
    uses = [_use_of(belonging, fighter) for belonging in usable(fighter.gear.values())]
    yield from uses
    yield from (HealDeadlyWounds(combatant, fighter, kit) for kit in kits_of(fighter))
    # A healing or damaging item's magic adds to its own effect.
    spoken_for = {use.thing.id for use in uses if isinstance(use, UseHealingItem | UseDamagingItem)}
    for piece in fighter.gear.values():
        is_ready = piece.uses_left if piece.kind == "item" else piece.equipped
        if is_ready and piece.id not in spoken_for and (dice := spell_dice(piece, fighter)):
            yield CastFromItem(fighter, piece, dice)
