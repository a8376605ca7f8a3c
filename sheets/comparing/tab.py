"""The Compare view."""

from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from questhall.http.heavy_work import Busy
from rules.checkpoints import TooMuchWork
from rules.options import Choice
from rules.sheet import Sheet
from rules.wording import decimal
from sheets.builder.sheet_page import SheetPage
from sheets.characters.loading import open_character
from sheets.comparing.side_by_side import Row, Side, side_by_side
from sheets.comparing.typical import NAME, Typical, strengths_of, typical
from sheets.history.tab import HistoryTab
from sheets.models import Character
from sheets.roles import Role

OTHER, VERSIONS, TYPICAL = "view.other", "versions", "typical"
BUSY = "The server is too busy to work out a typical character. Reload the page in a moment."
TOO_LARGE = "A typical character with this much EXP takes too long to work out."


class Bar(NamedTuple):
    """One row of a chart. The typical character's figure is None if there is no such character."""

    label: str
    value: float
    text: str
    usual: float | None = None
    usual_text: str = ""


class CompareTab:
    def __init__(self, page: SheetPage, history: HistoryTab) -> None:
        self.page, self.history, self.game = page, history, page.game

    @property
    def typical(self) -> Typical | None:
        return self._typical if isinstance(self._typical, Typical) else None

    @property
    def why_no_typical(self) -> str:
        return self._typical if isinstance(self._typical, str) else ""

    @cached_property
    def stats(self) -> list[Bar]:
        """Chart the stats that points are put into, and those that the game keeps in view."""
        bought = self.page.value("build.stats") or ()
        sheet, usual = self._rested, self.typical.sheet.stats if self.typical else {}
        keys = [key for key in dict.fromkeys([*bought, *self.game.highlights]) if key in sheet.stats and key != "level"]
        bars = [
            Bar(stat.label, stat.value, str(stat), *((usual[key].value, str(usual[key])) if key in usual else ()))
            for key, stat in sheet.pick(keys)
        ]
        return [bar for bar in bars if bar.value or bar.usual != 0]

    @cached_property
    def strengths(self) -> list[Bar]:
        """Chart what the character can do, such as its damage a turn, unless neither it nor the typical one can."""
        if self.typical is None:
            return []
        usual = {each.key: round(each.value, 1) for each in self.typical.strengths}
        bars = []
        for each in strengths_of(self.game, self.page.stored.ruleset, self.page.character):
            own, theirs = round(each.value, 1), usual.get(each.key, 0)
            label = each.words[:1].upper() + each.words[1:]
            if (own or theirs) and label not in [bar.label for bar in self.stats]:
                bars.append(Bar(label, own, decimal(own), theirs, decimal(theirs)))
        return bars

    @cached_property
    def others(self) -> list[Choice]:
        """List what the character can be put beside: the user's own characters, and those at its table."""
        opened = self.page.stored
        visible = Q(owner=opened.user, is_npc=False)
        if opened.table:
            visible |= Q(table=opened.table) if Role.GM in opened.role else Q(table=opened.table, is_npc=False)
        rows = Character.objects.filter(visible, system=self.game.key, binned_at=None).exclude(pk=opened.row.pk)
        listed = rows.order_by("is_npc", "sort_name", "pk").values_list("pk", "name", "is_npc")
        return [
            Choice(VERSIONS, "Another version of this character"),
            *([Choice(TYPICAL, NAME)] if self.game.roles else []),
            *(Choice(str(key), f"{name} (NPC)" if is_npc else name) for key, name, is_npc in listed),
        ]

    @cached_property
    def chosen(self) -> str:
        other: str = self.page.asked(OTHER, "")
        if other and other not in [each.value for each in self.others]:
            self.page.form.add_message(OTHER, "There is no such character, or it isn't yours to see.")
            other = self.page.view["other"] = ""
        return other

    @cached_property
    def sides(self) -> tuple[Side, Side] | None:
        page, opened = self.page, self.page.stored
        if self.chosen == VERSIONS:
            sides = [
                Side(f"Version {number}", opened, opened.parse(version.state), version.sheet)
                for number, version in self.history.versions
            ]
            return (sides[0], sides[1]) if sides else None
        own = Side(page.character.name, opened, page.character, page.sheet)
        if self.chosen == TYPICAL:
            usual = self.typical
            return (own, Side(NAME, opened, usual.character, usual.sheet)) if usual else None
        if not self.chosen:
            return None
        other = open_character(opened.user, UUID(self.chosen))
        return own, Side(other.row.name, other, other.seen, other.sheet)

    @cached_property
    def sections(self) -> dict[str, list[Row]]:
        return side_by_side(*self.sides) if self.sides else {}

    @cached_property
    def _typical(self) -> Typical | str:
        """Find the typical character, or say why there is none. A game with no roles needs no excuse."""
        try:
            return typical(self.game, self.page.stored.table, self.page.value("build.exp")) if self.game.roles else ""
        except Busy:
            return BUSY
        except TooMuchWork:
            return TOO_LARGE

    @property
    def _rested(self) -> Sheet:
        """The typical character has no statuses, so neither has this one in the chart."""
        character = self.page.character
        rested = character.model_copy(update={"play": type(character.play)()})
        return self.game.evaluate(rested, self.page.stored.ruleset)
