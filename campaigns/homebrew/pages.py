from campaigns.access import Access
from campaigns.homebrew import operations as homebrew
from campaigns.pages import Context, PageQuery, frame
from rules.controls import controls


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
        context["controls"] = controls(recipes[kind], editing.recipe if editing else None, access.ruleset)
    return context | {"users": homebrew.users_of_homebrew(access) if access.is_gm else {}}
