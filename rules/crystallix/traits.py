"""What the GM writes on a character: quirks and Chronomentia."""

from rules.crystallix.build import CrystallixBuild
from rules.crystallix.catalog_types import Band, CrystallixCatalog
from rules.fields import in_order
from rules.sheet import Sheet, Stat


def band_of(points: int, catalog: CrystallixCatalog) -> Band:
    bands = sorted(catalog.chronomentia.values(), key=lambda band: band.least)
    return next((band for band in reversed(bands) if band.least <= points), bands[0])


def evaluate_chronomentia(sheet: Sheet, build: CrystallixBuild, catalog: CrystallixCatalog) -> None:
    sheet.check_range("chronomentia", "Chronomentia", build.chronomentia, 0)
    stat = Stat("Chronomentia", remark=band_of(build.chronomentia, catalog).name)
    sheet.stats["chronomentia"] = stat.add("From warping", build.chronomentia)


def check_quirks(sheet: Sheet, build: CrystallixBuild) -> None:
    for quirk_id, quirk in in_order(build.quirks):
        if not (quirk.pro.strip() and quirk.con.strip()):
            sheet.note("missing_choice", f"quirks.{quirk_id}", "A quirk needs both a pro and a con.")
