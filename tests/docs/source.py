"""The product's own text, to look the manual's words up in."""

from functools import cache

from tests.server import ROOT

FOLDERS = ("campaigns", "questhall", "rules", "sheets", "static", "templates")


@cache
def source():
    files = (file for folder in FOLDERS for file in (ROOT / folder).rglob("*") if "vendor" not in file.parts)
    return "\n".join(file.read_text() for file in files if file.suffix in (".css", ".html", ".js", ".py", ".toml"))
