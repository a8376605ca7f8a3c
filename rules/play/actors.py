"""The scene that an action works on, with its actors, and the record of what it did."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.character import ActiveStatus, Edge, Until
from rules.play.combatants import Actor, Combatant
from rules.play.rolling import Dice, Roll

__all__ = ["Actor", "Combatant", "Report", "Scene"]


@dataclass(slots=True)
class Report:
    """What happened, for the players."""

    title: str
    result: str = ""
    """The result is a few words, such as "Hit for 52"."""
    success: bool | None = None
    total: int | None = None
    """The total is the number that matters: the damage, or the sum of the roll."""
    lines: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)


@dataclass
class Scene:
    """A scene is what an action works on. With no target, the answers to the action's prompts stand in for one."""

    actor: Actor[Any]
    target: Actor[Any] | None
    dice: Dice
    report: Report
    aimed: Sequence[tuple[Actor[Any], Mapping[str, Any]]] = ()
    """This lists every target, with the answers against it. `target` is the first."""
    public_lines: list[str] = field(default_factory=list)
    """Players read these in place of the report's lines, as they leave out an unrevealed NPC's numbers."""
    public_result: str = ""
    """If this is set, players read it in place of the report's result and total."""
    battlefield: Battlefield | None = None
    """This is None outside an encounter."""

    def until(self, whose: Actor[Any], edge: Edge) -> Until | None:
        """Time a status by someone's turns, from their next. Outside an encounter, there are only rounds."""
        if self.battlefield is None:
            return None
        under_way = edge == "end" and self.battlefield.state.turn == whose.id
        return Until(turn_of=whose.id, edge=edge, under_way=under_way or None)

    def battle_counts(self, active: ActiveStatus) -> bool:
        """Tell whether the battle counts this status's rounds, so that the game's usual rule must not."""
        return bool(self.battlefield and active.until and active.until.turn_of in self.battlefield.state.units)

    def ask_gm(self, key: str, title: str, question: str, choices: Mapping[str, str], **details: int | str) -> None:
        """Put a question to the GM, whose choice goes to `BattleRules.judged`. Outside an encounter it is only said."""
        self.say(f"For the GM: {question}")
        if self.battlefield:
            self.battlefield.ask_gm(
                self.actor.id, self.target.id if self.target else None, key, title, question, choices, details
            )

    def aimed_at(self, target: Actor[Any] | None) -> "Scene":
        """Make a scene in which this scene's actor acts on someone else. `retell` then adds it to the report."""
        return Scene(self.actor, target, self.dice, Report(""), battlefield=self.battlefield)

    def at_each_target(self, answers: Mapping[str, Any], resolve: Callable[["Scene", Mapping[str, Any]], None]) -> None:
        """Resolve the action against each target. With several, each gets its own scene and a line in the report."""
        if len(self.aimed) < 2:
            resolve(self, answers)
            return
        reports, concealed = [], []
        for target, own_answers in self.aimed:
            scene = self.aimed_at(target)
            resolve(scene, own_answers)
            reports.append(scene.report)
            concealed.append(scene.public_result)
            self.retell(target.character.name, scene)
        landed = sum(report.success is not False for report in reports)
        self.conclude(f"{landed} of {len(reports)} targets", landed > 0, sum(report.total or 0 for report in reports))
        if any(concealed):
            self.public_result = self.report.result

    def say(self, line: str, *, numbers_of: Iterable[Actor[Any] | None] = (), otherwise: str = "") -> None:
        """Add a line to the report. If any of `numbers_of` is an unrevealed NPC, players read `otherwise` instead."""
        self.report.lines.append(line)
        if public := otherwise if _any_unrevealed(numbers_of) else line:
            self.public_lines.append(public)

    def conclude(
        self,
        result: str,
        success: bool | None = None,
        total: int | None = None,
        *,
        numbers_of: Iterable[Actor[Any] | None] = (),
        otherwise: str = "Done",
    ) -> None:
        """Set the result. If any of `numbers_of` is an unrevealed NPC, players read `otherwise` instead."""
        self.report.result, self.report.success, self.report.total = result, success, total
        self.public_result = otherwise if _any_unrevealed(numbers_of) else ""

    def dice_of(self, roller: Actor[Any] | None) -> Dice:
        return self.dice if roller is self.actor else self.dice.theirs

    def retell(self, heading: str, other: "Scene") -> None:
        """Report all of another scene in one line."""
        for lines, result, details in (
            (self.report.lines, other.report.result, other.report.lines),
            (self.public_lines, other.public_result or other.report.result, other.public_lines),
        ):
            lines.append(" ".join(filter(None, (f"{heading}:", result and f"{result}.", *details))))

    def answered_by(self, target: Actor[Any], result: str = "") -> "Scene":
        """Make a scene in which the target acts on this scene's actor, as in a counterattack."""
        return Scene(target, self.actor, self.dice.theirs, Report("", result), battlefield=self.battlefield)

    def public_report(self) -> Report:
        """Give the finished report as players read it."""
        involved = self.battlefield.actors.values() if self.battlefield else [each for each, _ in self.aimed]
        report, others = self.report, [each for each in involved if each is not self.actor]
        has_secrets = self.public_result or self.public_lines != report.lines
        if not (has_secrets or self.actor.unrevealed or _any_unrevealed(others)):
            return report
        if self.actor.unrevealed and not others:
            # The rest of the report would only give away the actor's numbers.
            result = {None: "", True: "Success", False: "Failure"}[report.success]
            return Report(report.title, result, report.success)
        return replace(
            report,
            result=self.public_result or report.result,
            total=None if self.public_result else report.total,
            lines=self.public_lines,
            rolls=self.dice.rolls_by(actor=not self.actor.unrevealed, targets=not _any_unrevealed(others)),
            changes=[] if self.actor.unrevealed else report.changes,
        )


def _any_unrevealed(actors: Iterable[Actor[Any] | None]) -> bool:
    return any(actor is not None and actor.unrevealed for actor in actors)
