"""A battle as bytes, for another of the server's own processes."""

import pickle
from io import BytesIO
from types import MappingProxyType
from typing import Any

from pydantic import BaseModel

from rules.battle.battle import Battle
from rules.dice import roll_die
from rules.registry import games
from rules.ruleset import Ruleset


class _FieldsPickler(pickle.Pickler):
    """This leaves out whatever a model or a ruleset has cached, as that needn't be picklable."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, BaseModel):
            fields = {name: getattr(value, name) for name in type(value).model_fields}
            return _model, (type(value), value.model_fields_set, fields)
        if isinstance(value, Ruleset):
            return Ruleset, (value.catalog, value.house, value.retired, value.kept)
        return (_read_only, (dict(value),)) if isinstance(value, MappingProxyType) else NotImplemented


def packed(battle: Battle) -> bytes:
    members = {key: (member.fighter.character, member.ruleset) for key, member in battle.members.items()}
    file = BytesIO()
    _FieldsPickler(file).dump((battle.game.key, battle.rules.playbook.rules, battle.state, members))
    return file.getvalue()


def unpacked(content: bytes) -> Battle:
    """Never give this anything but what `packed` made: a pickle can run code."""
    system, ruleset, state, members = pickle.loads(content)
    game = games()[system]
    battle = Battle(game, game.battle_rules(game.playbook(ruleset)), roll_die, state)
    for key, (character, own_rules) in members.items():
        battle.load(key, character, own_rules)
    return battle


def _model(model: type[BaseModel], fields_set: set[str], fields: dict[str, Any]) -> BaseModel:
    return model.model_construct(fields_set, **fields)


def _read_only(entries: dict[Any, Any]) -> MappingProxyType[Any, Any]:
    return MappingProxyType(entries)
