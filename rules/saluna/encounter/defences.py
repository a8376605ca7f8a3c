"""The choices of someone who is attacked in an encounter."""

from rules.options import Choice
from rules.play.actions import Prompt
from rules.saluna.combat.defence import ACCEPT, DEFENCE, EVADE, PARRY
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.pools import EVASION


def against_attack(defender: Fighter, *, defended: bool) -> Prompt:
    """The usual choice is the roll with the higher average. An evasion costs an act, so it never is."""
    choices, usual = [Choice(ACCEPT, "Take it")], ACCEPT
    if defended:
        toughness = defender.pool("toughness", "defense_bonus")
        choices, usual = [Choice("defend", f"Defend ({toughness})")], "defend"
        if defender.knows(PARRY):
            power = defender.pool("power", "defense_bonus")
            choices.append(Choice(PARRY, f"Parry ({power})"))
            usual = PARRY if power.mean > toughness.mean else usual
    # Ruling: helpless.
    if defender.held(EVASION) and not defender.forbidden_by("actions"):
        choices.append(Choice(EVADE, "Elfin Evasion (costs your next main act)"))
    return Prompt(DEFENCE, "Defence", usual, choices)


# Book: Magics.
def against_spell(defender: Fighter) -> Prompt | None:
    if not defender.dice("mind"):
        return None
    counter = Choice("counter", f"Counter it ({defender.pool('mind', 'magic_bonus')})")
    return Prompt(DEFENCE, "Defence", counter.value, (counter, Choice(ACCEPT, "Let it through")))
