"""The choices of someone who is attacked in an encounter."""

from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.saluna.actions.spells import ACCEPT, DEFENCE
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.gear import FACES
from rules.saluna.sheet.pools import EVASION
from rules.wording import signed

PARRY, EVADE = "parry", "evade"


def against_attack(guard: Fighter, *, defended: bool) -> Prompt:
    """The usual choice is the roll with the higher average. An evasion costs an act, so it never is."""
    choices, usual = [Choice(ACCEPT, "Take it")], ACCEPT
    if defended:
        choices, usual = [Choice("defend", f"Defend ({_roll(guard, 'toughness', 'defense_bonus')})")], "defend"
    if defended and guard.knows(PARRY):
        choices.append(Choice(PARRY, f"Parry ({_roll(guard, 'power', 'defense_bonus')})"))
        usual = PARRY if _twice_mean(guard, "power") > _twice_mean(guard, "toughness") else usual
    if guard.held(EVASION) and not guard.stopped_by("actions"):
        choices.append(Choice(EVADE, "Elfin Evasion (costs your next main act)"))
    return Prompt(DEFENCE, "Defence", usual, choices)


def against_spell(guard: Fighter) -> Prompt | None:
    if not guard.dice("mind"):
        return None
    counter = Choice("counter", f"Counter it ({_roll(guard, 'mind', 'magic_bonus')})")
    return Prompt(DEFENCE, "Defence", counter.value, (counter, Choice(ACCEPT, "Let it through")))


def parry_answers(guard: Fighter) -> Answers:
    return {"parry_dice": guard.dice("power"), "parry_bonus": guard.bonus("defense_bonus", "power").value}


def _roll(guard: Fighter, perimeter: str, total: str) -> str:
    bonus = guard.bonus(total, perimeter).value
    return f"{guard.dice(perimeter)}d{FACES}" + (signed(bonus) if bonus else "")


def _twice_mean(guard: Fighter, perimeter: str) -> int:
    return guard.dice(perimeter) * (FACES + 1) + 2 * guard.bonus("defense_bonus", perimeter).value
