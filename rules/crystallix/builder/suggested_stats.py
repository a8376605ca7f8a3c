"""The ways in which EXP could raise a stat."""

from rules.crystallix.character import CrystallixCharacter, Stats
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.stats import MOST_RAW, derivations, raw_value
from rules.suggesting.suggester import Candidate, Trial

WHY = {
    "health": "Health gives hit points, the damage that you can take before you fall.",
    "flux": "Flux is a store of luck that you spend to bend a roll, as the game master allows.",
    "agility": "Agility lets you act sooner, and gives the agility points (AGI) that pay for each turn's moves.",
    "versatility": "Versatility gives the Allocation Points that pay for attacks, spells and skills.",
    "magic": "Magic sets the damage and accuracy of your spells and magic attacks.",
    "tech": "Tech sets the damage and accuracy of your gadgets and tech attacks.",
    "dodge": "Dodge makes enemies miss, and a miss deals only a part of its damage.",
    "react": "React gives the points with which you block or parry a few blows in each battle.",
}


def room_in(stats: Stats, stat: str) -> int:
    return max(MOST_RAW - raw_value(stats, stat), 0)


def improvements(now: Trial[CrystallixCharacter], rules: CrystallixRules, stat: str, exp: int) -> list[int]:
    """List the amounts of EXP, up to this much, that would each just reach a better number on the sheet."""
    stats = now.character.build.stats
    raw, amounts = raw_value(stats, stat), range(1, min(exp, room_in(stats, stat)) + 1)
    scales = [each.scale for each in derivations(rules.house) if each.raw == stat]
    if not scales:
        return list(amounts)
    values = [[scale.at(raw + points) for scale in scales] for points in range(len(amounts) + 1)]
    return [points for points in amounts if values[points] > values[points - 1]]


def raised(now: Trial[CrystallixCharacter], stat: str, points: int, *, from_to: bool = False) -> Candidate:
    raw = raw_value(now.character.build.stats, stat)
    name = f"{stat.title()} {f'{raw} → ' if from_to else ''}{raw + points}"
    return Candidate(f"build.stats.{stat}", name, {"build": {"stats": {stat: raw + points}}}, WHY[stat], points)
