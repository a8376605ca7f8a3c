"""Tells the user what was done, what wasn't, and what to do about it."""

import json
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from questhall.sync.errors import Problem
from questhall.sync.server import Refused

LONGEST_VALUE = 200


class Report:
    def __init__(self) -> None:
        self.problems = 0

    def did(self, name: str, what: str) -> None:
        say(f"{name}: {what}", sys.stdout)

    def problem(self, name: str, message: str) -> None:
        self.problems += 1
        say(f"{name}: {message}".replace("\n", "\n  "), sys.stderr)

    @contextmanager
    def about(self, name: str) -> Iterator[None]:
        """Report trouble with one character inside the block, and let the run go on."""
        try:
            yield
        except Refused as refusal:
            self.problem(name, "\n".join(_explained(refusal, shlex.quote(name))))
        except (Problem, OSError) as error:
            self.problem(name, str(error))


def say(text: str, stream: TextIO) -> None:
    """Other people wrote some of this text, so control characters are shown and not obeyed."""
    shown = "".join(letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in text)
    encoding = stream.encoding or "utf-8"
    print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def _explained(refusal: Refused, name: str) -> Iterator[str]:
    if conflicts := refusal.reply.get("conflicts"):
        yield "Conflict. Neither side was changed."
        for each in conflicts:
            yield f"{each['path']}: yours is {_value(each['yours'])}, theirs is {_value(each['theirs'])}"
        yield f"Put their value in the file, or sync with --keep-mine {name} or --keep-theirs {name}."
        return
    yield f"Refused ({refusal.status}). {refusal}"
    for problem in refusal.reply.get("problems", []):
        if problem["message"] not in str(refusal):
            yield f"{problem['path']}: {problem['message']}"
    yield f"Neither side was changed. Correct the file, or sync with --keep-theirs {name} to set it aside."


def _value(value: Any) -> str:
    text = "absent" if value is None else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"
