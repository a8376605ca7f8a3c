"""Copies the icons that the `icons.toml` files name into static/, and removes the rest.

python -m tests.vendor_icons path/to/@iconify-json/game-icons/icons.json
"""

import json
import sys
from pathlib import Path

from questhall.http.game_icons import FOLDER, SHARED, read_icons

ROOT = Path(__file__).parents[1]
VENDORED = ROOT / "static" / FOLDER


def named():
    return {name for file in (SHARED, *ROOT.glob("rules/*/icons.toml")) for name in read_icons(file).names()}


def vendor(package):
    icons, names = package["icons"], named()
    if unknown := sorted(names - set(icons)):
        sys.exit(f"The set has no icons called {', '.join(unknown)}.")
    for file in VENDORED.glob("*.svg"):
        file.unlink()
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" id="icon" viewBox="0 0 {package["width"]} {package["height"]}">'
    for name in names:
        (VENDORED / f"{name}.svg").write_text(f"{opening}{icons[name]['body']}</svg>\n")


if __name__ == "__main__":
    vendor(json.loads(Path(sys.argv[1]).read_text()))
