from django.urls import URLPattern, URLResolver, include, path

from sheets.api import edits, events, levels, sharing
from sheets.approval import shapes as review
from sheets.characters import feed as changes
from sheets.characters import operations as characters
from sheets.characters import pages as views
from sheets.files import operations as files
from sheets.files import pages as import_page
from sheets.games import operations as systems
from sheets.history import operations as history
from sheets.inventory import shapes as trade
from sheets.play import shapes as play
from sheets.sharing import pages as printing

character_pages = [
    path("", views.sheet, name="sheet"),
    path("print/", printing.printed, name="print"),
    path("portrait/", views.upload_portrait, name="upload-portrait"),
    path("duplicate/", views.duplicate, name="duplicate"),
    path("bin/", views.move_to_bin, name="move-to-bin"),
    path("unbin/", views.restore_from_bin, name="restore-from-bin"),
]
pages: list[URLPattern | URLResolver] = [
    path("characters/", views.character_list, name="characters"),
    path("characters/bin/", views.character_list, {"binned": True}, name="bin"),
    path("characters/import/", import_page.import_page, name="import-character"),
    path("characters/new/", views.new_character, name="new-character"),
    path("characters/<uuid:character_id>/", include(character_pages)),
    path("shared/<slug:token>/", printing.shared, name="shared"),
    path("shared/<slug:token>/portrait/", printing.shared_portrait, name="shared-portrait"),
]

system_api = [
    path("catalog/", systems.CatalogView.as_view()),
    path("schema/", systems.BuildSchemaView.as_view()),
    path("evaluate/", systems.EvaluateView.as_view()),
    path("calculators/<slug:name>/", systems.CalculatorView.as_view()),
]
character_api = [
    path("", edits.CharacterView.as_view(), name="api-character"),
    path("level/", levels.LevelView.as_view()),
    path("undo/", history.UndoView.as_view()),
    path("restore/", history.RestoreView.as_view()),
    path("revisions/", history.RevisionsView.as_view()),
    path("timeline/", history.TimelineView.as_view()),
    path("comparison/", history.ComparisonView.as_view()),
    path("events/", events.CharacterEventsView.as_view()),
    path("review/", review.ReviewView.as_view()),
    path("approve/", review.ApproveView.as_view()),
    path("send-back/", review.SendBackView.as_view()),
    path("waive/", review.WaiveView.as_view()),
    path("unwaive/", review.UnwaiveView.as_view()),
    path("actions/", play.ActionsView.as_view()),
    path("odds/", play.OddsView.as_view()),
    path("pools/", play.PoolsView.as_view()),
    path("rolls/", play.RollsView.as_view()),
    path("items/", trade.ItemsView.as_view()),
    path("items/<slug:gear_id>/equipping/", trade.EquippingView.as_view()),
    path("shop/", trade.ShopView.as_view()),
    path("purchases/", trade.PurchasesView.as_view()),
    path("sales/", trade.SalesView.as_view()),
    path("gifts/", trade.GiftsView.as_view()),
    path("ledger/", trade.LedgerView.as_view()),
    path("ledger/csv/", files.LedgerCsvView.as_view()),
    path("export/", files.ExportView.as_view()),
    path("portrait/", sharing.PortraitView.as_view(), name="api-portrait"),
    path("former-portraits/", sharing.FormerPortraitsView.as_view()),
    path("former-portraits/<slug:digest>/", sharing.FormerPortraitView.as_view()),
    path("link/", sharing.LinkView.as_view()),
    path("options/", characters.OptionsView.as_view()),
    path("duplicate/", characters.DuplicateView.as_view()),
    path("unbin/", characters.UnbinView.as_view()),
]
api: list[URLPattern | URLResolver] = [
    path("compendium/", systems.CompendiumView.as_view()),
    path("changes/", changes.ChangesView.as_view()),
    path("dice/", play.DiceView.as_view()),
    path("shared/<slug:token>/", sharing.SharedView.as_view()),
    path("systems/", systems.SystemsView.as_view()),
    path("systems/<slug:system>/", include(system_api)),
    path("characters/", characters.CharactersView.as_view()),
    path("characters/import/", files.ImportView.as_view()),
    path("characters/import/preview/", files.ImportPreviewView.as_view()),
    path("characters/<uuid:character_id>/", include(character_api)),
]
