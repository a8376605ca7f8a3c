"""An action as it is asked for and stored: its key, and the answers to its prompts."""

from typing import Annotated

from pydantic import StringConstraints

from rules.fields import Key, Keyed, Model, Number

Address = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.-]{1,200}$")]
"""An address names an action or a pool by keys joined with dots, such as `attack.a1`."""


class Intent(Model):
    """An intent names an action and answers its prompts. A prompt that is left out has its default."""

    action: Address
    numbers: Keyed[Number] = {}
    choices: Keyed[Key] = {}
