"""The prompts that several actions share."""

from rules.options import Choice
from rules.play.actions import Prompt
from rules.space.board import MOST_SQUARES
from rules.space.squares import ROW
from rules.systopia.combat.attack import USUAL_EVASION, USUAL_SAVE
from rules.systopia.combat.checks import REROLLS
from rules.systopia.combat.fighter import Fighter

RECIPIENT = Prompt("recipient", "For", "self", [Choice("self", "Yourself"), Choice("ally", "An ally")])
EVASION = Prompt("evasion", "Their Evasion", USUAL_EVASION, shared=True, target_stat="evasion")
SAVE = Prompt("save", "Their Agility mod", USUAL_SAVE, shared=True, target_stat="agility_mod")
DEFENSE = Prompt("defense", "Their Defense", 0, shared=True, target_stat="defense")
SPECIALIST = Prompt("specialist", "Specialist applies", "no", [Choice("no", "No"), Choice("yes", "Yes")])
LUCKY = Prompt("lucky", "Lucky", "no", [Choice("no", "Save it"), Choice("yes", "Reroll a failure")])
DESTINATION = Prompt("to", "Towards space (0 stays put)", 0, least=0, most=MOST_SQUARES * ROW, is_position=True)


def lucky_prompt(user: Fighter) -> list[Prompt]:
    return [LUCKY] if REROLLS in user.sheet.pools else []


def aiming_prompts(user: Fighter, *, rolls_to_hit: bool) -> list[Prompt]:
    """List the prompts of the abilities that help any attack to hit."""
    specialist = [SPECIALIST] if "specialist_accuracy" in user.sheet.stats else []
    return specialist + (lucky_prompt(user) if rolls_to_hit else [])
