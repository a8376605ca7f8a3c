"""Legal Systopia characters whose points are spent blindly."""

from rules.documents import merge, patch_at
from rules.registry import games
from rules.systopia.builder.suggested_attacks import MOST_SPECIALS
from rules.systopia.sheet.levels import exp_for

GAME = games()["systopia"]
EXPS = [exp_for(level) for level in (30, 60, 100, 200)]
HOUSE_RULES = [
    {"drawback_cap": 0, "specials_only": True, "items_carried": 1},
    {"specials_only": False, "status_rounds": 5, "starting_money": 20_000},
    {"extra_power_points": 25, "extra_ability_points": 7, "extra_skill_points": 30, "extra_move_points": 12},
    {"extra_power_points": -15, "extra_ability_points": -6, "extra_move_points": -5, "saved_damage_percent": 0},
]
STATS = ("strength", "endurance", "agility", "mental")
TRIES = 40


class Builder:
    def __init__(self, random, ruleset, exp, share):
        self.random, self.ruleset, self.share, self.document = random, ruleset, share, {"build": {"exp": exp}}
        self.character = GAME.parse(self.document)
        self.sheet = GAME.evaluate(self.character, ruleset)

    def attempt(self, patch):
        """Keeps a patch that is legal, and that doesn't pay for something with no effect."""
        document = merge(self.document, patch)
        character = GAME.parse(document)
        sheet = GAME.evaluate(character, self.ruleset)
        if sheet.legal and not any(note.code in ("no_effect", "default_restriction") for note in sheet.notes):
            self.document, self.character, self.sheet = document, character, sheet
            return True
        return False

    def spend(self, budget, step):
        failures = 0
        while failures < TRIES and budget(self.sheet).spent < self.share * budget(self.sheet).total:
            failures = 0 if self.attempt({"build": step(self.character.build)}) else failures + 1

    def stat(self, build):
        key = self.random.choice(STATS)
        return {"stats": {key: getattr(build.stats, key) + 1}}

    def ability(self, build):
        key = self.random.choice(list(self.ruleset.catalog.abilities))
        choices = {"element": "fire", "weakness": "wind", "stat": "agility", "foe": "Robots", "status": "fear"}
        chosen = {each: choices[each] for each in self.ruleset.catalog.abilities[key].choices}
        return {"abilities": {key: build.abilities.get(key, 0) + 1}, "ability_choices": {key: chosen or None}}

    def skill(self, build):
        key = self.random.choice(list(self.ruleset.catalog.skills))
        ranks = min(self.sheet.budgets["skill_points"].left, self.random.randint(1, self.sheet["level"]))
        return {"skills": {key: build.skills.get(key, 0) + ranks}}

    def grade(self, build):
        grades = list(self.ruleset.catalog.grades)
        rising = [key for key, each in build.attacks.items() if self.is_special(each) and each.grade != "omega"]
        if not rising:
            return {"attacks": {f"extra{len(build.attacks)}": self.attack("special")}}
        key = self.random.choice(rising)
        return {"attacks": {key: {"grade": grades[grades.index(build.attacks[key].grade) + 1]}}}

    def is_special(self, attack):
        return self.ruleset.catalog.attack_types[attack.type].family == "special"

    def attack(self, family):
        kind = self.random.choice(("melee", "ranged", "magical")) if family == "special" else family
        stats = self.character.build.stats
        uses = "mental" if kind == "normal" and stats.mental > stats.strength else "strength"
        return {"type": kind, "uses": uses, "name": self.random.choice(("", "Wallop", "Zap"))}

    def benefit(self, attack_id, build):
        """Combo and Random Attack are left out, as they are wasted without further moves."""
        catalog, attack = self.ruleset.catalog, build.attacks[attack_id]
        key = self.random.choice([key for key in catalog.benefits if key not in ("combo", "random-attack", "element")])
        patch = {"benefits": {key: attack.benefits.get(key, 0) + 1}}
        if key == "status-effect":
            effect = self.random.choice(list(catalog.status_effects))
            effects = {f"e{patch['benefits'][key]}": {"effect": effect, "stat": "strength", "element": "fire"}}
            patch["status"] = {"effects": effects, "save": "endurance"}
        return {"attacks": {attack_id: patch}}


def random_character(random, ruleset, exp, share=1.0):
    builder, catalog = Builder(random, ruleset, exp, share), ruleset.catalog
    builder.spend(lambda sheet: sheet.budgets["power_points"], builder.stat)
    builder.spend(lambda sheet: sheet.budgets["ability_points"], builder.ability)
    builder.spend(lambda sheet: sheet.budgets["skill_points"], builder.skill)
    for place, slot in enumerate(catalog.slots.values()):
        if slot.required and random.random() < share:
            builder.attempt(
                patch_at(("build", "attacks", f"a{place}"), builder.attack(slot.family) | {"slot": slot.key})
            )
    if sum(map(builder.is_special, builder.character.build.attacks.values())) == 4:
        builder.spend(lambda sheet: sheet.budgets["move_points"], builder.grade)
    for key in builder.character.build.attacks:
        if random.random() < 0.25:
            builder.attempt(patch_at(("build", "attacks", key, "drawbacks", random.choice(list(catalog.drawbacks))), 1))
        builder.spend(
            lambda sheet, key=key: sheet.attacks[key].budget, lambda build, key=key: builder.benefit(key, build)
        )
    money = share * ruleset.house.starting_money
    for place in range(5):
        if items := [each for each in ruleset.items.values() if each.price is not None and each.price <= money]:
            item = random.choice(items)
            if builder.attempt({"gear": {f"g{place}": {"item": item.key, "equipped": item.kind != "item"}}}):
                money -= item.price
    return builder.document


def unspent(sheet, character, ruleset):
    build, left = character.build, {key: budget.left for key, budget in sheet.budgets.items()}
    specials = [each for each in build.attacks.values() if each.type in ("melee", "ranged", "magical")]
    can_buy = {
        # The point that takes a stat to 11 costs 1, to 21 costs 2, and so on.
        "power_points": any(value < 50 and value // 10 <= left["power_points"] for _, value in build.stats),
        "ability_points": left["ability_points"] > 0,
        # Each step of the Mental mod is worth level + 3 points, which an approved sheet doesn't get in hindsight.
        "skill_points": left["skill_points"] % (sheet["level"] + 3) > 0,
        "move_points": (left["move_points"] > 0 and any(each.grade != "omega" for each in specials))
        or (left["move_points"] > 1 and len(specials) < MOST_SPECIALS),
    }
    attacks = [f"attacks.{key}" for key, each in sheet.attacks.items() if each.budget.left > 0]
    missing = [note.message for note in sheet.notes if note.code == "unfinished"]
    return [key for key, could in can_buy.items() if could] + attacks + missing
