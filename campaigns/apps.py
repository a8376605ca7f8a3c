from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Models can only be imported once Django is set up.
        from campaigns.bestiary.from_sheets import find_bestiary
        from campaigns.encounters import deadlines, from_sheets, unattended
        from campaigns.expeditions import is_at_a_session
        from campaigns.links import indexing, rendering, texts
        from campaigns.search.indexing import delete_entries, store_entries
        from campaigns.search.upkeep import index_older_campaigns
        from campaigns.webhooks.signals import connect_webhooks
        from campaigns.world.backlinks import linked_to_sheet
        from questhall.jobs.running import handlers
        from sheets.builder.damage_plot import bestiary_asked
        from sheets.builder.sheet_page import backlinks_asked, prose_asked
        from sheets.characters.storing import words_stored
        from sheets.characters.turns import fight_asked, session_asked

        bestiary_asked.connect(find_bestiary)
        fight_asked.connect(from_sheets.find_fight)
        session_asked.connect(is_at_a_session)
        indexing.indexed.connect(store_entries)
        indexing.unindexed.connect(delete_entries)
        post_migrate.connect(index_older_campaigns, self)
        backlinks_asked.connect(linked_to_sheet)
        prose_asked.connect(rendering.render_story)
        words_stored.connect(indexing.index_characters)
        for kind in texts.MODELS.keys() - {"page", "character"}:
            post_save.connect(indexing.index_saved, texts.MODELS[kind])
        handlers[deadlines.MOVE_ON] = unattended.move_on
        connect_webhooks()
