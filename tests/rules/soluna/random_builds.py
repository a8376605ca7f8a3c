"""Legal Soluna characters, made blindly. The contract is in tests/rules/suggesting.py."""

EXPS = (0, 900, 4900, 39_900)
HOUSE_RULES = [
    {"extra_skill_points": 7},
    {"extra_skill_points": -1},
    {"inherent_dice": 0},
    {"inherent_dice": 3, "ties_succeed": True},
    {"item_healing": 0, "limited_turns": True},
]
MOST_DICE = 30


def random_character(random, ruleset, exp, share=1.0):
    catalog, level = ruleset.catalog, min(1 + exp // 100, 400)
    build = {"exp": exp, "skills": {}, "advances": {}}
    skills = [key for key in catalog.skills if key not in ruleset.retired]
    points = round(share * (2 + level // 3 + ruleset.house.extra_skill_points))
    picks = random.choices(skills, k=max(points, 0))
    if random.random() < share:
        alignment, die = (random.choice(list(each.values())) for each in (catalog.alignments, catalog.health_dice))
        build |= {"alignment": alignment.key, "race": die.name, "health_die": die.sides}
        picks[:1] = [random.choice([key for key in skills if catalog.skills[key].perimeter == alignment.perimeter])]
    for key in picks:
        build["skills"][key] = build["skills"].get(key, 0) + 1
    for gained in range(2, level + 1):
        if random.random() < share:
            advance = build["advances"][str(gained)] = {"health": random.randint(1, build.get("health_die", 12))}
            if gained % 4 == 0:
                advance["perimeter"] = random.choice(list(catalog.perimeters))
    money, gear = share * ruleset.house.starting_money, {}
    for item in random.sample(list(ruleset.current_items.values()), 4):
        if item.price <= money:
            money, gear[item.key] = money - item.price, {"item": item.key, "equipped": item.kind != "item"}
    return {"build": build, "gear": gear}


def unspent(sheet, character, ruleset):
    has_room = any(sheet[f"{key.replace('-', '_')}_dice"] < MOST_DICE for key in ruleset.catalog.skills)
    points = ["skill points"] if sheet.budgets["skill_points"].left > 0 and has_room else []
    raised = {int(level) for level, advance in character.build.advances.items() if advance.perimeter}
    return points + [f"level {level}'s perimeter" for level in range(4, sheet["level"] + 1, 4) if level not in raised]
