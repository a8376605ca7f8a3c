"""Chronomentia: its points, their bands, and how they drift. Book: Chronomentia."""

from rules.crystallix.catalog.types import Band, CrystallixCatalog
from rules.crystallix.character import CrystallixBuild
from rules.sheet import Sheet, Stat


def band_of(points: int, catalog: CrystallixCatalog) -> Band:
    bands = sorted(catalog.chronomentia.values(), key=lambda band: band.least)
    return next((band for band in reversed(bands) if band.least <= points), bands[0])


def after_a_session(points: int, catalog: CrystallixCatalog) -> int:
    return max(points + band_of(points, catalog).per_session, 0)


def evaluate_chronomentia(sheet: Sheet, build: CrystallixBuild, catalog: CrystallixCatalog) -> None:
    sheet.check_range("chronomentia", "Chronomentia", build.chronomentia, 0)
    stat = Stat("Chronomentia", remark=band_of(build.chronomentia, catalog).name)
    sheet.stats["chronomentia"] = stat.add("From warping", build.chronomentia)
