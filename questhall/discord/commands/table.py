"""Every slash command and button. The same rows are registered with Discord and used to answer it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from keyword import iskeyword
from typing import Any
from uuid import UUID

from questhall.discord.commands import accounts, actions, dice, missions, rules, sheets, turns
from questhall.discord.commands.callers import Caller, NotLinked
from questhall.discord.commands.choosing import Suggestions, suggest_campaigns, suggest_characters
from questhall.discord.interactions import Data, Interaction, Kind
from questhall.http.errors import BadInput
from rules.documents import Document

OPTION_TYPES = {str: 3, int: 4, bool: 5}
LONGEST_TEXT = 400
OUT_OF_DATE = "Questhall doesn't know that command. Whoever runs it may need to register the commands again."


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    suggest: Callable[[Caller, str], Suggestions] | None = None
    kind: type = str
    required: bool = False

    def read(self, value: object) -> object:
        if self.kind is not str:
            if type(value) is not self.kind:
                raise BadInput(
                    f"The {self.name} option takes {'a whole number' if self.kind is int else 'True or False'}."
                )
            return value
        if len(text := str(value).strip()) > LONGEST_TEXT:
            raise BadInput(f"The {self.name} option takes {LONGEST_TEXT} characters at most.")
        return text

    def registration(self) -> Document:
        document = {"type": OPTION_TYPES[self.kind], "name": self.name, "description": self.description}
        text = {"autocomplete": self.suggest is not None, "max_length": LONGEST_TEXT} if self.kind is str else {}
        return document | {"required": self.required} | text


@dataclass(frozen=True)
class Command:
    """`answer` takes the caller, and each option that was given by its name."""

    name: str
    description: str
    answer: Callable[..., Document]
    options: Sequence[Option] = ()
    only_reads: bool = False

    def arguments(self, data: Data) -> dict[str, Any]:
        given = {each.name: each.value for each in data.options}
        if given.keys() - {option.name for option in self.options}:
            raise BadInput(OUT_OF_DATE)
        values = {each.name: each.read(given[each.name]) for each in self.options if each.name in given}
        for option in self.options:
            if option.required and not values.get(option.name):
                raise BadInput(f"/{self.name} needs its {option.name} option. {option.description}.")
        return {f"{name}_" if iskeyword(name) else name: value for name, value in values.items()}

    def registration(self) -> Document:
        options = [option.registration() for option in self.options]
        return {"type": 1, "name": self.name, "description": self.description, "options": options}


CHARACTER = Option("character", "Which character, if not your usual one", suggest_characters)
CAMPAIGN = Option("campaign", "Which campaign, if you are in several", suggest_campaigns)
PRIVATE = Option("private", "Show it only to you", kind=bool)
PRIVATE_BUT_LOGGED = Option("private", "Answer only you. It is still logged as usual", kind=bool)
SHARE = Option("share", "Show it to the channel", kind=bool)
CODE = Option("code", "The code from your account's Discord page")
OWN_CHARACTER = Option("name", "One of your characters", accounts.suggest_own)
DICE = Option("dice", "Such as 2d6+1, or d20 # Climb with a label", required=True)
AMOUNT = Option("amount", "-12 to lose 12, +12 to gain 12, or 12 to set it")
POOL = Option("pool", "Another pool than health", sheets.suggest_pools)
SEARCH = Option("search", "What to look up", rules.suggest_rules, required=True)
GAME = Option("game", "Which game, if not your character's", rules.suggest_games)


def _acting(kind: actions.Kind, description: str) -> Command:
    options = [
        Option("action", "One of your character's actions", partial(actions.suggest_actions, kind), required=True),
        Option("target", "Whom, in an encounter. A comma adds another", partial(actions.suggest_targets, kind)),
        Option("against", "The difficulty, or the defence of a foe who isn't in an encounter", kind=int),
        Option("with", "Answers to what the action asks", partial(actions.suggest_with, kind)),
    ]
    return Command(kind, description, partial(actions.act, kind), [*options, CHARACTER, PRIVATE_BUT_LOGGED])


COMMANDS = {
    command.name: command
    for command in (
        Command("link", "Link your Questhall account", accounts.link, [CODE]),
        Command("unlink", "Unlink your Questhall account", accounts.unlink),
        Command("character", "Choose your usual character", accounts.choose_character, [OWN_CHARACTER]),
        Command("roll", "Roll dice", dice.roll, [DICE, CHARACTER, PRIVATE]),
        Command("sheet", "See a character's sheet", sheets.sheet, [CHARACTER, SHARE], only_reads=True),
        _acting("attack", "Attack, cast or use an item"),
        _acting("check", "Roll a check"),
        Command("hp", "See or change health, or another pool", sheets.hp, [AMOUNT, POOL, CHARACTER, PRIVATE]),
        Command("turn", "See whose turn it is, defend, or end yours", turns.turn, [CAMPAIGN, SHARE], only_reads=True),
        Command("missions", "See and join open missions", missions.missions, [CAMPAIGN, PRIVATE], only_reads=True),
        Command("rule", "Look something up in the compendium", rules.rule, [SEARCH, GAME, PRIVATE], only_reads=True),
    )
}


def writes(interaction: Interaction) -> bool:
    command = COMMANDS.get(interaction.data.name)
    return interaction.type == Kind.BUTTON or (command is not None and not command.only_reads)


def answer(caller: Caller) -> Document:
    data = caller.interaction.data
    try:
        if caller.interaction.type == Kind.BUTTON:
            return _press(caller, data.custom_id)
        if data.name not in COMMANDS:
            raise BadInput(OUT_OF_DATE)
        return COMMANDS[data.name].answer(caller, **COMMANDS[data.name].arguments(data))
    except NotLinked as refusal:
        return accounts.how_to_link(caller, refusal.message)


def suggest(caller: Caller) -> Suggestions:
    data = caller.interaction.data
    focused = next((each.name for each in data.options if each.focused), "")
    for option in COMMANDS[data.name].options if data.name in COMMANDS else ():
        if option.name == focused and option.suggest:
            return option.suggest(caller, caller.typed(focused)[:LONGEST_TEXT])
    return []


def _press(caller: Caller, button: str) -> Document:
    """Messages outlive a release, so a button's id may gain forms but not lose one."""
    match button.split(":"):
        case ["signup", mission]:
            return missions.sign_up(caller, _id(mission))
        case ["signup", mission, character]:
            return missions.sign_up(caller, _id(mission), _id(character))
        case ["withdraw", mission, character]:
            return missions.withdraw(caller, _id(mission), _id(character))
        case ["fight", encounter, digest]:
            return turns.press(caller, _id(encounter), digest)
    raise BadInput("Questhall doesn't know that button.")


def _id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise BadInput("Questhall doesn't know that button.") from None
