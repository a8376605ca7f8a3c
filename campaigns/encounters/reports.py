"""What a step adds to the roll log, for the players and for the GMs."""

from dataclasses import asdict, replace

from campaigns.encounters.opening import OpenEncounter
from rules.battle.battle import LogEntry
from rules.play.actors import Report
from rules.wording import listed
from sheets.models import LoggedRoll


def in_words(opened: OpenEncounter, happening: LogEntry) -> str:
    """Describe a step for the GM's list of steps."""
    report = _aimed(opened, happening, happening.report)
    return f"{opened.name(happening.unit)}: {report.title}" + (f". {report.result}" if report.result else "")


def logged(opened: OpenEncounter, happening: LogEntry) -> LoggedRoll:
    battle, access = opened.battle, opened.access
    unseen = opened.row.is_secret or any(battle.unit(each).hidden for each in (happening.unit, *happening.targets))
    full = _aimed(opened, happening, happening.report)
    public = None if unseen or not happening.public_report else _aimed(opened, happening, happening.public_report)
    hero = opened.heroes.get(happening.unit) if public else None
    return LoggedRoll(
        table_id=access.campaign.pk,
        character=hero.row if hero else None,
        # Its author would see it, and that may be the player whose turn ended.
        author=access.user if public else None,
        name=opened.name(happening.unit),
        gm_only=public is None,
        report=asdict(public or full),
        gm_report=asdict(full) if public and public != full else None,
    )


def _aimed(opened: OpenEncounter, happening: LogEntry, report: Report) -> Report:
    targets = [opened.name(target) for target in happening.targets if target != happening.unit]
    return replace(report, title=f"{report.title} at {listed(targets)}") if targets else report
