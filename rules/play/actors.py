"""Characters while an action happens to them, and the record of what it did."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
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


class Actor(Generic[CharacterT]):
    """A working copy of a combatant. `character` and `sheet` stay as they were; the changes add up to a patch."""

    def __init__(self, combatant: Combatant[CharacterT]) -> None:
        self.id, self.character, self.sheet = combatant.id, combatant.character, combatant.sheet
        self.pools = {key: pool.current for key, pool in self.sheet.pools.items()}
        self.statuses = dict(self.character.play.statuses)
        self.gear = dict(self.character.gear)
        self.money = 0
        """Gained, or if negative, spent."""
        self._written: Document = {}
        self._touched: set[str] = set()

    def set(self, pool: str, value: int) -> None:
        self.pools[pool] = self.sheet.pools[pool].within(value)
        self._touched.add(pool)

    def change(self, pool: str, by: int) -> int:
        """Gives how much it really changed."""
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
        """The same status again renews it. Its levels add up if it stacks; otherwise the higher stands."""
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
        """Spends charges, and the thing itself with its last one. Without charges, a thing is one use."""
        entry, each = self.gear[thing.id], thing.charges or 1
        spent, used = divmod(min(entry.used, each - 1) + charges, each)
        if spent >= entry.quantity:
            del self.gear[thing.id]
        else:
            self.change_gear(thing.id, quantity=entry.quantity - spent, used=used)

    def change_gear(self, gear_id: str, **fields: Any) -> None:
        self.gear[gear_id] = self.gear[gear_id].model_copy(update=fields)

    def gain(self, entry: Any, *, stacks: bool) -> None:
        """Adds a gear entry, of the game's own type."""
        gear_id, joined = stacked(self.gear, entry, stacks=stacks)
        self.gear[gear_id] = joined

    def write(self, path: Path, value: Any) -> None:
        """Any other change, such as mastery in the build. An object is merged in, and None removes."""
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
        """Such as "HP 585 → 573"."""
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
    """In a few words, such as "Hit for 52"."""
    success: bool | None = None
    total: int | None = None
    """The number that matters: the damage, or the roll's total."""
    lines: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)


@dataclass
class Scene:
    """What an action works on. With no target, the action's asks stand in for one."""

    actor: Actor[Any]
    target: Actor[Any] | None
    dice: Dice
    report: Report
    aimed: Sequence[tuple[Actor[Any], Mapping[str, Any]]] = ()
    """Every target, with the answers against it. `target` is the first."""

    def at_each_target(self, answers: Mapping[str, Any], resolve: Callable[["Scene", Mapping[str, Any]], None]) -> None:
        """With several targets, each gets a scene of its own and a line in the report."""
        if len(self.aimed) < 2:
            resolve(self, answers)
            return
        reports = []
        for target, own_answers in self.aimed:
            scene = Scene(self.actor, target, self.dice, Report(""))
            resolve(scene, own_answers)
            reports.append(scene.report)
            result = f"{scene.report.result}." if scene.report.result else ""
            self.say(" ".join(filter(None, (f"{target.character.name}:", result, *scene.report.lines))))
        landed = sum(report.success is not False for report in reports)
        self.conclude(f"{landed} of {len(reports)} targets", landed > 0, sum(report.total or 0 for report in reports))

    def say(self, line: str) -> None:
        self.report.lines.append(line)

    def conclude(self, result: str, success: bool | None = None, total: int | None = None) -> None:
        self.report.result, self.report.success, self.report.total = result, success, total
