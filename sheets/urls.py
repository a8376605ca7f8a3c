from django.urls import URLPattern, URLResolver, include, path

from sheets import views
from sheets.api import characters, edits, systems

character_pages = [
    path("", views.sheet, name="sheet"),
    path("duplicate/", views.duplicate, name="duplicate"),
    path("bin/", views.move_to_bin, name="move-to-bin"),
    path("unbin/", views.restore_from_bin, name="restore-from-bin"),
]
pages: list[URLPattern | URLResolver] = [
    path("characters/", views.character_list, name="characters"),
    path("characters/bin/", views.character_list, {"binned": True}, name="bin"),
    path("characters/new/", views.new_character, name="new-character"),
    path("characters/<uuid:character_id>/", include(character_pages)),
]

system_api = [
    path("catalog/", systems.CatalogView.as_view()),
    path("schema/", systems.BuildSchemaView.as_view()),
    path("evaluate/", systems.EvaluateView.as_view()),
    path("calculators/<slug:name>/", systems.CalculatorView.as_view()),
]
character_api = [
    path("", edits.CharacterView.as_view(), name="api-character"),
    path("undo/", edits.UndoView.as_view(), name="api-undo"),
    path("restore/", edits.RestoreView.as_view()),
    path("revisions/", characters.RevisionsView.as_view()),
    path("options/", characters.OptionsView.as_view()),
    path("duplicate/", characters.DuplicateView.as_view()),
    path("unbin/", characters.UnbinView.as_view()),
]
api: list[URLPattern | URLResolver] = [
    path("compendium/", systems.CompendiumView.as_view()),
    path("systems/", systems.SystemsView.as_view()),
    path("systems/<slug:system>/", include(system_api)),
    path("characters/", characters.CharactersView.as_view()),
    path("characters/<uuid:character_id>/", include(character_api)),
]
