"""Finds what would break a program that was written against an older OpenAPI document.

A server may accept more than it did, and may add fields and enum values to a reply. It may not accept less, drop
part of a reply, or send a type that it never sent. A refusal need only still come as JSON.
"""

UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
ANYTHING = {}


def breaking_changes(old, new):
    """Gives a line for each, which says where it is."""
    lines = [f"{name}: schema removed" for name in old["components"]["schemas"].keys() - new["components"]["schemas"]]
    comparison = Comparison(old, new)
    for path, operations in old["paths"].items():
        for method, operation in operations.items():
            where, now = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            lines += comparison.operation(where, operation, now) if now else [f"{where}: route removed"]
    return sorted(set(lines))


class Comparison:
    def __init__(self, old, new):
        self.old_document, self.new_document = old, new
        # Pairs of named schemas that are being compared, as a schema may contain itself.
        self.under_way = set()

    def operation(self, where, old, new):
        if old["operationId"] != new["operationId"]:
            yield f"{where}: operation id changed"
        if any(way not in new.get("security", [{}]) for way in old.get("security", [{}])):
            yield f"{where}: a way to sign in removed"
        yield from self.schema(f"{where} parameters", parameters_of(old), parameters_of(new), is_input=True)
        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{where} request: now required"
        yield from self.content(f"{where} request", old_body, new_body, is_input=True)
        for status, reply in old["responses"].items():
            if status in new["responses"]:
                yield from self.content(f"{where} {status}", reply, new["responses"][status], is_input=False)
            else:
                yield f"{where} {status}: reply removed"

    def content(self, where, old, new, is_input):
        for media_type, body in old.get("content", {}).items():
            if now := new.get("content", {}).get(media_type):
                yield from self.schema(where, body.get("schema", ANYTHING), now.get("schema", ANYTHING), is_input)
            elif media_type == "application/json" or not where.endswith("4XX"):
                yield f"{where}: {media_type} removed"

    def schema(self, where, old, new, is_input):
        pair = (old.get("$ref"), new.get("$ref"), is_input)
        if pair in self.under_way:
            return []
        if "$ref" in old:
            self.under_way.add(pair)
            # By its name, so that a schema that many routes share is reported once.
            where = old["$ref"].rpartition("/")[2]
        olds, news = alternatives(old, self.old_document), alternatives(new, self.new_document)
        if is_input:
            choices = [[(one, other) for other in news if covers(other, one)] for one in olds]
        else:
            choices = [[(other, one) for other in olds if covers(other, one)] for one in news]
        lines = []
        for pairs in choices:
            found = [list(self.same_type(where, *each, is_input)) for each in pairs]
            lines += min(found, key=len, default=[f"{where}: type {'narrowed' if is_input else 'changed'}"])
        self.under_way.discard(pair)
        return lines

    def same_type(self, where, old, new, is_input):
        old_values, new_values = values_of(old), values_of(new)
        if old_values and new_values:
            yield from (f"{where}: value {value!r} removed" for value in old_values if value not in new_values)
        if is_input:
            yield from (f"{where}: {rule} is stricter" for rule in stricter_rules(old, new))
        elif "format" in old and old["format"] != new.get("format"):
            yield f"{where}: format changed"
        yield from self.fields(where, old, new, is_input)
        old_items, new_items = items_of(old), items_of(new)
        for place, item in old_items.items():
            yield from self.schema(f"{where}[{place}]", item, new_items.get(place, ANYTHING), is_input)

    def fields(self, where, old, new, is_input):
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(f"{where}.{name}", field, new["properties"][name], is_input)
            else:
                yield f"{where}.{name}: field removed"
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        if is_input:
            yield from (f"{where}.{name}: now required" for name in is_required - was_required)
        else:
            optional = (was_required - is_required) & new.get("properties", {}).keys()
            yield from (f"{where}.{name}: no longer always sent" for name in optional)


def parameters_of(operation):
    """As the schema of one object."""
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def alternatives(schema, document):
    """The plain schemas, each of one type, that a value may match."""
    if "$ref" in schema:
        return alternatives(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return [each for member in members for each in alternatives(member, document)]
    if isinstance(schema.get("type"), list):
        return [schema | {"type": each} for each in schema["type"]]
    return [schema]


def covers(wide, narrow):
    types = wide.get("type"), narrow.get("type")
    return types[0] in (None, types[1]) or types == ("number", "integer")


def values_of(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def items_of(schema):
    """The schemas of an array's items, or of a map's values."""
    items = dict(enumerate(schema.get("prefixItems", ())))
    for item in (
        schema.get("items"),
        schema.get("additionalProperties"),
        *schema.get("patternProperties", {}).values(),
    ):
        if isinstance(item, dict):
            items[""] = item
    return items


def stricter_rules(old, new):
    yield from (rule for rule in UPPER_BOUNDS if rule in new and (rule not in old or new[rule] < old[rule]))
    yield from (rule for rule in LOWER_BOUNDS if rule in new and (rule not in old or new[rule] > old[rule]))
    yield from (rule for rule in ("pattern", "format", "propertyNames") if rule in new and new[rule] != old.get(rule))
    if "patternProperties" in new and new["patternProperties"].keys() != old.get("patternProperties", {}).keys():
        yield "patternProperties"
    if values_of(new) and not values_of(old):
        yield "enum"
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield "additionalProperties"
