"""All that the rules say about one case. It uses only what a game's author may, so it runs on any commit."""

import re
from contextlib import suppress
from dataclasses import asdict
from html import unescape
from random import Random

from pydantic_core import to_jsonable_python

from rules.compendium import chapters
from rules.documents import merge
from rules.play.actions import Intent
from rules.play.actors import Combatant
from rules.play.offers import Offer
from rules.play.playbook import NotNow, act, actions_of
from rules.play.rolling import Dice
from rules.text.sheets import read_text, write_text
from rules.validation import Malformed, parse
from tests.corpus.cases import LISTS, list_paths
from tests.rules.fighting import Fight, Plan, declare, defend, play_turn

ACTIONS, FIGHT_STEPS, MOST_VIEWS = 4, 40, 20
IDS = r"[0-9a-f]{8}-[0-9a-f-]{27}|\b[0-9a-f]{32}\b|\b[A-Za-z0-9]{64}\b"
VARYING = re.compile(IDS + r'|since(="|=)\d+|(datetime|data-digest)="[^"]+"|title="[^"]+ UTC"')


def reply(game, case):
    given = {key: value for key, value in case.items() if key != "is"}
    return to_jsonable_python(REPLIES[case["is"]](game, **given), fallback=str)


def reference(game):
    ruleset = game.ruleset()
    return {
        "catalog": ruleset.catalog.document(),
        "compendium": chapters(game),
        "house_rules": game.house_rules_model.listed(),
        "calculators": [each.answer(parse(each.question, each.example), ruleset) for each in game.calculators],
        "starter": game.starter,
    }


def build(game, character, house_rules, seed):
    random, ruleset, hero = Random(seed), game.ruleset(house_rules), game.parse(character)
    sheet = game.evaluate(hero, ruleset)
    path, text = random.choice(list_paths(character)), write_text(game, hero, ruleset, 5)
    return {
        "sheet": sheet.document(),
        "options": {path: game.guide(hero, ruleset, sheet).options(path)},
        "profile": game.profile(hero, ruleset, sheet),
        "spent": game.spent(hero, ruleset, in_session=seed % 2 == 0),
        "earned": sorted(map(str, game.earned(hero, ruleset).items())),
        "text": text,
        "read": read_text(game, text, ruleset).character if seed % 10 == 0 else None,
        "play": list(_play(game, hero, ruleset, random)),
    }


def _play(game, hero, ruleset, random):
    playbook = game.playbook(ruleset)
    for _ in range(ACTIONS):
        combatant = Combatant("hero", hero, game.evaluate(hero, ruleset))
        action = random.choice(list(actions_of(playbook, combatant)))
        intent = _intent(action, action.asks, random)
        try:
            yield Offer.of(playbook, combatant, action, action.answers(intent)).document()
            changes = act(playbook, [combatant], intent, Dice(lambda sides: random.randint(1, sides)))
        except (NotNow, Malformed) as refusal:
            yield str(refusal)
        else:
            yield changes
            hero = game.parse(merge(hero.document(), changes.patches["hero"]))


def _intent(action, prompts, random):
    answered = [each for each in prompts if random.random() < 0.4]
    choices = {each.key: random.choice(each.choices).value for each in answered if each.choices}
    numbers = {
        each.key: min(max(each.default + random.randint(-3, 9), each.least), each.most)
        for each in answered
        if not each.choices
    }
    return Intent.model_construct(action=action.key, numbers=numbers, choices=choices)


def stat_block(game, kind, block):
    ruleset, model = game.ruleset(), parse(game.stat_blocks[kind], block)
    sheet = game.evaluate(game.parse(model.character(ruleset)), model.own_rules(ruleset))
    return {"profile": model.profile(ruleset), "sheet": sheet.document(), "grown": model.grown(100, 250)}


