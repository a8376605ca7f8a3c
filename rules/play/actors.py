"""Characters while an action happens to them, and the record of what it did."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from rules.character import ActiveStatus, CharacterT
from rules.documents import Document, Path, combine, patch_at, split
from rules.fields import MAX_COUNT, MAX_NUMBER, next_order, unused_key
from rules.gear import Belonging, stacked
from rules.play.rolling import Dice, Roll
from rules.sheet import Sheet
from rules.wording import number


@dataclass(frozen=True)
class Combatant(Generic[CharacterT]):
    id: str
    character: CharacterT
    sheet: Sheet
    unrevealed: bool = False
    """If this is set, players may not know the combatant's numbers."""


class Actor(Generic[CharacterT]):
    """A working copy of a combatant. `character` and `sheet` stay as they were; the changes add up to a patch."""

    def __init__(self, combatant: Combatant[CharacterT]) -> None:
        self.id, self.character, self.sheet = combatant.id, combatant.character, combatant.sheet
        self.unrevealed = combatant.unrevealed
        self.pools = {key: pool.current for key, pool in self.sheet.pools.items()}
        self.statuses = dict(self.character.play.statuses)
        self.gear = dict(self.character.gear)
        self.money = 0
        """This is the money gained, or if negative, spent."""
        self._written: Document = {}
        self._touched: set[str] = set()

    def set(self, pool: str, value: int) -> None:
        self.pools[pool] = self.sheet.pools[pool].within(value)
        self._touched.add(pool)

    def change(self, pool: str, by: int) -> int:
        """Change a pool within its limits, and return how much it really changed."""
        before = self.pools[pool]
        self.set(pool, before + by)
        return self.pools[pool] - before

    def refill(self, pool: str) -> None:
        self.set(pool, self.sheet.pools[pool].start)

    def has_status(self, key: str) -> bool:
        return any(active.status == key for active in self.statuses.values())

    def add_status(
        self, key: str, rounds: int | None, levels: int = 1, choice: str | None = None, *, stacks: bool = False
    ) -> None:
        """Add or renew a status. If it stacks its levels add up, and otherwise the higher level stands."""
        same = (entry for entry in self.statuses.items() if (entry[1].status, entry[1].choice) == (key, choice))
        status_id, old = next(same, (unused_key(key, self.statuses), None))
        if old:
            levels = old.levels + levels if stacks else max(old.levels, levels)
        order = old.order if old else next_order(self.statuses)
        self.statuses[status_id] = ActiveStatus(
            status=key, rounds=rounds, levels=min(levels, MAX_COUNT), choice=choice, order=order
        )

    def end_statuses(self, ends: Callable[[ActiveStatus], bool]) -> list[ActiveStatus]:
        return [self.statuses.pop(status_id) for status_id, active in list(self.statuses.items()) if ends(active)]

    def use_up(self, thing: Belonging, charges: int = 1) -> None:
        """Spend an item's charges, and the item itself with its last one. An item without charges has one use."""
        entry, each = self.gear[thing.id], thing.charges or 1
        spent, used = divmod(min(entry.used, each - 1) + charges, each)
        if spent >= entry.quantity:
            del self.gear[thing.id]
        else:
            self.change_gear(thing.id, quantity=entry.quantity - spent, used=used)

    def change_gear(self, gear_id: str, **fields: Any) -> None:
        self.gear[gear_id] = self.gear[gear_id].model_copy(update=fields)

    def gain(self, entry: Any, *, stacks: bool) -> None:
        """Add a gear entry, which must be of the game's own type."""
        gear_id, joined = stacked(self.gear, entry, stacks=stacks)
        self.gear[gear_id] = joined

    def write(self, path: Path, value: Any) -> None:
        """Make any other change, such as to mastery in the build. An object is merged in, and None removes."""
        capped = min(value, MAX_NUMBER) if type(value) is int else value
        self._written = combine(self._written, patch_at(path, capped))

    def patch(self) -> Document:
        patch = self._written
        for key in sorted(self._touched):
            # A pool at its start isn't stored, so that a full one stays full when its maximum rises.
            value = None if self.pools[key] == self.sheet.pools[key].start else self.pools[key]
            patch = combine(patch, patch_at(("play", *split(key)), value))
        for path, before, after in (
            (("play", "statuses"), self.character.play.statuses, self.statuses),
            (("gear",), self.character.gear, self.gear),
        ):
            for key in sorted(before.keys() | after.keys()):
                if before.get(key) != after.get(key):
                    entry = after[key].model_dump(mode="json") if key in after else None
                    patch = combine(patch_at((*path, key), entry), patch)
        return patch

    def pool_changes(self) -> list[str]:
        """Describe each pool that changed, as in "HP 585 → 573"."""
        return [
            f"{pool.label} {number(pool.current)} → {number(self.pools[key])}"
            for key, pool in self.sheet.pools.items()
            if pool.current != self.pools[key]
        ]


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

    def at_each_target(self, answers: Mapping[str, Any], resolve: Callable[["Scene", Mapping[str, Any]], None]) -> None:
        """Resolve the action against each target. With several, each gets its own scene and a line in the report."""
        if len(self.aimed) < 2:
            resolve(self, answers)
            return
        reports, concealed = [], []
        for target, own_answers in self.aimed:
            scene = Scene(self.actor, target, self.dice, Report(""))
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
        return Scene(target, self.actor, self.dice.theirs, Report("", result))

    def public_report(self) -> Report:
        """Give the finished report as players read it."""
        report, others = self.report, [each for each, _ in self.aimed if each is not self.actor]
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
