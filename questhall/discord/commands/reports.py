"""What a roll or an action did, as an embed."""

from uuid import UUID

from campaigns.access import Access, enter, lock_campaign
from campaigns.rolls.foes import is_good_news, made_by_foes
from campaigns.rolls.operations import roll_view, visible_rolls
from campaigns.webhooks.embeds import faces
from questhall.discord.commands.callers import Caller
from questhall.http.discord import MOST_EMBEDS, Embed, cut, embed, escaped
from rules.play.actors import Report
from sheets.models import LoggedRoll

COLOURS = {True: 0x3F8F5B, False: 0xB5443C, None: None}
LONGEST_DICE = LONGEST_LINES = 1200


def report_embed(name: str, report: Report, *, label: str = "", footer: str = "", by_foe: bool = False) -> Embed:
    title = f"{report.title}: {report.result}" if report.result else report.title
    parts = [
        cut(escaped("\n".join(map(faces, report.rolls))), LONGEST_DICE),
        cut(escaped(" ".join(report.lines)), LONGEST_LINES),
        cut(escaped(" · ".join(report.changes)), LONGEST_LINES),
    ]
    author = f"{name} · {label}" if label else name
    colour = COLOURS[is_good_news(report.success, by_foe=by_foe)]
    return embed(escaped(title), "\n".join(filter(None, parts)), author=author, footer=footer, colour=colour)


class RollLog:
    """What is added to a campaign's roll log from now on. The log already knows what players may see of each roll."""

    def __init__(self, caller: Caller, campaign_id: UUID) -> None:
        # Or another player's roll could slip in between.
        lock_campaign(campaign_id)
        self.caller, self.campaign_id = caller, campaign_id
        rolls = LoggedRoll.objects.filter(table=campaign_id)
        self.last = rolls.order_by("-id").values_list("id", flat=True).first() or 0

    def for_all(self, footer: str = "") -> list[Embed]:
        return self._embeds(self.caller.as_any_player(self.campaign_id), footer)

    def for_the_caller(self) -> list[Embed]:
        return self._embeds(enter(self.caller.user, self.campaign_id), "")

    def _embeds(self, access: Access, footer: str) -> list[Embed]:
        rows = list(visible_rolls(access).filter(id__gt=self.last).order_by("id")[: MOST_EMBEDS + 1])
        by_foes = made_by_foes(access, rows)
        return [
            report_embed(
                row.name, roll_view(access, row).report, footer="" if place else footer, by_foe=row.pk in by_foes
            )
            for place, row in enumerate(rows)
        ]
