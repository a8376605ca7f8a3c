"""The questions that only a GM can settle, and what each answer does."""

from rules.battle.state import Judgement
from rules.play.actors import Scene
from rules.systopia.character import EVERY_FOE, Effect
from rules.systopia.combat.attack import kind_of
from rules.systopia.combat.effects import KNOCKBACK, NEVER, WRITTEN_EFFECT
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.items import gain_random_items
from rules.systopia.combat.mimicry import MIMIC, copy_from
from rules.systopia.combat.movement import knock_back
from rules.systopia.combat.statuses import give_status
from rules.systopia.house_rules import SystopiaRules
from rules.wording import counted

SPECIALIST, ITEM_FINDER = "specialist", "item-finder"
NO, YES = "no", "yes"


# Book: Abilities.
def ask_about_specialist(scene: Scene, fighter: Fighter) -> None:
    field = scene.battlefield
    if field and "specialist_accuracy" in fighter.sheet.stats:
        kinds = {kind_of(Fighter.on(field, key, fighter.rules)): key for key in field.foes(fighter.id)}
        choices = {EVERY_FOE: "Against every foe", **{key: f"Against {name}" for name, key in kinds.items()}, NO: "No"}
        speciality = fighter.chosen("specialist").foe
        question = f"Does Specialist ({speciality}) apply?" if speciality else "Does Specialist apply?"
        scene.ask_gm(SPECIALIST, "Specialist", question, choices)


# Ruling: item-finder.
def ask_about_loot(scene: Scene, fallen: Fighter) -> None:
    field = scene.battlefield
    if field is None or fallen.notes.looted:
        return
    able = (key for key in field.state.units if field.combatant(key).character.build.abilities)
    foes = (Fighter.on(field, key, fallen.rules) for key in able if not field.are_allies(key, fallen.id))
    finders = (foe for foe in foes if foe.value("finds_items") > 0 and foe.id in field.foes(fallen.id))
    if finder := next(finders, None):
        note(scene.actor, looted=True)
        question = f"Does {fallen.character.name} drop an item for {finder.character.name}?"
        scene.ask_gm(ITEM_FINDER, "Item Finder", question, {YES: "A random item", NO: "No"}, finder=finder.id)


def apply_answer(scene: Scene, judgement: Judgement, choice: str, rules: SystopiaRules) -> None:
    field, target = scene.battlefield, scene.target
    if field is None:
        return
    if judgement.key == SPECIALIST and (choice == EVERY_FOE or choice in field):
        note(scene.actor, speciality=choice if choice == EVERY_FOE else kind_of(Fighter.on(field, choice, rules)))
    elif judgement.key == ITEM_FINDER and choice == YES and (finder := str(judgement.details["finder"])) in field:
        scene.say(f"It drops: {gain_random_items(scene, field.actor(finder), 1, 'Which item', rules)}.")
    elif judgement.key == MIMIC and target:
        name = copy_from(scene.actor, Fighter(target, rules), choice)
        scene.say(f"You have copied {name}." if name else "They no longer have that.")
    elif judgement.key == WRITTEN_EFFECT:
        _apply_written_effect(scene, choice, rules)


# Ruling: written-effects.
def _apply_written_effect(scene: Scene, choice: str, rules: SystopiaRules) -> None:
    effect, rounds = rules.catalog.status_effects.get(choice), rules.house.status_rounds
    if choice == NEVER:
        note(scene.actor, plain_weapons=True)
    elif choice == KNOCKBACK:
        knock_back(scene, 1, rules)
    elif effect and scene.target and give_status(scene, scene.target, Effect(effect=choice), rounds, rules):
        scene.say(f"{effect.name} for {counted(rounds, 'round')}.")
