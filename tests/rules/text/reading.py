from pathlib import Path

from rules.registry import games
from rules.text.sheets import read_text

SAMPLES = {file.stem: file.read_text("utf-8") for file in sorted((Path(__file__).parent / "samples").glob("*.txt"))}


def read(system, text):
    game = games()[system]
    return read_text(game, text, game.ruleset())


def sample(name, retype=str):
    return read(name.split("-")[0], retype(SAMPLES[name]))


def sheet_of(system, reading):
    game = games()[system]
    return game.evaluate(reading.character, game.ruleset())
