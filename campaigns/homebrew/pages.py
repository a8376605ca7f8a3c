from campaigns.access import Access
from campaigns.homebrew import operations as homebrew
from campaigns.pages import Context, PageQuery, frame
from rules.controls import Control, controls
from rules.documents import Document
from rules.fields import MAX_NUMBER, unused_key
from rules.homebrew import Recipe

SPARE_ROWS = 2


def homebrew_page(access: Access, query: PageQuery) -> Context:
    """`open` is the key of the entry being edited, or the kind being added."""
    entries, recipes = homebrew.list_homebrew(access), access.game.recipes
    editing = next((entry for entry in entries if entry.key == query.open), None)
    kind = editing.kind if editing else query.open
    context = frame(access) | {
        "entries": entries,
        "recipes": recipes,
        "editing": editing,
        "kind": kind,
        "controls": [],
    }
    if access.is_gm and kind in recipes:
        context["controls"] = _form(access, recipes[kind], editing.recipe if editing else {})
    return context | {"users": homebrew.users_of_homebrew(access) if access.is_gm else {}}


def _form(access: Access, model: type[Recipe], recipe: Document) -> list[Control]:
    """Make a recipe's form. It is saved whole, so its list of modifiers has spare rows and no Add button."""
    rows = dict(recipe.get("modifiers", {}))
    for _ in range(SPARE_ROWS):
        rows[unused_key("modifier", rows)] = {"order": MAX_NUMBER}
    form = controls(model, recipe | {"modifiers": rows}, access.ruleset)
    for control in form:
        if control.name == "modifiers":
            control.hint = "A row whose stat is None is left out. Save and edit again for more rows."
            for row in control.parts:
                row.parts[0].default = None
    return form
