"""A character in play, and its working copy while an action happens to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.character import ActiveStatus, CharacterT, Until
from rules.documents import Document, Path, combine, patch_at, split
from rules.fields import MAX_COUNT, MAX_NUMBER, next_order, unused_key
from rules.gear import Belonging, stacked
from rules.sheet import Sheet
from rules.wording import number

T = TypeVar("T")


@dataclass(frozen=True)
class Combatant(Generic[CharacterT]):
    id: str
    character: CharacterT
    sheet: Sheet
    unrevealed: bool = False
    """If this is set, players may not know the combatant's numbers."""
    memo: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)

    def remembered(self, key: Any, work_out: Callable[[], T]) -> T:
        """Work something out once for as long as the sheet stands.

        It may rest only on the build, the gear, the ruleset and `BattleRules.sheet_state`: never on a pool or a name.
        """
        if key not in self.memo:
            self.memo[key] = work_out()
        found: T = self.memo[key]
        return found


class Actor(Generic[CharacterT]):
    """A working copy of a combatant. `character` and `sheet` stay as they were; the changes add up to a patch."""

    def __init__(self, combatant: Combatant[CharacterT]) -> None:
        self.id, self.character, self.sheet = combatant.id, combatant.character, combatant.sheet
        self.combatant, self.unrevealed = combatant, combatant.unrevealed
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
        self,
        key: str,
        rounds: int | None,
        levels: int = 1,
        choice: str | None = None,
        *,
        stacks: bool = False,
        until: Until | None = None,
    ) -> None:
        """Add or renew a status. If it stacks its levels add up, and otherwise the higher level stands."""
        same = (entry for entry in self.statuses.items() if (entry[1].status, entry[1].choice) == (key, choice))
        status_id, old = next(same, (unused_key(key, self.statuses), None))
        if old:
            levels = old.levels + levels if stacks else max(old.levels, levels)
        order = old.order if old else next_order(self.statuses)
        self.statuses[status_id] = ActiveStatus(
            status=key, rounds=rounds, levels=min(levels, MAX_COUNT), choice=choice, order=order, until=until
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
        patch, pools, play = self._written, self.sheet.pools, {}
        for key in sorted(self._touched):
            # A pool at its start isn't stored, so that a full one stays full when its maximum rises.
            value = None if self.pools[key] == pools[key].start else self.pools[key]
            if "." in key:
                patch = combine(patch, patch_at(("play", *split(key)), value))
            else:
                play[key] = value
        if play:
            patch = {**patch, "play": patch.get("play", {}) | play}
        for path, before, after in (
            (("play", "statuses"), self.character.play.statuses, self.statuses),
            (("gear",), self.character.gear, self.gear),
        ):
            for key in sorted(before.keys() | after.keys()) if before != after else ():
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
