"""Legal Saluna characters made blindly. Like a suggestion for a player, they have no Health rolls and no mastery."""

from typing import get_args

from rules.documents import merge
from rules.registry import games
from rules.saluna.catalog.modifiers import PERIMETERS
from rules.saluna.character import Breath
from rules.saluna.sheet.levels import levels_waiting, perimeter_choices

GAME = games()["saluna"]

EXPS = [0, 500, 1900, 39_900]
HOUSE_RULES = [
    {"extra_equipment_slots": 3},
    {"extra_equipment_slots": -1},
    {"ability_price": 60},
    {"counter_beats": "number", "status_turns": 1},
]


def sheet_of(document, ruleset):
    return GAME.evaluate(GAME.parse(document), ruleset)


def random_character(random, ruleset, exp, share=1.0):
    catalog, build = ruleset.catalog, {"exp": exp}
    if share:
        race = random.choice(list(catalog.races.values()))
        build |= {"race": race.key, "job": random.choice(list(catalog.jobs))}
        if race.choice:
            build[race.choice] = random.choice(PERIMETERS if race.choice == "human_bonus" else get_args(Breath))
    levels = range(2, sheet_of({"build": build}, ruleset)["level"] + 1)
    build["advances"] = {
        str(level): {"perimeter": random.choice(perimeter_choices(level))}
        for level in levels
        if perimeter_choices(level) and random.random() < share
    }
    document, money = {"build": build}, int(share * ruleset.house.starting_money)
    slots = round(share * sheet_of(document, ruleset).budgets["equipment_slots"].left)
    offers = list(slot_fillers(ruleset))
    random.shuffle(offers)
    for patch, price in offers:
        if slots > 0 and price <= money and is_sound(sheet_of(grown := merge(document, patch), ruleset)):
            document, money, slots = grown, money - price, slots - 1
    supplies = [item for item in ruleset.current_items.values() if item.kind == "item" and not item.ammunition]
    while affordable := [item for item in supplies if item.price <= money]:
        item = random.choice(affordable)
        quantity = document.get("gear", {}).get(item.key, {}).get("quantity", 0) + 1
        document, money = (
            merge(document, {"gear": {item.key: {"item": item.key, "quantity": quantity}}}),
            money - item.price,
        )
    return document


def slot_fillers(ruleset):
    """Each is a patch and its price. A bow or a gun comes with something to fire."""
    catalog = ruleset.catalog
    for key, item in ruleset.current_items.items():
        if item.kind != "item":
            fires = item.kind == "weapon" and catalog.weapon_families[item.family].ammunition
            shots = [each for each in catalog.assists.values() if fires and each.ammunition == fires]
            gear = {key: {"item": key, "equipped": True}} | {each.key: {"item": each.key} for each in shots}
            yield {"gear": gear}, sum(each.price for each in (item, *shots))
    for key, ability in catalog.abilities.items():
        if not (ability.needs or ability.awarded or key in catalog.teachers()):
            training = {"craft": "Pottery"} if ability.choice else {"equipped": True}
            yield {"build": {"abilities": {key: training}}}, ruleset.house.ability_price


def is_sound(sheet):
    return sheet.legal and not any(note.code == "no_effect" for note in sheet.notes)


def unspent(sheet, character, ruleset):
    """Lists the advances still to choose, and the free abilities that an empty slot could take.

    An Art is left out, as a school of magic is of use only to a role that wants it.
    """
    left = [f"level {level}" for level in levels_waiting(character.build, sheet["level"]) if perimeter_choices(level)]
    for patch, price in slot_fillers(ruleset) if sheet.budgets["equipment_slots"].left > 0 else ():
        keys = patch.get("build", {}).get("abilities", {}).keys() - character.build.abilities.keys()
        is_art = any(ruleset.catalog.abilities[key].art for key in keys)
        if keys and not (price or is_art) and is_sound(sheet_of(merge(character.document(), patch), ruleset)):
            left += keys
    return left
