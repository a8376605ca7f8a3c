"""What Crystallix's players call things on their sheets."""

import re

from rules.crystallix.sheet.attacks import WHOLE_SHARE
from rules.text.form import ATTACKS, GEAR, Hint, TextForm
from rules.text.kinds import Kind
from rules.text.words import NUMBER, whole
from rules.wording import number

# Each raw stat, and the total that a sheet shows after its arrow.
STATS = {
    "health": "hp",
    "flux": "flux",
    "agility": "agi",
    "versatility": "",
    "magic": "magic",
    "tech": "tech",
    "dodge": "dodge",
    "react": "",
}
SHORT = {"versatility": "vers, ver", "magic": "mag", "react": "reaction"}
TYPES = {"type a": "normal", "a": "normal", "type b": "special", "b": "special"}


class Share(Kind):
    """Either side of the split: 60% DMG, or 40% ACC."""

    def write(self, value: int) -> str:
        return f"{number(value)}% damage"

    def read(self, text: str) -> int | None:
        side, share = r"(?P<side>acc|accuracy|dmg|damage)", rf"(?P<share>{NUMBER})\s*+%"
        found = re.fullmatch(rf"{share}\s*+{side}", text, re.I) or re.fullmatch(rf"{side}[\s:=]*+{share}", text, re.I)
        if not found:
            return None
        return whole(found["share"]) if found["side"][0] in "dD" else WHOLE_SHARE - whole(found["share"])


def _raw_stat(key: str) -> Hint:
    also = f"{key} raw val, {key} raw value, {key} raw, raw {key}, {SHORT.get(key, '')}"
    return Hint(also=also, always=True, gives=STATS[key])


class CrystallixText(TextForm):
    money = "Coins"
    groups = "durability, ability, offense, offence, defense, defence, output"
    totals = {"hp": "hit points", "agi": "", "actions": "", "parry_points": "parry", "block_points": "block"}
    other_totals = {"normal": "", "magitek": "", "allocation": "ap, allocation"}
    attack_totals = {"accuracy": "accuracy, acc", "damage": "damage, dmg", "agi": "AGI"}
    hints = {
        **{f"build.stats.{key}": _raw_stat(key) for key in STATS},
        "build.skills": Hint(also="skill", names=("skills",), bare=True, alone=0, most=20, gives="{}_skill"),
        "build.own_skills": Hint(also="custom skills, other skills"),
        "build.own_skills.stat": Hint(bare=True, always=True),
        "build.own_skills.ranks": Hint(also="rank"),
        "build.spells": Hint(also="spell, spells known, spell list", names=("spells",), bare=True),
        "build.spells.stored": Hint(also="spellbook, in spellbook, stored, book"),
        "build.attacks": Hint(
            also="attack, moves, normals, normal attacks",
            headings={"specials, special attacks": {"type": "special"}, "supers, super attacks": {"type": "super"}},
        ),
        "build.attacks.type": Hint(spellings=TYPES, bare=True, always=True),
        "build.attacks.allocated": Hint(spellings={"benched": False}),
        "build.attacks.damage_share": Hint(also="split", bare=True, kind=Share()),
        "build.attacks.weapons": Hint("With", "weapon, weapons", (GEAR,), bare=True),
        "build.attacks.range": Hint(
            spellings={"short": "close", "short range": "close", "close range": "close", "long range": "long"},
            bare=True,
        ),
        "build.attacks.source": Hint(bare=True),
        "build.attacks.modules": Hint(also="module, mods", names=("modules",), bare=True),
        "build.attacks.requirement": Hint(also="requires", names=("requirements",), bare=True),
        "build.quirks": Hint(also="quirk"),
        "gear.upgrades.accuracy": Hint("Accuracy", "acc"),
        "gear.upgrades.damage": Hint("Damage", "dmg"),
        "gear.upgrades.other": Hint("Other"),
        "play.spell_uses": Hint("Spell uses left", names=("spells",), alone=0),
        "play.notes": Hint("Battle record"),
        "play.refills": Hint(names=(ATTACKS,), alone=0),
    }
