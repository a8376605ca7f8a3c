"""The attack designer's plot: the open attack against a foe of the player's choosing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol, cast

from django.dispatch import Signal

from rules.battle.battle_rules import AnyCombatant
from rules.battle.matchups import Attempt, Matchup, foe_from, usual_foe
from rules.checkpoints import TooMuchWork, time_limit
from rules.fields import MAX_NUMBER
from rules.options import Choice
from rules.play.actions import Prompt
from rules.play.actors import Combatant
from rules.validation import parse
from sheets.builder.sheet_page import VIEW, SheetPage
from sheets.characters.loading import OpenCharacter

bestiary_asked = Signal()
"""`campaigns`, which this app can't import, answers with the `Bestiary` of the character `opened`."""

# Every edit in the designer waits for the odds.
MOST_SECONDS = 0.1
NPC = "npc:"


class Bestiary(Protocol):
    """The NPCs whose numbers one user may see."""

    @property
    def names(self) -> Mapping[str, str]: ...

    def foe(self, npc_id: str) -> AnyCombatant | None: ...


@dataclass(frozen=True)
class Plot:
    foe: str
    matchup: Matchup | None = None
    prompts: list[Prompt] = field(default_factory=list)
    """The player can answer these for the plot, such as how far the attack is charged."""
    is_too_large: bool = False


class DamagePlot:
    def __init__(self, page: SheetPage) -> None:
        self.page, self.game, self.ruleset = page, page.game, page.stored.ruleset

    @cached_property
    def foes(self) -> list[Choice]:
        ready_made = self.game.ready_made.items()
        npcs = self._bestiary.names if self._bestiary else {}
        return [
            *(Choice(NPC + key, f"{name} (bestiary)") for key, name in npcs.items()),
            *(Choice(key, f"{row.name} ({row.strength}, {row.suits})") for key, row in ready_made),
        ]

    def of(
        self, action_key: str, prompt_keys: Collection[str] = (), saved_up: Collection[str] = (), defence: str = ""
    ) -> Plot | None:
        """Plot an action, with a control for each of those prompts, and one for the foe's defence.

        The `saved_up` pools can pay any cost. The foe starts with `defence` if it can, and otherwise with its usual.
        """
        rules, fighter = self.game.battle_rules(self.page.stored.playbook), self._rested(saved_up)
        action, foe = rules.playbook.action(fighter, action_key), self._foe()
        if action is None or foe is None:
            return None
        prompts = [prompt for prompt in action.asks if prompt.key in prompt_keys]
        attempt = Attempt(rules, fighter, action, {prompt.key: self._answer(prompt) for prompt in prompts}, foe)
        chosen = ""
        if offered := attempt.defence_prompt():
            usual = defence if defence in [each.value for each in offered.choices] else offered.default
            prompts.append(replace(offered, label="Its defence", default=usual))
            chosen = str(self._answer(prompts[-1]))
        try:
            with time_limit(MOST_SECONDS):
                return Plot(foe.character.name, attempt.matchup(chosen), prompts)
        except TooMuchWork:
            return Plot(foe.character.name, None, prompts, is_too_large=True)

    def _rested(self, saved_up: Collection[str]) -> AnyCombatant:
        """Wounds and statuses pass, so the design is shown without them."""
        character, sheet = self.page.character, self.page.sheet
        if character.play != (rested := type(character.play)()):
            character = character.model_copy(update={"play": rested})
            sheet = self.game.evaluate(character, self.ruleset)
        full = {key: replace(sheet.pools[key], current=MAX_NUMBER) for key in saved_up}
        return Combatant("actor", character, replace(sheet, pools=sheet.pools | full))

    def _foe(self) -> AnyCombatant | None:
        usual = usual_foe(self.game, self.page.value("build.exp"))
        key = self._chosen("foe", [each.value for each in self.foes], usual or "")
        if self._bestiary and key.startswith(NPC):
            return self._bestiary.foe(key.removeprefix(NPC))
        if (row := self.game.ready_made.get(key)) is None:
            return None
        return foe_from(self.game, self.ruleset, row.name, parse(self.game.stat_blocks[row.kind], row.block))

    def _answer(self, prompt: Prompt) -> int | str:
        if prompt.choices:
            return self._chosen(prompt.key, [each.value for each in prompt.choices], str(prompt.default))
        answer: int = min(max(self.page.asked(VIEW + prompt.key, prompt.default), prompt.least), prompt.most)
        if prompt.key in self.page.view:
            self.page.view[prompt.key] = str(answer)
        return answer

    def _chosen(self, name: str, values: Collection[str], usual: str) -> str:
        """Read a choice from the address. One that is no longer offered, as after an edit, gives way to the usual."""
        if self.page.view.get(name) not in values:
            self.page.view.pop(name, None)
        return str(self.page.asked(VIEW + name, usual))

    @cached_property
    def _bestiary(self) -> Bestiary | None:
        opened = self.page.stored
        answers = bestiary_asked.send(OpenCharacter, opened=opened) if opened.table else []
        return next((cast(Bestiary, answer) for _, answer in answers), None)
