"""Legal characters whose points are spent blindly. The contract is in tests/rules/suggesting.py."""

from rules.documents import merge
from rules.registry import games

GAME = games()["crystallix"]
EXPS = (300, 600, 1200, 5000)
HOUSE_RULES = [
    {"extra_allocation": -60},
    {"extra_allocation": 150, "starting_money": 2000},
    {"hp": {"base": 100, "rate": "3"}, "dodge": {"rate": "1/2", "cap": 70}},
    {"agi": {"base": 1, "rate": "1/25"}, "actions": {"cap": 2}},
    {"magic": {"rate": "1/2"}, "magitek": {"rate": "1"}, "craft_stat": "tech"},
    {"uncanny_dodge": {"rate": "1/10"}, "stagger": {"rate": "1/100"}},
]
STATS = ("health", "flux", "agility", "versatility", "magic", "tech", "dodge", "react")


def random_character(random, ruleset, exp, share=1.0):
    stats, left = dict.fromkeys(STATS, 0), int(exp * share)
    while left > 0 and (open_stats := [key for key in STATS if stats[key] < 300]):
        key = random.choice(open_stats)
        points = min(random.randint(1, 20), left, 300 - stats[key])
        stats[key], left = stats[key] + points, left - points
    document = {"build": {"exp": exp, "stats": stats}}
    for number in range(60 if share else 0):
        # The first two are attacks, so that every build can fight.
        choice = attack if number < 2 else random.choice([attack, spell, skill])
        tried = merge(document, {"build": choice(random, ruleset.catalog, number)})
        sheet = GAME.evaluate(GAME.parse(tried), ruleset)
        points = sheet.budgets["allocation"]
        if sheet.legal and points.spent <= share * points.total and all(each.code != "ask_gm" for each in sheet.notes):
            document = tried
    money, wares = ruleset.house.starting_money * share, [each for each in ruleset.current_items.values() if each.price]
    for item in random.sample(wares, 8):
        if item.price <= money:
            document, money = merge(document, {"gear": {item.key: {"item": item.key}}}), money - item.price
    return document


def attack(random, catalog, number):
    kind = random.choice(["normal", "special", "super"]) if number else "normal"
    design = {"name": f"Attack {number}", "type": kind, "damage_share": random.randint(30, 90)}
    if kind == "normal":
        design["range"] = random.choice(["close", "long"]) if number else "close"
    else:
        source = design["source"] = random.choice(["magic", "tech", "magitek"])
        modules = [key for key, each in catalog.modules.items() if each.suits(source) and key != "weapon"]
        design["modules"] = dict.fromkeys(random.sample(modules, random.randint(2, 4)), 1)
    if kind == "super":
        design["requirement"] = random.choice(list(catalog.requirements))
    return {"attacks": {f"a{number}": design}}


def spell(random, catalog, number):
    return {"spells": {random.choice(learnable(catalog)).key: {}}}


def skill(random, catalog, number):
    return {"skills": {random.choice(list(catalog.skills)): random.randint(1, 10)}}


def learnable(catalog):
    return [each for each in catalog.spells.values() if not catalog.schools[each.school].granted_by_gm]


def unspent(sheet, character, ruleset):
    build, points, left = character.build, sheet.budgets["allocation"].left, []
    if sheet.budgets["exp"].left > 0:
        left += [key for key in STATS if getattr(build.stats, key) < 300]
    if points >= 2:
        left += [key for key in ruleset.catalog.skills if build.skills.get(key, 0) < 20]
    if build.stats.magic > 0:
        left += [
            each.key
            for each in learnable(ruleset.catalog)
            if each.allocation <= points and each.key not in build.spells
        ]
    return [key for key in left if key not in ruleset.retired]
