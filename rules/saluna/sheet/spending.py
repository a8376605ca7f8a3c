"""The choices that stay made once a character is approved."""

from rules.advancement import exp_for
from rules.documents import Document
from rules.saluna.character import SalunaCharacter
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.levels import perimeter_choices


def spent(character: SalunaCharacter, ruleset: SalunaRules) -> Document:
    """A choice that counts for nothing yet, such as an advance above the current level, is still free."""
    build, race = character.build, ruleset.catalog.races.get(character.build.race or "")
    advances = {
        level: {"perimeter": advance.perimeter}
        for level, advance in build.advances.items()
        if exp_for(int(level)) <= build.exp and advance.perimeter in perimeter_choices(int(level))
    }
    crafts = {key: {"craft": training.craft} for key, training in build.abilities.items() if training.exp}
    origins = build.model_dump(include={"race", "job", *([race.choice] if race and race.choice else [])})
    return origins | {"advances": advances, "abilities": crafts}