def homebrew(game, homebrew, character):
    try:
        ruleset = game.ruleset(None, homebrew)
    except Malformed as refusal:
        return str(refusal)
    hero = game.parse(character)
    guide = game.guide(hero, ruleset, game.evaluate(hero, ruleset))
    paths = list_paths(character)[: len(LISTS) + 5]
    options = [each for path in paths for each in guide.options(path) or () if each.key == "hb-1"]
    for option in options:
        equipped = {"gear": {key: {"equipped": True} for key in option.patch.get("gear", {})}}
        hero = game.parse(merge(merge(hero.document(), option.patch), equipped))
    entries = [section["hb-1"] for section in ruleset.catalog.sections().values() if "hb-1" in section]
    return {
        "entries": [(entry.description, entry.facts()) for entry in entries],
        "options": options,
        "sheet": game.evaluate(hero, ruleset).document(),
    }


def fight(game, party, foes, seed):
    random = Random(seed)
    sides = [{f"{name}{n}": each for n, each in enumerate(side)} for name, side in (("Hero", party), ("Foe", foes))]
    running = Fight(game.key, *sides, seed=seed)
    battle, steps = running.battle, []
    forecast = asdict(running.forecast(2)) if battle.rules.has_forecast and seed % 4 == 0 else None
    running.start(together=seed % 3 > 0)
    while len(steps) < FIGHT_STEPS and battle.state.turn:
        try:
            outcome = _step(battle, random)
        except (NotNow, Malformed) as refusal:
            outcome = str(refusal)
        play = {key: battle[key].character.play.document() for key in battle.state.units}
        steps.append({"outcome": outcome, "log": list(battle.log), "state": battle.state.model_dump(), "play": play})
        battle.log.clear()
    spoils = battle.rules.spoils(battle["Hero0"], [battle["Foe0"], battle["Foe1"]])
    return {"forecast": forecast, "steps": steps, "spoils": spoils}


def _step(battle, random):
    state, rules, draw = battle.state, battle.rules, random.random()
    if state.declared:
        declared, target = state.declared, state.declared.waiting[0]
        prompt = Plan.of(battle, declared.actor, declared.intent, declared.targets).defence(target)
        with suppress(NotNow, Malformed):
            return defend(battle, target, random.choice(prompt.choices).value if prompt else "")
        state.declared = None
        return "No defence"
    if draw < 0.25:
        return battle.end_turn()
    if draw < 0.35:
        return play_turn(battle, state.turn)
    actor = battle[state.turn]
    aims = [(each, rules.aim(actor, each, each.usual_answers())) for each in rules.playbook.actions(actor)]
    usable = [(action, aim) for action, aim in aims if aim]
    action, aim = random.choice([each for each in usable if each[1].at != "self" or draw > 0.9] or usable)
    others = [key for key in state.units if key != state.turn or aim.at != "foe"]
    targets = random.sample(others, random.randint(1, min(aim.most_targets, len(others))))
    return declare(battle, state.turn, _intent(action, rules.asks(action), random), targets, forced=draw > 0.6)


def pages(game, character):
    # Models can only be imported once Django is set up.
    from django.contrib.auth import get_user_model
    from django.test import Client

    client = Client()
    client.force_login(get_user_model().objects.get_or_create(username="player")[0])
    body = character | {"system": game.key, "name": "Hero"}
    address = f"/characters/{client.post('/api/v1/characters/', body, 'application/json').json()['id']}/"
    waiting, seen = ["?", "print/"], {}
    while waiting and len(seen) < MOST_VIEWS:
        if (view := waiting.pop(0)) not in seen and "history" not in view:
            html = client.get(address + view).text.partition("<main")[2].partition("</main>")[0]
            seen[view] = [line.strip() for line in VARYING.sub("", html).splitlines() if line.strip()]
            waiting += [unescape(link) for link in re.findall(r'href="(\?[^"#]*)[^"]*" data-view', html)]
    return seen


REPLIES = {each.__name__: each for each in (reference, build, stat_block, homebrew, fight, pages)}
