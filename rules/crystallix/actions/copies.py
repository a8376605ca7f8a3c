"""Using what the Copy module has borrowed. Book: Technological Modules."""

from collections.abc import Iterator

from rules.crystallix.actions.attacks import UseAttack, built_for
from rules.crystallix.actions.items import UseCrystallixItem
from rules.crystallix.actions.prompts import COPIED
from rules.crystallix.actions.spells import Cast
from rules.crystallix.character import CrystallixGear, Move
from rules.crystallix.combat.copying import COPY
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.sheet.statuses import modify_spell
from rules.gear import belongings
from rules.play.actions import Action, Answers
from rules.play.actors import Scene


class UseCopiedItem(UseCrystallixItem):
    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.end_statuses(lambda active: active.status == COPY)
        self.take_effect(scene, answers)


def copied_actions(user: Fighter) -> Iterator[Action]:
    move = user.notes.copied
    if move and user.statuses.get(COPY) and (action := _action_of(user, move)):
        action.key, action.name = COPIED, f"{action.name} (copied)"
        yield action


def _action_of(user: Fighter, move: Move) -> Action | None:
    if move.attack:
        return UseAttack(user, *built_for(user, COPIED, move.attack.as_attack()))
    if spell := user.catalog.spells.get(move.spell or ""):
        turn = user.sheet.stats["agi"]
        return Cast(user, spell, modify_spell(spell, False, spell.work_out(user.terms), user.modifiers, turn))
    if move.item in user.rules.items:
        return UseCopiedItem(user, belongings({COPIED: CrystallixGear(item=move.item)}, user.rules.items)[COPIED])
    return None
