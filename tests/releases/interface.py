"""Records what the code that is checked out offers a game's author, and finds what is gone from such a record.

A record maps each name to its parameters, or to None if it isn't called. A name is a root and then its attributes:
`rules.sheet:Stat.add`, `tab:page.href`, `print:p.box`, `macros/fields.html:select` or `filters:signed`.
"""

import ast
import inspect
import json
import re
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from types import SimpleNamespace
from unittest.mock import patch

from django.template import engines
from jinja2 import Template, TemplateNotFound, defaults, meta, nodes
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro

import rules
from rules.registry import games
from tests.helpers import Remote

ROOT = Path(rules.__file__).parents[1]
GUIDE = ROOT / "docs/adding-a-game.md"
TEST_HELPERS = [ROOT / "tests/rules/fighting.py", ROOT / "tests/rules/playing.py"]
GAMES_OWN = ("build", "catalog", "guide")
"""The template variables whose attributes are each game's own."""
PAGE = "value text view errors notes has_errors_within locked options stats choices href href_of route fields target"
"""The values, messages and links that the guide says a `page` has. The rest of it serves the site's own templates."""
ABSTRACT = "<abstract>"
FIELD = object()
"""Stands for an attribute that only instances have."""


class Interface:
    """Looks names up in the running code. The client is a signed-in user's, for rendering a sheet."""

    def __init__(self, client):
        self.environment = engines["jinja2"].env
        self.contexts = _template_contexts(client)

    def find(self, name):
        """Raises LookupError or AttributeError if there is no such name."""
        root, _, path = name.partition(":")
        found = self._root(root)
        for step in path.split("."):
            is_field = inspect.isclass(found) and not hasattr(found, step) and step in _members(found)
            found = FIELD if is_field else getattr(found, step)
        return found

    def describe(self, name):
        if name.endswith(ABSTRACT):
            return sorted(getattr(self.find(name.removesuffix(f".{ABSTRACT}")), "__abstractmethods__", ()))
        return _parameters(self.find(name))

    def _root(self, root):
        if root in self.contexts:
            return SimpleNamespace(**self.contexts[root])
        if root == "filters":
            return SimpleNamespace(**self.environment.filters)
        try:
            if root.startswith("macros/"):
                return self.environment.get_template(root).make_module(self.contexts["tab"])
            if root.endswith(".html"):
                return SimpleNamespace(**dict.fromkeys(self._blocks(root)))
            return import_module(root)
        except (ModuleNotFoundError, TemplateNotFound) as error:
            raise LookupError(root) from error

    def _blocks(self, name):
        tree = self.environment.parse(self.environment.loader.get_source(self.environment, name)[0])
        inherited = [block for each in tree.find_all(nodes.Extends) for block in self._blocks(each.template.value)]
        return [block.name for block in tree.find_all(nodes.Block)] + inherited

    def record(self):
        record = {}
        for name in sorted({*_python_names(), *self._template_names()}):
            # A game's template also has variables of its own, and a tab has some that the printed sheet lacks.
            with suppress(LookupError, AttributeError):
                record[name] = self.describe(name)
        return record

    def breaks(self, record):
        """Says what a game that was written against the record could trip over."""
        for name, before in record.items():
            try:
                now = self.describe(name)
            except (LookupError, AttributeError):
                yield f"{name} is gone."
                continue
            if name.endswith(ABSTRACT):
                yield from (f"{name} now includes {method}." for method in now if method not in before)
            elif before is not None and not accepts(now, before):
                yield f"{name} took ({', '.join(before)}), and now takes ({', '.join(now or ['nothing'])})."

    def _template_names(self):
        trees = [self.environment.parse(file.read_text()) for file in _game_files("*.html")]
        used = {chain for tree in trees for chain in _chains(tree)} | set(_named_in_guide())
        used |= {f"page.{name}" for name in PAGE.split()}
        for root, context in self.contexts.items():
            for chain in used:
                variable, _, rest = chain.partition(".")
                if not (rest and variable in GAMES_OWN) and variable not in defaults.DEFAULT_NAMESPACE:
                    yield f"{root}:{chain}"
                if isinstance(context.get(variable), TemplateModule):
                    yield from (f"{root}:{variable}.{each}" for each in _public(dir(context.get(variable))))
        yield from (f"filters:{name}" for name in self.environment.filters.keys() - defaults.DEFAULT_FILTERS.keys())
        shared = {name for tree in trees for name in meta.find_referenced_templates(tree) if name}
        for name in shared | set(re.findall(r"macros/\w+\.html", GUIDE.read_text())):
            if name.partition("/")[0] not in games():
                yield from (f"{name}:{each}" for each in _public(dir(self._root(name))))


def accepts(now, before):
    """Whether every call that suited the parameters before suits those now."""
    if now is None:
        return False
    in_order = before[: before.index("*")] if "*" in before else before
    names = [each.removesuffix("=") for each in now]
    if names[: len(in_order)] != [each.removesuffix("=") for each in in_order]:
        return False
    kept = all(each.removesuffix("=") in names for each in before if each != "*")
    return kept and all(each.endswith("=") or each.startswith("*") or each in before for each in now)


