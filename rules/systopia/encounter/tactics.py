"""The strikes that an automatic turn and the forecast choose from."""

from collections.abc import Iterator
from fractions import Fraction

from rules.battle.battle_rules import AnyCombatant, BattleRules, Situation, Strike
from rules.checkpoints import checkpoint
from rules.play.actions import Intent
from rules.play.playbook import why_not
from rules.systopia.actions.playbook import SystopiaPlaybook
from rules.systopia.sheet.attacks import CLOSE


def strikes_of(rules: BattleRules[SystopiaPlaybook], user: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
    """List the attacks worth making. A Force Field is left out of the damage, as wearing it down is worth a hit."""
    rated = []
    for action in rules.playbook.attacks(user):
        checkpoint()
        aim = rules.aim(user, action, {})
        if aim is None or aim.at != "foe":
            continue
        flurry = [{"strikes": action.stats["strikes"].value}] if "strikes" in action.stats else []
        for numbers in (*flurry, {}):
            intent = Intent(action=action.key, numbers=numbers)
            answers = rules.answers_against(user, action, intent, target, Situation(CLOSE))
            stopped = why_not(rules.playbook, user, action, answers, paying=False)
            odds = None if stopped or rules.obstacle(user, action, answers, target) else action.odds(answers)
            if odds and odds.distribution and odds.mean:
                costs, roots = action.costs(answers), action.attack.is_stationary
                rated.append((odds.mean, Strike(intent, odds.distribution, aim.reach, costs, roots=roots)))
    kept: list[tuple[Fraction, Strike]] = []
    for mean, strike in sorted(rated, key=lambda each: (each[1].costs.get("tp", 0), -each[0])):
        if not any(_outdoes(*cheaper, mean, strike) for cheaper in kept):
            kept.append((mean, strike))
            yield strike


def _outdoes(quick_mean: Fraction, quick: Strike, mean: Fraction, strike: Strike) -> bool:
    """Tell whether repeating one that costs only TP does as much. The tactic alone would take the biggest."""
    if set(quick.costs) != {"tp"} or (quick.reach is not None and strike.reach is None):
        return False
    return strike.costs.get("tp", 0) // quick.costs["tp"] * quick_mean >= mean
