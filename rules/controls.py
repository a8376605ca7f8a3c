"""A form for any model, so that a game's house rules, homebrew and stat blocks need no templates."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, Field
from pydantic.fields import FieldInfo

from rules.catalog import Entry
from rules.documents import Document
from rules.fields import MAX_TEXT
from rules.ruleset import AnyRuleset
from rules.schema import bare
from rules.validation import Malformed
from rules.wording import titled_key

Kind = Literal["number", "line", "text", "switch", "choice", "group", "list"]


def picked_from(section: str, default: Any = None, **options: Any) -> Any:
    """Declare a field that names an entry in a section of the catalog. The section "wares" means every item."""
    return Field(default, json_schema_extra={"section": section}, **options)


@dataclass(slots=True)
class Control:
    name: str
    """The control is named by its field's dotted path."""
    label: str
    hint: str = ""
    kind: Kind = "group"
    value: Any = None
    default: Any = None
    choices: Mapping[str, str] = field(default_factory=dict)
    parts: list["Control"] = field(default_factory=list)
    """These are a group's fields, or a list's entries."""
    blank_entry: Document = field(default_factory=dict)


def controls(
    model: type[BaseModel], values: Document | None, ruleset: AnyRuleset, prefix: str = "", defaults: Any = None
) -> list[Control]:
    made = []
    for key, info in model.model_fields.items():
        if key not in ("order", "retired"):
            usual = None if info.is_required() else info.get_default(call_default_factory=True)
            control = Control(prefix + key, info.title or titled_key(key), (info.description or "").replace("`", ""))
            control.value, control.default = (values or {}).get(key), getattr(defaults, key, usual)
            made.append(_shaped(control, info, ruleset))
    return made


def check_references(item: BaseModel, ruleset: AnyRuleset, prefix: str = "") -> None:
    for control in _flattened(controls(type(item), item.model_dump(mode="json"), ruleset, prefix)):
        if control.kind == "choice" and control.value is not None and str(control.value) not in control.choices:
            raise Malformed({control.name: f"There is no “{control.value}” to choose."})


def _shaped(control: Control, info: FieldInfo, ruleset: AnyRuleset) -> Control:
    kind, extra = bare(info.annotation), info.json_schema_extra
    if isinstance(extra, Mapping) and "section" in extra:
        control.kind = "choice"
        control.choices = {key: entry.name for key, entry in _section(ruleset, str(extra["section"])).items()}
    elif get_origin(kind) is Literal:
        control.kind, control.choices = "choice", {str(value): titled_key(str(value)) for value in get_args(kind)}
    elif get_origin(kind) is dict:
        control.kind, entries = "list", control.value or {}
        for key in sorted(entries, key=lambda key: (entries[key].get("order", 0), key)):
            name = f"{control.name}.{key}"
            fields = controls(bare(get_args(kind)[1]), entries[key], ruleset, f"{name}.")
            control.parts.append(Control(name, control.label, parts=fields))
        control.blank_entry = {"order": max((entry.get("order", 0) for entry in entries.values()), default=0) + 1}
    elif issubclass(kind, BaseModel):
        control.parts = controls(kind, control.value, ruleset, f"{control.name}.", control.default)
    elif kind is str:
        control.kind = "text" if any(getattr(rule, "max_length", 0) == MAX_TEXT for rule in info.metadata) else "line"
    else:
        control.kind = "switch" if kind is bool else "number"
    return control


def _section(ruleset: AnyRuleset, name: str) -> Mapping[str, Entry]:
    section: Mapping[str, Entry] = ruleset.items if name == "wares" else ruleset.catalog.sections()[name]
    return section


def _flattened(tree: list[Control]) -> Iterator[Control]:
    for control in tree:
        yield control
        yield from _flattened(control.parts)
