"""Seeded inputs for one game: builds, stat blocks, homebrew and fights. Many are illegal, as drafts can be."""

from contextlib import suppress
from random import Random

from rules.controls import controls
from rules.documents import merge, patch_at, split
from rules.validation import Malformed, parse

WALKS, STEPS, BLOCKS, RECIPES, FIGHTS, PAGES = 30, 25, 25, 6, 60, 6
# Lists whose options the builder offers although the document may not have them yet.
LISTS = ("gear", "play.statuses", "exp", "abilities", "attacks", "spells")
ATTACK_LISTS = ("benefits", "drawbacks", "modules", "requirement", "status.effects")


def cases(game, seed):
    random = Random(seed)
    starts = [{}, *(sample.document() for sample in game.samples.values())]
    builds = [each for walk in range(WALKS) for each in _walk(game, starts[walk % len(starts)], random)]
    blocks = [
        {"kind": kind, "block": _filled(model, game.ruleset(), random)}
        for kind, model in game.stat_blocks.items()
        for _ in range(BLOCKS)
    ]
    yield {"is": "reference"}
    for build in builds:
        house_rules = _filled(game.house_rules_model, game.ruleset(), random, 0.2) if random.random() < 0.15 else None
        yield {"is": "build", "character": build, "house_rules": house_rules, "seed": random.getrandbits(32)}
    for build in [*starts, *random.sample(builds, PAGES)]:
        yield {"is": "pages", "character": build}
    for block in blocks:
        yield {"is": "stat_block", **block}
    for kind, model in game.recipes.items():
        for _ in range(RECIPES):
            recipe = _filled(model, game.ruleset(), random, start={"name": "Homebrew"})
            yield {"is": "homebrew", "homebrew": {kind: {"hb-1": recipe}}, "character": random.choice(starts[1:])}
    for _ in range(FIGHTS):
        party = random.sample(builds, 2)
        foes = [random.choice(builds), random.choice(blocks or builds)]
        yield {"is": "fight", "party": party, "foes": foes, "seed": random.getrandbits(32)}


def list_paths(document):
    build = document.get("build", {})
    within_attacks = [f"attacks.{key}.{name}" for key in build.get("attacks", {}) for name in ATTACK_LISTS]
    return [*LISTS, *within_attacks, *(f"advances.{level}.perimeter" for level in build.get("advances", {}))]


def _walk(game, document, random):
    """Takes a few options or changes a few values at each step, as a careless player would."""
    ruleset = game.ruleset()
    for _ in range(STEPS):
        for _ in range(3):
            with suppress(Malformed):
                document = game.parse(merge(document, _change(game, game.parse(document), ruleset, random))).document()
        yield document


def _change(game, character, ruleset, random):
    document = character.document()
    if random.random() < 0.3:
        path, value = random.choice(list(_leaves({key: document[key] for key in ("build", "gear")})))
        if isinstance(value, bool):
            return patch_at(path, not value)
        return patch_at(path, random.choice([value + 1, value - 1, 2 * value + 5, 100]))
    guide = game.guide(character, ruleset, game.evaluate(character, ruleset))
    paths = list_paths(document)
    for path in random.sample(LISTS, len(LISTS)) if random.random() < 0.5 else random.sample(paths, len(paths)):
        if options := guide.options(path):
            patch = random.choice(options).patch
            return merge(patch, {"gear": {key: {"equipped": True} for key in patch.get("gear", {})}})
    return {}


def _leaves(document, path=()):
    for key, value in document.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*path, key))
        elif isinstance(value, int):
            yield (*path, key), value


def _filled(model, ruleset, random, share=0.6, start=None):
    """Fills in a share of the model's form, keeping each value that the model accepts."""
    values, seen = start or {}, set()
    while waiting := [each for each in _flat(controls(model, values, ruleset)) if each.name not in seen]:
        for control in waiting:
            seen.add(control.name)
            if random.random() < share and (value := _value(control, random)) is not None:
                with suppress(Malformed):
                    parse(model, tried := merge(values, patch_at(split(control.name), value)))
                    values = tried
    return values


def _flat(tree):
    for control in tree:
        yield control
        yield from _flat(control.parts)


def _value(control, random):
    match control.kind:
        case "number":
            return (control.default or 0) + random.choice([1, 2, 3, 10])
        case "switch":
            return not control.default
        case "choice" if control.choices:
            return random.choice(list(control.choices))
        case "list":
            return {"a": {"order": 1}, "b": {"order": 2}}
    return None
