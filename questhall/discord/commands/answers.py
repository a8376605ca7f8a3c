"""The `with` option: answers to an action's prompts, as in `dc=15 lucky=yes`."""

import re
from collections.abc import Sequence

from questhall.discord.commands.choosing import Candidate, Suggestions, meant
from questhall.http.errors import BadInput
from questhall.http.patches import read_typed
from rules.collation import matches
from rules.documents import Document
from rules.play.actions import Action, Intent, Prompt

HINT = " · "


def answers_to(action: Action, typed: str, against: int | None) -> Document:
    """Read them as an intent's `numbers` and `choices`. `against` answers the first question about the opposition."""
    given = [_answer(action, pair) for pair in _pairs(typed)]
    if against is not None:
        opposed = next((each for each in action.asks if each.shared and not each.choices), None)
        if opposed is None:
            raise BadInput(f"{action.name} isn't rolled against a number.")
        given.append((opposed, str(against)))
    fields = {"action": action.key}
    for prompt, text in given:
        if prompt.choices:
            choices = [Candidate(each.value, each.label, "", each.value) for each in prompt.choices]
            fields[f"choices.{prompt.key}"] = meant(text, f"answer to “{prompt.label}”", choices)
        elif re.fullmatch(r"[-+−]?[0-9]{1,9}", text) and prompt.least <= int(text.replace("−", "-")) <= prompt.most:
            fields[f"numbers.{prompt.key}"] = text
        else:
            raise BadInput(f"“{prompt.label}” takes a whole number from {prompt.least:,} to {prompt.most:,}.")
    return read_typed(Intent, fields).model_dump(exclude={"action"})


def suggest_answers(prompts: Sequence[Prompt], typed: str) -> Suggestions:
    """Suggest endings for the last answer, keeping those before it."""
    pairs = _pairs(typed)
    last = pairs.pop() if pairs and not _is_whole(prompts, pairs[-1]) else ""
    answered = {pair.partition("=")[0] for pair in pairs}
    found = [(" ".join(pairs), "as typed")] if pairs and not last else []
    for prompt in prompts:
        endings = [(each.value, f"{prompt.label}: {each.label}") for each in prompt.choices]
        for value, hint in endings or [(str(prompt.default), prompt.label)]:
            if prompt.key not in answered and matches(last.replace("=", " "), f"{prompt.key} {value} {hint}"):
                found.append((" ".join([*pairs, f"{prompt.key}={value}"]), hint))
    return [(f"{text}{HINT}{hint}", text) for text, hint in found]


def _pairs(typed: str) -> list[str]:
    # A suggestion's label is its value and then a hint.
    return re.sub(r" ?= ?", "=", " ".join(typed.partition(HINT)[0].replace(",", " ").split())).split()


def _is_whole(prompts: Sequence[Prompt], pair: str) -> bool:
    key, _, text = pair.partition("=")
    asked = (each for each in prompts if each.key == key)
    return bool(text) and any(not each.choices or text in (c.value for c in each.choices) for each in asked)


def _answer(action: Action, pair: str) -> tuple[Prompt, str]:
    key, _, text = pair.partition("=")
    if not action.asks:
        raise BadInput(f"{action.name} asks nothing, so leave out the with option.")
    if not key or not text:
        first = action.asks[0]
        raise BadInput(f"Write each answer as in {first.key}={first.default}, or pick from the list as you type.")
    return meant(key, "question", [Candidate(each.key, each.label, "", each) for each in action.asks]), text
