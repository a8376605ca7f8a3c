"""Well-formed documents for any game, drawn from its model."""

from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from hypothesis import strategies as st
from pydantic import BaseModel

from rules.fields import KEY_PATTERN, MAX_NUMBER, POSITION_PATTERN

IDS = ["a", "b", "c"]


def documents(game):
    return _values(game.character_model, (), game.ruleset(), "")


def _keys(ruleset, field):
    """Mostly keys that mean something in this field, as random ones would only ever be unknown."""
    sections = ruleset.catalog.sections()
    word = field.split("_")[-1][:4]
    fitting = [key for name, section in sections.items() if word in name for key in section]
    if field == "item":
        fitting = list(ruleset.items)
    anything = [key for section in sections.values() for key in section]
    return st.sampled_from(
        fitting * 8 + IDS * (1 if fitting else 4 + len(anything) // 2) + anything[:: 9 if fitting else 1]
    )


def _constraint(metadata, name, default=None):
    flat = [inner for item in metadata for inner in getattr(item, "metadata", [item])]
    return next((value for item in reversed(flat) if (value := getattr(item, name, None)) is not None), default)


def _values(annotation, metadata, ruleset, field):
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _values(args[0], (*args[1:], *metadata), ruleset, field)
    if origin in (Union, UnionType):
        return st.one_of(_values(arg, metadata, ruleset, field) for arg in args if arg is not NoneType)
    if origin is Literal:
        return st.sampled_from(args)
    if origin is dict:
        return st.dictionaries(*(_values(arg, (), ruleset, field) for arg in args), max_size=6)
    if origin is list:
        return st.lists(_values(args[0], (), ruleset, field), max_size=3)
    if annotation is bool:
        return st.booleans()
    if annotation is int:
        low, high = _constraint(metadata, "ge", -MAX_NUMBER), _constraint(metadata, "le", MAX_NUMBER)
        small = st.integers(max(low, -1), max(min(high, 4), low))
        return st.one_of(small, small, st.integers(low, high), st.sampled_from([low, high]))
    if annotation is str:
        pattern = _constraint(metadata, "pattern")
        if pattern == POSITION_PATTERN:
            return st.sampled_from(["1", "2", "3", "4", "5", "9", "30", "999"])
        return _keys(ruleset, field) if pattern == KEY_PATTERN else st.sampled_from(["Zoë", "<b>'{0}\"", "x"])
    assert issubclass(annotation, BaseModel), annotation
    fields = {
        name: _values(info.rebuild_annotation(), (), ruleset, name) for name, info in annotation.model_fields.items()
    }
    required = {name: fields.pop(name) for name, info in annotation.model_fields.items() if info.is_required()}
    if "build" in fields:
        required["build"] = fields.pop("build")
    return st.fixed_dictionaries(required, optional=fields)