def _parameters(function):
    """Lists the names as a `def` does, with `=` after those that have a default."""
    if isinstance(function, Macro):
        return [f"{name}=" for name in function.arguments if name != "caller"]
    function = inspect.unwrap(function) if callable(function) else function
    if not (inspect.isfunction(function) or inspect.ismethod(function) or _is_shared_class(function)):
        return None
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return None
    written = []
    for each in parameters:
        if each.kind is each.KEYWORD_ONLY and "*" not in written:
            written.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        written.append(stars + each.name + ("" if each.default is each.empty else "="))
    return [name for name in written if name != "self"]


def _template_contexts(client):
    """Renders a sheet, and gives the variables that its game's first tab and its `print.html` were handed."""
    contexts, new_context = {}, Template.new_context
    character = Remote.create(client, system="systopia")

    def noting(template, *arguments, **options):
        context = new_context(template, *arguments, **options)
        contexts[template.name] = context.get_all()
        return context

    with patch.object(Template, "new_context", noting):
        for view in ("", "print/"):
            assert client.get(character.page + view).status_code == 200
    return {"tab": contexts["systopia/build.html"], "print": contexts["systopia/print.html"]}


def _chains(tree):
    """Lists each use of a variable or its attributes, such as `page.stored.role`."""
    for node in tree.find_all((nodes.Name, nodes.Getattr)):
        steps = []
        while isinstance(node, nodes.Getattr):
            node, steps = node.node, [node.attr, *steps]
        if isinstance(node, nodes.Name):
            yield ".".join([node.name, *steps])


def _python_names():
    """Lists what the games import and the guide names, in whole, and the parts in use of what those lead to."""
    sources = list(_game_files("*.py"))
    whole = {*_imports(sources), *_defined_and_in_guide()}
    texts = [file.read_text() for file in (*sources, *TEST_HELPERS, *_game_files("*.html"))]
    words = set(re.findall(r"\w+", " ".join([*texts, *_named_in_guide()])))
    waiting, seen = {*whole, *_imports(TEST_HELPERS)}, set()
    while waiting:
        module, name = entry = waiting.pop()
        seen.add(entry)
        found = getattr(import_module(module), name)
        yield f"{module}:{name}"
        reached = [found]
        if _is_shared_class(found):
            members = [each for each in _members(found) if entry in whole or each in words]
            yield from (f"{module}:{name}.{each}" for each in members)
            if inspect.isabstract(found) or entry in whole:
                yield f"{module}:{name}.{ABSTRACT}"
            reached += [getattr(found, each, None) for each in members]
        hints = " ".join(str(getattr(each, "__annotations__", "")) for each in reached)
        waiting |= set(re.findall(r"(rules[\w.]*)\.([A-Z]\w+)", hints)) - seen


def _imports(files):
    for file in files:
        for node in ast.parse(file.read_text()).body:
            if isinstance(node, ast.ImportFrom) and node.module in _shared_modules():
                yield from ((node.module, each.name) for each in node.names)


def _defined_and_in_guide():
    """Lists the names that the guide gives, and all that the modules and folders which it gives define."""
    words = {word for chain in _named_in_guide() for word in chain.split(".")[:1]}
    paths = tuple(re.findall(r"`(rules/\w[\w/.]*)`", GUIDE.read_text()))
    for module in _shared_modules():
        file = Path(import_module(module).__file__)
        is_named = file.relative_to(ROOT).as_posix().startswith(paths)
        for node in _statements(module):
            targets = [each.id for each in getattr(node, "targets", ()) if isinstance(each, ast.Name)]
            for name in _public([getattr(node, "name", "_"), *targets]):
                if is_named or (name in words and not module.startswith("rules.text.")):
                    yield module, name


def _named_in_guide():
    return re.findall(r"(?<!`)`([A-Za-z_][\w.]*)[`(]", GUIDE.read_text())


@cache
def _members(cls):
    """Lists the attributes and methods that shared code gives a class, its instances' included."""
    names = set()
    for base in filter(_is_shared_class, cls.__mro__):
        [definition] = (node for node in _statements(base.__module__) if getattr(node, "name", "") == base.__name__)
        for node in definition.body:
            names.add(getattr(node, "name", "_"))
            for target in getattr(node, "targets", [getattr(node, "target", None)]):
                names |= {each.id for each in ast.walk(target or ast.Pass()) if isinstance(each, ast.Name)}
        for node in ast.walk(definition):
            if (
                isinstance(node, ast.Attribute)
                and isinstance(node.ctx, ast.Store)
                and ast.unparse(node.value) == "self"
            ):
                names.add(node.attr)
    return sorted(_public(names - {"model_config"}))


@cache
def _statements(module):
    return ast.parse(inspect.getsource(import_module(module))).body


def _public(names):
    return [name for name in names if not name.startswith("_")]


def _is_shared_class(value):
    return inspect.isclass(value) and value.__module__ in _shared_modules()


def _game_packages():
    return {game.key: sys.modules[type(game).__module__].__package__ for game in games().values()}


def _game_files(pattern):
    for key, package in _game_packages().items():
        for folder in (Path(sys.modules[package].__file__).parent, ROOT / "templates" / key):
            yield from sorted(folder.rglob(pattern))


@cache
def _shared_modules():
    of_games = tuple(f"{package}." for package in _game_packages().values())
    names = (module.name for module in walk_packages(rules.__path__, "rules.") if not module.ispkg)
    return frozenset(name for name in names if not name.startswith(of_games))


def write(record, file):
    """Writes a name to a line."""
    lines = (f"{json.dumps(name)}: {json.dumps(parameters)}" for name, parameters in record.items())
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")
