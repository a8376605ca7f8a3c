"""Shows that a change to the rules changes no reply: `record` before it, and `compare` after it."""

import argparse
import gzip
import json
import os
import secrets
import sys
from collections import Counter
from itertools import count
from pathlib import Path

import django
from django.core.management import call_command
from django.test.utils import setup_test_environment

from rules.registry import games
from tests.corpus.cases import cases
from tests.corpus.replies import reply

MOST_SHOWN = 8


def repeatable_reply(game, case):
    count_ids()
    return json.loads(json.dumps(reply(game, case)))


def count_ids():
    numbers = count()
    secrets.token_hex = lambda size=32: f"{next(numbers):0{2 * size}x}"


def record(game, file, seed):
    count_ids()
    all_cases = list(cases(game, seed))
    with gzip.open(file, "wt", compresslevel=1) as lines:
        for case in all_cases:
            print(json.dumps({"case": case, "reply": repeatable_reply(game, case)}), file=lines)
    print(game.key, dict(Counter(case["is"] for case in all_cases)))


def compare(game, file, only):
    tried, differing = Counter(), Counter()
    with gzip.open(file, "rt") as lines:
        for number, line in enumerate(lines, 1):
            recorded = json.loads(line)
            kind = recorded["case"]["is"]
            if only and kind not in only:
                continue
            tried[kind] += 1
            now = repeatable_reply(game, recorded["case"])
            # A catalog's entries may gain fields, as any reply of the API may.
            if found := next(differences(recorded["reply"], now, may_grow=kind == "reference"), None):
                differing[kind] += 1
                if differing[kind] <= MOST_SHOWN:
                    print(f"{file}:{number} {kind}{found}")
    print(game.key, "tried", dict(tried), "differing", dict(differing))
    return not differing


def differences(old, new, path="", *, may_grow):
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old if may_grow else {**old, **new}:
            yield from differences(old.get(key), new.get(key), f"{path}.{key}", may_grow=may_grow)
    elif isinstance(old, list) and isinstance(new, list):
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from differences(*pair, f"{path}.{index}", may_grow=may_grow)
        if len(old) != len(new):
            yield f"{path}: {len(old)} entries, now {len(new)}"
    elif old != new:
        yield f"{path}\n  was {str(old)[:400]}\n  now {str(new)[:400]}"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.corpus", description=__doc__)
    parser.add_argument("command", choices=["record", "compare"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", nargs="*", default=list(games()))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", help="kinds of case to compare, such as build or fight")
    options = parser.parse_args()
    if not options.only or "pages" in options.only:
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        setup_test_environment()
        call_command("migrate", verbosity=0)
    options.folder.mkdir(parents=True, exist_ok=True)
    files = {games()[key]: options.folder / f"{key}.jsonl.gz" for key in options.games}
    if options.command == "record":
        for game, file in files.items():
            record(game, file, options.seed)
    elif not all([compare(game, file, options.only) for game, file in files.items()]):  # noqa: C419
        sys.exit(1)


if __name__ == "__main__":
    main()
