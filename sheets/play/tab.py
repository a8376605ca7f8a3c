"""The Play tab."""

from functools import cached_property
from typing import NamedTuple

from rules.play.actions import Action, Prompt
from rules.play.notation import read_roll
from rules.play.offers import Offer
from rules.play.playbook import PERIODS
from rules.sheet import Pool
from rules.validation import Malformed
from sheets.builder.sheet_page import VIEW, SheetPage
from sheets.models import LoggedRoll
from sheets.play.operations import gm_only, moves_the_clock, offers_for, rolls_of

FREE_DICE = "Dice"
ROLLS_SHOWN = 8
# Asks that only the open action has. Opening another forgets their answers.
OWN = "own-"


class Answer(NamedTuple):
    """How a form sends an answer: under `name`, from the page address's `parameter` if that is set."""

    name: str
    value: int | str
    parameter: str


class PlayTab:
    """Actions work on the stored character, so pending edits don't show here."""

    def __init__(self, page: SheetPage) -> None:
        self.page, self.stored, self.playbook = page, page.stored, page.stored.playbook
        self.clock = {f"clock.{period}": PERIODS[period] for period in self.playbook.periods}
        self.moves_the_clock = moves_the_clock(self.stored)
        self._answers: dict[str, int | str] = {}

    def pools(self, *, lesser: bool) -> list[tuple[str, Pool]]:
        return [(key, pool) for key, pool in self.stored.sheet.pools.items() if ("." in key) == lesser]

    @cached_property
    def groups(self) -> dict[str, list[Action]]:
        groups: dict[str, list[Action]] = {}
        for action in self.playbook.actions(self.stored.combatant):
            if action.group:
                groups.setdefault(action.group, []).append(action)
        return groups | {FREE_DICE: []}

    @cached_property
    def group(self) -> str:
        asked = self.page.view.get("do")
        return asked if asked in self.groups else next(iter(self.groups))

    @cached_property
    def offers(self) -> list[Offer]:
        actions = self.groups[self.group]
        asked = [(action, {prompt.key: self._answer(action, prompt) for prompt in action.asks}) for action in actions]
        return offers_for(self.stored, asked)

    @property
    def shared_asks(self) -> list[Prompt]:
        return list(
            {prompt.key: prompt for offer in self.offers for prompt in offer.action.asks if prompt.shared}.values()
        )

    def unavailable(self, offer: Offer) -> str:
        return (gm_only(self.stored, offer.action) if self.stored.role.may_edit else "") or offer.unavailable

    def is_open(self, action: Action) -> bool:
        return bool(self.page.view["open"] == action.key)

    def control(self, prompt: Prompt) -> str:
        return f"{VIEW}{'ask-' if prompt.shared else OWN}{prompt.key}"

    def sent(self, offer: Offer) -> list[Answer]:
        return [
            Answer(
                f"{'choices' if prompt.choices else 'numbers'}.{prompt.key}",
                offer.answers[prompt.key],
                self.control(prompt).removeprefix(VIEW) if prompt.shared or self.is_open(offer.action) else "",
            )
            for prompt in offer.action.asks
            if not prompt.on_board
        ]

    def href(self, focus: str = "", **changes: str) -> str:
        forgotten = {name: "" for name in self.page.view if name.startswith(OWN)}
        return self.page.href(focus, **forgotten | {"open": ""} | changes)

    @cached_property
    def free_roll(self) -> Action | None:
        text = self.page.asked(f"{VIEW}roll", "")
        try:
            return read_roll(text) if text.strip() else None
        except Malformed as malformed:
            self.page.form.add_message(f"{VIEW}roll", malformed.errors["roll"])
            return None

    @property
    def rolls(self) -> list[LoggedRoll]:
        return list(rolls_of(self.stored).order_by("-id")[:ROLLS_SHOWN])

    def _answer(self, action: Action, prompt: Prompt) -> int | str:
        if not prompt.shared and not self.is_open(action):
            return prompt.default
        name = self.control(prompt)
        if name not in self._answers:
            try:
                self._answers[name] = prompt.answer(self.page.asked(name, prompt.default))
            except Malformed as malformed:
                self.page.form.add_message(name, next(iter(malformed.errors.values())))
                self._answers[name] = prompt.default
        return self._answers[name]
