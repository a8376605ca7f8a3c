"""Skills, the catalog's and the player's own: a raw stat plus ranks. Book: Skills."""

from rules.crystallix.character import CrystallixBuild
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.stats import raw_value
from rules.fields import in_order
from rules.sheet import Sheet, Standing, Stat
from rules.wording import counted

RANK_COST = 2
# Ruling: the-changelog.
MOST_RANKS = 20


def skill_key(key: str) -> str:
    return f"{key.replace('-', '_')}_skill"


def own_skill_key(skill_id: str) -> str:
    return f"own_skill:{skill_id}"


def evaluate_skills(sheet: Sheet, build: CrystallixBuild, rules: CrystallixRules) -> None:
    def trained(name: str, stat: str, ranks: int, path: str, standing: Standing = "book") -> Stat:
        sheet.check_range(path, f"Ranks in {name}", ranks, 0, MOST_RANKS)
        ranks = max(ranks, 0)
        sheet.budgets["allocation"].spend(f"{name}, {counted(ranks, 'rank')}", ranks * RANK_COST)
        return Stat(name).add(stat.title(), raw_value(build.stats, stat), standing).add("Ranks", ranks)

    for key in build.skills:
        sheet.look_up(rules.catalog.skills, key, f"skills.{key}", "skill")
    for key, skill in rules.catalog.skills.items():
        stat, ranks = skill.stat or rules.house.craft_stat, build.skills.get(key, 0)
        standing: Standing = "book" if skill.stat else "default"
        sheet.stats[skill_key(key)] = trained(skill.name, stat, ranks, f"skills.{key}", standing)
    for skill_id, own in in_order(build.own_skills):
        sheet.stats[own_skill_key(skill_id)] = trained(own.title, own.stat, own.ranks, f"own_skills.{skill_id}.ranks")
