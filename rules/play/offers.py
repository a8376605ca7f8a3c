"""An action as a player sees it before choosing: its cost, its odds, and why it can't be done."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from rules.checkpoints import TooMuchWork
from rules.documents import Document
from rules.play.actions import Action, Answers, Odds
from rules.play.actors import Combatant
from rules.play.playbook import AnyPlaybook, why_not
from rules.sheet import Sheet
from rules.wording import counted


def costs_in_words(sheet: Sheet, costs: Mapping[str, int]) -> list[str]:
    return [
        counted(cost, "use") if "." in key else counted(cost, sheet.pools[key].unit, sheet.pools[key].label)
        for key, cost in costs.items()
        if cost
    ]


@dataclass(frozen=True)
class Offer:
    action: Action
    answers: Answers
    cost: str
    unavailable: str
    odds: Odds | None

    @classmethod
    def of(cls, playbook: AnyPlaybook, combatant: Combatant[Any], action: Action, answers: Answers) -> "Offer":
        costs = costs_in_words(combatant.sheet, action.costs(answers))
        unavailable = why_not(playbook, combatant, action, answers)
        odds = None
        with suppress(TooMuchWork):
            odds = action.odds(answers)
        return cls(action, answers, " · ".join(costs), unavailable, odds)

    def document(self) -> Document:
        action = self.action
        return {
            **{name: getattr(action, name) for name in ("key", "name", "group", "description")},
            "figures": [asdict(stat) for stat in action.figures],
            "asks": [
                {
                    "key": prompt.key,
                    "label": prompt.label,
                    "answer": self.answers[prompt.key],
                    "choices": {choice.value: choice.label for choice in prompt.choices},
                }
                for prompt in action.asks
                if not prompt.on_board
            ],
            "costs": dict(action.costs(self.answers)),
            "unavailable": self.unavailable,
            "odds": self.odds.document() if self.odds else None,
        }
