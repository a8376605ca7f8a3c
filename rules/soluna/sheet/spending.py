"""The choices that stay made once a character is approved."""

from rules.advancement import exp_for
from rules.documents import Document
from rules.soluna.character import SolunaBuild


def spent(build: SolunaBuild) -> Document:
    # A choice for a level that isn't reached yet is ignored, so it can still change.
    advances = {
        level: {"perimeter": advance.perimeter}
        for level, advance in build.advances.items()
        if exp_for(int(level)) <= build.exp
    }
    return {"skills": build.skills, "advances": advances}
