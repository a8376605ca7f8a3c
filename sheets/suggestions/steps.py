"""The steps of guided creation that come once the character is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.documents import merge, split, value_at
from rules.suggesting.suggester import Reason
from sheets.suggestions.asking import Question
from sheets.suggestions.tab import SuggestTab


@dataclass(frozen=True)
class GuideTab:
    suggestions: SuggestTab

    def reasons(self, fields: Sequence[str]) -> list[Reason]:
        """List the reasons for what was suggested in these fields, where the player has left it so."""
        tab, opened = self.suggestions, self.suggestions.opened
        question = Question.for_newcomer(opened.game, opened.table, tab.role.key, tab.seed)
        if (suggestion := tab.answered(question.finish)) is None:
            return []
        suggested = opened.parse(merge(question.character, suggestion.patch)).document()

        def stands(reason: Reason) -> bool:
            path = split(reason.path)
            if path[0] == "gear":
                return "gear" in fields and value_at(opened.state, path) is not None
            return path[1] in fields and value_at(opened.state, path) == value_at(suggested, path)

        return list(filter(stands, suggestion.reasons))
