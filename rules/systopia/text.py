"""What Systopia's players call things on their sheets."""

from rules.systopia.sheet.levels import exp_for
from rules.text.form import ATTACKS, GEAR, LEVELS, Hint, TextForm

STATS = {"strength": "str", "endurance": "end", "agility": "agi, agl", "mental": "mnt, men, ment"}
STAT = Hint(spellings={also.split(",")[0]: key for key, also in STATS.items()})
ELEMENT = Hint(names=("elements",), spellings={"ice": "ice-water", "water": "ice-water", "electric": "electricity"})
# As on a controller.
BUTTONS = {
    "b": "neutral-special",
    "neutral b": "neutral-special",
    "side b": "side-special",
    "forward b": "side-special",
    "forward special": "side-special",
    "up b": "up-special",
    "down b": "down-special",
    "side smash": "forward-smash",
    "neutral a": "neutral-attack",
    "forward a": "forward-attack",
    "up a": "up-attack",
    "down a": "down-attack",
}


class SystopiaText(TextForm):
    money = "Coins"
    totals = {
        "hp": "hit points, health",
        "sp": "smash points",
        "evasion": "eva, evade",
        "defense": "def, defence",
        "initiative": "init",
    }
    attack_totals = {"damage": "damage, dmg", "accuracy": "accuracy, acc", "dc": "DC", "tp": "TP", "sp": "SP"}
    hints = {
        **{f"build.stats.{key}": Hint(also=also, always=True, gives="{}_mod") for key, also in STATS.items()},
        "build.past_mental": Hint("Past Mental", names=(LEVELS,), alone=0),
        "build.skills": Hint(also="skill", names=("skills",), bare=True, alone=0),
        "build.abilities": Hint(also="ability", names=("abilities",), bare=True),
        "build.ability_choices": Hint(names=("abilities",)),
        "build.ability_choices.element": ELEMENT,
        "build.ability_choices.weakness": ELEMENT,
        "build.ability_choices.stat": STAT,
        "build.ability_choices.status": Hint(names=("status_effects",)),
        "build.resistances": Hint("Granted resistances", names=("elements",), alone=0),
        "build.super_bonuses": Hint(also="super bonus"),
        "build.attacks": Hint(
            also="moves, moveset, move list, normals, normal moves, normal attacks",
            headings={
                "special moves, specials, special attacks": {"type": "melee"},
                "smashes, smash moves, smash attacks": {"type": "smash"},
            },
        ),
        "build.attacks.slot": Hint(names=("slots",), spellings=BUTTONS, bare=True, leads=True),
        "build.attacks.type": Hint(spellings={"magic": "magical"}, bare=True, always=True),
        "build.attacks.grade": Hint(bare=True),
        "build.attacks.uses": STAT,
        "build.attacks.element": Hint(names=ELEMENT.names, spellings=ELEMENT.spellings, bare=True),
        "build.attacks.extra_elements": ELEMENT,
        "build.attacks.weapon": Hint(also="with", names=(GEAR,)),
        "build.attacks.benefits": Hint(also="benefit", names=("benefits",), bare=True),
        "build.attacks.drawbacks": Hint(also="drawback", names=("drawbacks",), bare=True),
        "build.attacks.status.effects": Hint("Effect"),
        "build.attacks.status.effects.effect": Hint(names=("status_effects",), heads=True),
        "build.attacks.status.effects.element": ELEMENT,
        "build.attacks.combo": Hint("Combo into", names=(ATTACKS,)),
        "build.attacks.random_moves": Hint("Random move", names=(ATTACKS,)),
        "play.turn.opener": Hint(names=(ATTACKS,)),
        "play.mimicry.attack.status.effects.effect": Hint(names=("status_effects",), heads=True),
        "play.overdrive": Hint(names=(ATTACKS,), alone=0),
        "play.gauges": Hint(names=(ATTACKS,), alone=0),
    }

    def exp_for(self, level: int) -> int:
        return exp_for(level)
