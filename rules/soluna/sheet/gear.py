"""The augments on a piece of gear, and which gear works."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.gear import Belonging, Belongings
from rules.modifiers import Source
from rules.sheet import Sheet
from rules.soluna.catalog.modifiers import FLAT_STATS
from rules.soluna.catalog.types import Augment, BaseItem, SolunaCatalog
from rules.soluna.character import SolunaBuild
from rules.soluna.sheet.hardness import entry_of, unbroken

CRAFTED_WITH = "Crafted with "
TYPES_OF_KIND = {
    "weapon": ("equipment", "weapon", "melee"),
    "armor": ("equipment", "armor"),
    "shield": ("equipment", "shield"),
    "accessory": ("equipment",),
}


# Ruling: custom-gear.
def types_of(belonging: Belonging) -> tuple[str, ...]:
    """Give the types that decide which augments fit. A weapon that isn't ranged is a melee weapon."""
    if not isinstance(belonging.item, BaseItem):
        return TYPES_OF_KIND.get(belonging.kind, ())
    types = belonging.item.types
    return (*types, "melee") if belonging.kind == "weapon" and not {"ranged", "melee"} & {*types} else types


# Book: Magical and Nanobot Items.
def why_not_fitted(augment: Augment, types: Iterable[str], others: Iterable[Augment]) -> str:
    """Say why the augment can't go on an item of these types beside the others, or nothing if it can."""
    if augment.fits and not set(augment.fits) & set(types):
        return f"Fits only {augment.fits_in_words}."
    for other in others:
        if {augment.craft, other.craft} == {"magic", "nanobot"}:
            return f"Magic and nanobots can't share an item, and this has {other.name}."
        if other.key in augment.excludes:
            return f"Can't go with {other.name}."
    return ""


def listed_augments(belonging: Belonging, catalog: SolunaCatalog) -> dict[str, int]:
    """Give the augments that an entry names. Release 0.1.0 kept a crafted item's only in its description."""
    entry = entry_of(belonging)
    if entry.augments is not None or not entry.description.startswith(CRAFTED_WITH):
        return {key: copies for key, copies in (entry.augments or {}).items() if copies}
    keys, found = {augment.name: key for key, augment in catalog.augments.items()}, {}
    for words in entry.description.removeprefix(CRAFTED_WITH).removesuffix(".").split(" · "):
        name, _, copies = words.rpartition(" ×")
        if words in keys:
            found[keys[words]] = 1
        elif name in keys and copies.isdecimal() and len(copies) <= 3:
            found[keys[name]] = int(copies)
    return found


def augments_of(belonging: Belonging, catalog: SolunaCatalog) -> list[tuple[Augment, int]]:
    """List the augments that fit the piece, each with its copies."""
    fitted: list[tuple[Augment, int]] = []
    for key, copies in listed_augments(belonging, catalog).items():
        augment = catalog.augments.get(key)
        if augment and not why_not_fitted(augment, types_of(belonging), (other for other, _ in fitted)):
            fitted.append((augment, copies if augment.repeats else 1))
    return fitted


def augment_source(augment: Augment, copies: int) -> Source:
    """Leave out the flat bonuses, which count as the piece's `bonuses`."""
    return Source(augment.name, [each for each in augment.modifiers if each.stat not in FLAT_STATS], copies)


def gear_sources(belonging: Belonging, catalog: SolunaCatalog) -> Iterator[Source]:
    if isinstance(belonging.item, BaseItem) and belonging.item.modifiers:
        yield Source(belonging.name, belonging.item.modifiers)
    yield from (augment_source(*each) for each in augments_of(belonging, catalog))


def is_magical(belonging: Belonging, catalog: SolunaCatalog) -> bool:
    return any(augment.craft == "magic" for augment, _ in augments_of(belonging, catalog))


def needs_nanobots(belonging: Belonging, catalog: SolunaCatalog) -> bool:
    return any(augment.craft == "nanobot" for augment, _ in augments_of(belonging, catalog))


# Book: Magical and Nanobot Items.
# Ruling: broken-gear.
def working_gear(gear: Belongings, build: SolunaBuild, catalog: SolunaCatalog) -> Belongings:
    """Keep what is whole, in hand and usable, each piece with its augments' flat bonuses."""
    return {
        gear_id: _with_augment_bonuses(each, catalog)
        for gear_id, each in unbroken(gear, catalog).items()
        if entry_of(each).dropped_at is None and not (build.nanobots is False and needs_nanobots(each, catalog))
    }


def _with_augment_bonuses(piece: Belonging, catalog: SolunaCatalog) -> Belonging:
    if not entry_of(piece).augments:
        return piece
    added: Counter[str] = Counter()
    for augment, copies in augments_of(piece, catalog):
        added.update(augment.gear_bonuses(copies))
    bonuses = dict(piece.bonuses)
    for key, bonus in added.items():
        # A crafted item has them in its own bonuses already.
        if not piece.entry.bonuses.get(key):
            bonuses[key] = bonuses.get(key, 0) + bonus
    return Belonging(piece.id, piece.name, piece.kind, bonuses, piece.entry, item=piece.item)


def check_augments(sheet: Sheet, gear: Belongings, build: SolunaBuild, catalog: SolunaCatalog) -> None:
    for piece in gear.values():
        entry, path = entry_of(piece), f"gear.{piece.id}"
        if entry.inflicts:
            sheet.look_up(catalog.statuses, entry.inflicts, f"{path}.inflicts", "status")
            if piece.kind in ("armor", "accessory") and not is_magical(piece, catalog):
                sheet.note("no_effect", f"{path}.inflicts", f"{piece.name} strikes nobody, so it gives no status.")
        if not entry.augments:
            continue
        fitted = [augment for augment, _ in augments_of(piece, catalog)]
        for key in listed_augments(piece, catalog):
            augment = sheet.look_up(catalog.augments, key, f"{path}.augments.{key}", "augment")
            if augment and augment not in fitted:
                why = why_not_fitted(augment, types_of(piece), fitted)
                sheet.problem("not_allowed", f"{path}.augments.{key}", f"{augment.name}: {why}")
        if piece.equipped and not build.nanobots and needs_nanobots(piece, catalog):
            if build.nanobots is None:
                sheet.note("ask_gm", "nanobots", f"{piece.name} needs nanobots. Say whether you have them.")
            else:
                sheet.note("no_effect", path, f"{piece.name} does nothing for someone without nanobots.")
