"""Turns a draft into a well-formed character, and says what was understood and what wasn't."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.character import Character
from rules.documents import Document, split, value_at
from rules.fields import MAX_NUMBER, MAX_TEXT
from rules.game import AnyGame
from rules.registry import games
from rules.text.draft import Draft
from rules.text.kinds import Prose, Tally, Words
from rules.text.layout import ATTACKS_PATH, Layout
from rules.text.lines import excerpt, refusal
from rules.text.naming import take_name
from rules.text.records import TAG, Entries
from rules.text.totals import disagreements
from rules.text.words import fold, tidy
from rules.validation import Malformed
from rules.wording import counted, listed, number

MAX_BYTES = 256 * 1024
MOST_NAMED = 5


@dataclass
class Reading:
    character: Character
    money: int | None
    understood: list[str]
    warnings: list[str]


def finish(draft: Draft, layout: Layout) -> Reading:
    game, document = layout.game, draft.document
    _check_game(draft, layout)
    if not draft.sources and not draft.stated_totals:
        raise refusal(
            f"This doesn't look like a {game.name} sheet. It needs lines such as “Name: Wick” and “EXP: 300”."
        )
    money = document.pop("money", None)
    if money is not None and abs(money) > MAX_NUMBER:
        raise draft.sources["money",].refusal(f"money must be within ±{number(MAX_NUMBER)}.")
    titles = take_name(draft, layout)
    understood = list(_understood(document, layout))
    understood += [] if money is None else [f"{layout.money.label} {number(money)}"]
    understood += _infer(draft, layout) + [f"A title, left out: {excerpt(line.text)}" for line in titles]
    understood += [f"Struck out or linked, and left out: {excerpt(text)}" for text in dict.fromkeys(draft.left_out)]
    _keep_unread(draft)
    character = _parsed(draft, layout)
    if len(character.model_dump_json(exclude_none=True).encode()) > MAX_BYTES:
        raise refusal("A character can be 256 KB at most. Shorten its notes and descriptions.")

    attacks = {key: each.get("name", key) for key, each in (value_at(document, ATTACKS_PATH) or {}).items()}
    sheet = game.evaluate(character, layout.ruleset)
    warnings = list(dict.fromkeys(disagreements(draft.stated_totals, sheet, attacks)))
    for line, pieces in draft.unread.items():
        named = [f"“{excerpt(piece)}”" for piece in pieces[:MOST_NAMED]]
        if len(pieces) > MOST_NAMED:
            named.append("more")
        verb = "wasn't" if len(pieces) == 1 else "weren't"
        warnings.append(f"Line {line.number}: {listed(named)} {verb} understood. The line is kept in the notes.")
    return Reading(
        character, money, understood, [*dict.fromkeys(draft.warnings), *_listed_twice(draft, layout), *warnings]
    )


def games_named_in(text: str) -> list[AnyGame]:
    """List the games that the text names. A name that is only part of another game's name there doesn't count."""
    found = {fold(game.name): game for game in games().values() if fold(game.name) in fold(text)}
    return [game for name, game in found.items() if not any(name in other for other in found.keys() - {name})]


def _check_game(draft: Draft, layout: Layout) -> None:
    named, line = draft.document.pop("system", ""), draft.sources.pop(("system",), None)
    found = games_named_in(named)
    if line and layout.game not in found:
        if other := next(iter(found), None):
            raise line.refusal(f"this sheet is for {other.name}, not {layout.game.name}. Import it as {other.name}.")
        draft.skip(line, [line.text])


def _infer(draft: Draft, layout: Layout) -> list[str]:
    build = draft.holder(("build",))
    stated = {total.key: total for total in draft.stated_totals if total.attack is None}
    assumed = []
    if "exp" not in build:
        build["exp"] = layout.ruleset.house.starting_exp
        if (level := draft.level) and (exp := layout.form.exp_for(max(level.value, 1))) is not None:
            build["exp"], draft.sources["build", "exp"] = exp, level.line
            assumed.append(f"Level {number(level.value)}, so {number(exp)} EXP")
    values = {key: total.value for key, total in stated.items() if abs(total.value) <= MAX_NUMBER // 2}
    return assumed + layout.form.infer(
        build, values, lambda: layout.game.evaluate(_parsed(draft, layout), layout.ruleset)
    )


def _listed_twice(draft: Draft, layout: Layout) -> Iterator[str]:
    """Warn of each item that is listed as both equipped and carried, as it may be one item or two."""
    gear = draft.document.get("gear", {})
    names = {key: fold(entry.get("name") or entry.get("item", "")) for key, entry in gear.items()}
    carried = {names[key]: key for key, entry in gear.items() if not entry.get("equipped")}
    for key, entry in gear.items():
        line, twin = draft.sources["gear", key], carried.get(names[key])
        if entry.get("equipped") and twin and not TAG.search(line.text):
            other = draft.sources["gear", twin]
            name = entry.get("name") or getattr(layout.ruleset.items.get(entry.get("item")), "name", excerpt(line.text))
            yield f"Line {line.number}: “{name}” is also on line {other.number}. Remove one if they are the same item."


def _keep_unread(draft: Draft) -> None:
    if draft.unread:
        story = draft.holder(("build", "story"))
        story["notes"] = "\n\n".join(filter(None, (story.get("notes"), *(line.raw for line in draft.unread))))
        if len(story["notes"]) > MAX_TEXT:
            raise refusal(
                f"The {counted(len(draft.unread), 'line')} not understood, from line {next(iter(draft.unread)).number}"
                f" on, won't fit in the notes, which hold {number(MAX_TEXT)} characters. Paste only the sheet."
            )


def _parsed(draft: Draft, layout: Layout) -> Character:
    try:
        character: Character = layout.game.parse(draft.document)
    except Malformed as malformed:
        name, message = next(iter(malformed.errors.items()))
        path = split(name)
        line = next(filter(None, (draft.sources.get(path[:size]) for size in range(len(path), 0, -1))), None)
        reason = f"{path[-1].replace('_', ' ')}: {message[:1].lower()}{message[1:]}"
        raise (line.refusal(reason) if line else refusal(reason.capitalize())) from None
    return character


def _understood(document: Document, layout: Layout) -> Iterator[str]:
    for field in layout.fields:
        kind, value = field.kind, value_at(document, field.path)
        for part in [] if value in (None, "") else kind.parts(value):
            if isinstance(kind, Entries):
                yield from (f"{field.label}: {kind.line(*each, tagged=False)}" for each in part.items())
            elif isinstance(kind, Tally):
                yield from (f"{field.label}: {kind.names.names.get(k, k)} {number(n)}" for k, n in part.items())
            elif isinstance(kind, Words):
                yield f"{field.label}: {excerpt(part) if isinstance(kind, Prose) else tidy(part)}"
            else:
                yield f"{field.label} {kind.write(part)}"
