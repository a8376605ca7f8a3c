"""What the GM writes on a character: quirks and Chronomentia."""

from rules.crystallix.catalog.types import Band, CrystallixCatalog
from rules.crystallix.character import CrystallixBuild
from rules.fields import in_order
from rules.play.actors import Scene
from rules.sheet import Sheet, Stat
from rules.wording import number


def band_of(points: int, catalog: CrystallixCatalog) -> Band:
    bands = sorted(catalog.chronomentia.values(), key=lambda band: band.least)
    return next((band for band in reversed(bands) if band.least <= points), bands[0])


def after_a_session(points: int, catalog: CrystallixCatalog) -> int:
    return max(points + band_of(points, catalog).per_session, 0)


def set_chronomentia(scene: Scene, points: int, catalog: CrystallixCatalog) -> None:
    before = scene.actor.character.build.chronomentia
    if points != before:
        scene.actor.write(("build", "chronomentia"), points)
        scene.say(f"Chronomentia {number(before)} → {number(points)}: {band_of(points, catalog).name}.")


def evaluate_chronomentia(sheet: Sheet, build: CrystallixBuild, catalog: CrystallixCatalog) -> None:
    sheet.check_range("chronomentia", "Chronomentia", build.chronomentia, 0)
    stat = Stat("Chronomentia", remark=band_of(build.chronomentia, catalog).name)
    sheet.stats["chronomentia"] = stat.add("From warping", build.chronomentia)


def check_quirks(sheet: Sheet, build: CrystallixBuild) -> None:
    for quirk_id, quirk in in_order(build.quirks):
        if not (quirk.pro.strip() and quirk.con.strip()):
            sheet.note("missing_choice", f"quirks.{quirk_id}", "A quirk needs both a pro and a con.")
