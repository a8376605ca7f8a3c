"""Fuzzes one of our parsers: `python -m tests.fuzzing PARSER SECONDS`, after `pip install atheris`.

With `--growth` it needs no atheris, and looks for texts whose time grows faster than their length. The seconds are of
processor time. Each kind of fault is printed once, with a short text that causes it. Keep that text as a test.
"""

import argparse
import gc
import os
import random
import shutil
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from time import process_time
from types import FunctionType

import django

LONGEST = 2000
SHORT, LONG = 2000, 16_000
"""The lengths whose times are compared."""


def fault_of(parser, text):
    """Say what went wrong and where, or give None."""
    try:
        with suppress(*parser.refusals):
            parser.check(text, parser.read(text))
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}: {place.line}"
    return None


def shortened(parser, text, fault):
    for size in (256, 64, 16, 4, 2, 1, 1):
        for start in reversed(range(0, len(text), size)):
            if fault_of(parser, shorter := text[:start] + text[start + size :]) == fault:
                text = shorter
    return text


def fuzz(parser, seconds):
    import atheris

    # To instrument all that is imported would take a quarter of a minute.
    for each in gc.get_objects():
        if type(each) is FunctionType and str(each.__module__).startswith(parser.modules):
            atheris.instrument_func(each)
    faults, runs, end = set(), 0, process_time() + seconds

    def try_one(data):
        nonlocal runs
        runs, text = runs + 1, data.decode(errors="ignore")
        if (fault := fault_of(parser, text)) and fault not in faults:
            faults.add(fault)
            print(fault, repr(shortened(parser, text, fault)), sep="\n    ", flush=True)
        if process_time() > end:
            print(f"{runs:,} runs, {len(faults)} faults", flush=True)
            shutil.rmtree(corpus.parent)
            # libFuzzer takes any other way out for a crash.
            os._exit(bool(faults))

    def mutate(data, most, seed):
        """Coverage can't see into a regular expression, so most changes put in one of the parser's own marks."""
        chance = random.Random(seed)
        if chance.random() < 0.4:
            return atheris.Mutate(data, most)
        start = chance.randint(0, len(data))
        marks = "".join(chance.choices(parser.marks, k=chance.randint(1, 3))).encode()
        return (data[:start] + marks + data[start + chance.choice((0, 0, 1, 5)) :])[:most]

    # The tests' settings have made a throwaway folder.
    corpus = Path(os.environ["QUESTHALL_DATA_DIR"], "corpus")
    corpus.mkdir()
    for number, sample in enumerate(parser.samples):
        (corpus / str(number)).write_text(sample, "utf-8")
    atheris.Setup([sys.argv[0], str(corpus), f"-max_len={LONGEST}", "-verbosity=0"], try_one, custom_mutator=mutate)
    atheris.Fuzz()


def time_of(parser, text):
    # One full collection takes longer than most readings.
    gc.disable()
    start = process_time()
    with suppress(*parser.refusals):
        parser.read(text)
    took = process_time() - start
    gc.enable()
    return took


def grow(parser, seconds):
    """Repeat a few marks within a sample. Eight times the length may take 20 times as long, for the noise."""
    faults, runs, end = 0, 0, process_time() + seconds
    while process_time() < end:
        runs, sample = runs + 1, random.choice([*parser.samples, ""])
        place = random.randint(0, len(sample))
        pieces = ["".join(random.choices(parser.marks, k=random.randint(1, 3))) for _ in range(random.randint(1, 2))]
        short, long = (
            sample[:place] + "".join(piece * (size // len("".join(pieces))) for piece in pieces) + sample[place:]
            for size in (SHORT, LONG)
        )
        if time_of(parser, long) > 0.01 and (took := time_of(parser, long)) > 20 * time_of(parser, short) > 0:
            faults += 1
            print(f"{took:.2f} s for {pieces!r}, each repeated, after {sample[:place][-40:]!r}", flush=True)
    print(f"{runs:,} runs, {faults} faults")
    sys.exit(bool(faults))


def main():
    arguments = argparse.ArgumentParser(prog="python -m tests.fuzzing", description=__doc__)
    arguments.add_argument("parser")
    arguments.add_argument("seconds", type=int)
    arguments.add_argument("--growth", action="store_true")
    options = arguments.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.fuzzing.parsers import PARSERS

    if options.parser not in PARSERS:
        arguments.error(f"choose a parser from {', '.join(PARSERS)}")
    (grow if options.growth else fuzz)(PARSERS[options.parser], options.seconds)


main()
