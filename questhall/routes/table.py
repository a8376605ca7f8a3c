"""The permission table: every route and page of the site, with the roles that may use it.

A visitor is asked to sign in. An outsider gets 404, and so does a player for anything secret.
"""

from functools import partial

from django.contrib.auth.views import LogoutView

from campaigns.archive import operations as archives
from campaigns.archive import pages as archive_pages
from campaigns.archive import writing
from campaigns.awards import operations as awards
from campaigns.awards import pages as award_pages
from campaigns.bestiary import operations as bestiary
from campaigns.bestiary import pages as bestiary_pages
from campaigns.bestiary import ready_made, suggested
from campaigns.bin import operations as bin
from campaigns.bin import pages as bin_pages
from campaigns.bin import unbinning
from campaigns.chronicle import operations as chronicle
from campaigns.chronicle import pages as chronicle_pages
from campaigns.clans import operations as clans
from campaigns.clans import pages as clan_pages
from campaigns.clans import ranks, rivals, standings, stash, treasury
from campaigns.encounters import (
    balancing,
    boards,
    building,
    ending,
    forecasts,
    judgements,
    offers,
    overrides,
    pings,
    reading,
    turns,
    undoing,
)
from campaigns.encounters import pages as encounter_pages
from campaigns.encounters import settings as encounter_settings
from campaigns.home import clock, party, roster
from campaigns.home import operations as home
from campaigns.home import pages as home_pages
from campaigns.homebrew import operations as homebrew
from campaigns.homebrew import pages as homebrew_pages
from campaigns.house_rules import operations as house_rules
from campaigns.house_rules import pages as house_rule_pages
from campaigns.inbox import operations as inbox
from campaigns.inbox import pages as inbox_pages
from campaigns.links import completing, previewing
from campaigns.links import pages as link_pages
from campaigns.maps import operations as maps
from campaigns.maps import pages as map_pages
from campaigns.members import operations as members
from campaigns.members import pages as member_pages
from campaigns.missions import calendar, loot, outcomes, proposals, rosters, starter, times
from campaigns.missions import operations as missions
from campaigns.missions import pages as mission_pages
from campaigns.pictures import operations as pictures
from campaigns.posts import operations as posts
from campaigns.posts import pages as post_pages
from campaigns.posts import story, threads
from campaigns.posts import writing as posting
from campaigns.rolls import operations as rolls
from campaigns.rolls import pages as roll_pages
from campaigns.search import operations as search
from campaigns.search import pages as search_pages
from campaigns.sessions import gains, journal
from campaigns.sessions import operations as sessions
from campaigns.sessions import pages as session_pages
from campaigns.vaults import operations as vaults
from campaigns.vaults import pages as vault_pages
from campaigns.webhooks import operations as webhooks
from campaigns.webhooks import pages as webhook_pages
from campaigns.world import backlinks, branches, revealing
from campaigns.world import editor as page_editor
from campaigns.world import history as page_history
from campaigns.world import operations as world
from campaigns.world import pages as world_pages
from campaigns.world_maps import operations as world_maps
from campaigns.world_maps import pages as world_map_pages
from campaigns.world_maps import pins
from questhall import account_data, calculators, compendium, practice
from questhall import pages as site_pages
from questhall.accounts import operations as accounts
from questhall.accounts import tokens
from questhall.accounts import views as account_pages
from questhall.discord import links as discord_links
from questhall.discord import pages as discord_pages
from questhall.monitoring import views as monitoring
from questhall.notifications import devices, mailboxes
from questhall.notifications import operations as notifications
from questhall.notifications import pages as notification_pages
from questhall.offline import sheets as kept_sheets
from questhall.offline import views as offline
from questhall.routes.pages import FormPost, Page, PlainView
from questhall.routes.route import Route
from sheets.approval import operations as approval
from sheets.builder import pages as builder_pages
from sheets.characters import feed
from sheets.characters import operations as characters
from sheets.characters import pages as character_pages
from sheets.characters.lifecycle import hand_over_characters
from sheets.files import operations as files
from sheets.files import pages as file_pages
from sheets.games import operations as games
from sheets.history import operations as history
from sheets.history import restoring
from sheets.history import undoing as sheet_undoing
from sheets.inventory import operations as inventory
from sheets.play import operations as play
from sheets.portraits import operations as portraits
from sheets.portraits import pages as portrait_pages
from sheets.roles import Role
from sheets.sharing import operations as sharing
from sheets.sharing import pages as sharing_pages
from sheets.suggestions import guided
from sheets.suggestions import operations as suggestions

ANYONE, SIGNED_IN, REGISTERED = Role.ANYONE, Role.SIGNED_IN, Role.REGISTERED
MEMBER, GM, CAMPAIGN_OWNER = Role.MEMBER, Role.GM, Role.CAMPAIGN_OWNER
EDITOR, OWNER = Role.EDITOR, Role.OWNER

SYSTEM = "systems/<slug:system>/"
NOTIFICATIONS = "account/notifications/"
CHARACTER = "characters/<uuid:character_id>/"
CAMPAIGN = "campaigns/<uuid:campaign>/"
MISSION = "missions/<uuid:mission>/"
CLAN = "clans/<uuid:clan>/"
NPC = "npcs/<uuid:npc>/"
SESSION = "sessions/<uuid:session>/"
ENTRY = "journal/<uuid:entry>/"
PAGE = "pages/<uuid:page>/"
WORLD_MAP = "maps/<uuid:world_map>/"
PIN = "pins/<uuid:pin>/"
THREAD = CAMPAIGN + "threads/<uuid:subject>/"
ENCOUNTER = "encounters/<uuid:encounter>/"
COMBATANT = ENCOUNTER + "combatants/<slug:combatant>/"

URL_NAMES = {CHARACTER: "api-character", CHARACTER + "portrait/": "api-portrait", "account/export/": "account-export"}

ROUTES = [
    # The games' rules
    Route("GET", "systems/", ANYONE, games.list_games),
    Route("GET", SYSTEM + "catalog/", ANYONE, games.read_catalog),
    Route("GET", SYSTEM + "schema/", ANYONE, games.read_build_schema),
    Route("POST", SYSTEM + "evaluate/", ANYONE, games.evaluate, only_reads=True, throttled=True),
    Route("POST", SYSTEM + "calculators/<slug:name>/", ANYONE, games.calculate, only_reads=True, throttled=True),
    Route("GET", SYSTEM + "roles/", ANYONE, suggestions.list_roles),
    Route("POST", SYSTEM + "suggest/", ANYONE, suggestions.suggest_build, only_reads=True, throttled=True),
    Route("GET", "compendium/", ANYONE, games.search_compendium),
    Route("POST", "dice/", ANYONE, play.roll_dice, only_reads=True, throttled=True),
    # Accounts
    Route("POST", "auth/token/", ANYONE, accounts.create_token, own_transaction=True),
    Route("GET", "auth/tokens/", SIGNED_IN, accounts.list_tokens),
    Route("DELETE", "auth/tokens/<uuid:token_id>/", SIGNED_IN, tokens.revoke_token, 204),
    Route("GET", "account/discord/", REGISTERED, discord_links.read_link),
    Route("PATCH", "account/discord/", REGISTERED, discord_links.change_link),
    Route("DELETE", "account/discord/", REGISTERED, discord_links.unlink, 204),
    Route("POST", "account/discord/code/", REGISTERED, discord_links.create_link_code, 201, own_transaction=True),
    Route("GET", "account/export/", SIGNED_IN, account_data.export_account),
    Route("POST", "account/delete/", SIGNED_IN, account_data.confirm_and_delete_account, 204, own_transaction=True),
    # Characters
    Route("GET", "changes/", SIGNED_IN, feed.list_changes),
    Route("GET", "characters/", SIGNED_IN, characters.list_characters),
    Route("POST", "characters/", SIGNED_IN, characters.create_character, 201),
    Route("GET", CHARACTER, MEMBER, characters.read_character),
    Route("PATCH", CHARACTER, EDITOR, characters.change_character),
    Route("DELETE", CHARACTER, OWNER, characters.bin_character, 204),
    Route("POST", CHARACTER + "unbin/", OWNER, characters.unbin_character, even_if_binned=True),
    Route("POST", CHARACTER + "duplicate/", OWNER, characters.duplicate_character, 201),
    Route("POST", CHARACTER + "level/", EDITOR, characters.step_level),
    Route("GET", CHARACTER + "options/", MEMBER, characters.list_options),
    Route("GET", CHARACTER + "events/", MEMBER, characters.listen),
    # Suggestions
    Route("POST", CHARACTER + "suggest/", EDITOR, suggestions.suggest_for_character, only_reads=True, throttled=True),
    Route("POST", CHARACTER + "suggest/uses/", EDITOR, suggestions.suggest_uses, only_reads=True, throttled=True),
    Route("POST", CHARACTER + "suggest/fix/", EDITOR, suggestions.suggest_fix, only_reads=True, throttled=True),
    Route("POST", CHARACTER + "suggest/apply/", EDITOR, suggestions.apply_suggestion),
    # History
    Route("GET", CHARACTER + "revisions/", MEMBER, history.list_revisions),
    Route("GET", CHARACTER + "timeline/", MEMBER, history.read_timeline),
    Route("GET", CHARACTER + "comparison/", MEMBER, history.compare_versions),
    Route("GET", CHARACTER + "undo/", EDITOR, sheet_undoing.read_undo),
    Route("POST", CHARACTER + "undo/", EDITOR, sheet_undoing.undo),
    Route("GET", CHARACTER + "restore/", EDITOR, restoring.read_restore),
    Route("POST", CHARACTER + "restore/", EDITOR, restoring.restore_version),
    # Approval
    Route("GET", CHARACTER + "review/", MEMBER, approval.read_review),
    Route("POST", CHARACTER + "approve/", GM, approval.approve),
    Route("POST", CHARACTER + "send-back/", GM, approval.send_back),
    Route("POST", CHARACTER + "waive/", GM, approval.waive),
    Route("POST", CHARACTER + "unwaive/", GM, approval.withdraw_waiver),
    # Play
    Route("GET", CHARACTER + "actions/", MEMBER, play.list_actions),
    Route("POST", CHARACTER + "actions/", EDITOR, play.take_action),
    Route("POST", CHARACTER + "odds/", MEMBER, play.read_odds, only_reads=True),
    Route("POST", CHARACTER + "pools/", EDITOR, play.change_pool),
    Route("GET", CHARACTER + "rolls/", MEMBER, play.list_rolls),
    Route("POST", CHARACTER + "rolls/", EDITOR, play.roll_and_log, 201),
    # Gear and money
    Route("GET", CHARACTER + "items/", MEMBER, inventory.list_items),
    Route("GET", CHARACTER + "items/<slug:gear_id>/equipping/", MEMBER, inventory.preview_equipping),
    Route("GET", CHARACTER + "shop/", MEMBER, inventory.list_shop),
    Route("POST", CHARACTER + "purchases/", EDITOR, inventory.buy, 201),
    Route("POST", CHARACTER + "sales/", EDITOR, inventory.sell, 201),
    Route("POST", CHARACTER + "gifts/", EDITOR, inventory.give, 201),
    Route("GET", CHARACTER + "ledger/", MEMBER, inventory.list_ledger),
    Route("POST", CHARACTER + "ledger/", EDITOR, inventory.enter_money, 201),
    # Portraits. One may have been removed to hide it, so only editors see the former ones.
    Route("GET", CHARACTER + "portrait/", MEMBER, portraits.read_portrait),
    Route("PUT", CHARACTER + "portrait/", EDITOR, portraits.upload_portrait, own_transaction=True),
    Route("DELETE", CHARACTER + "portrait/", EDITOR, portraits.remove_portrait),
    Route("GET", CHARACTER + "former-portraits/", EDITOR, portraits.list_former_portraits),
    Route("GET", CHARACTER + "former-portraits/<slug:digest>/", EDITOR, portraits.read_former_portrait),
    Route("POST", CHARACTER + "former-portraits/<slug:digest>/", EDITOR, portraits.bring_back_portrait),
    # Links and files
    Route("POST", CHARACTER + "link/", OWNER, sharing.share),
    Route("DELETE", CHARACTER + "link/", OWNER, sharing.stop_sharing),
    Route("GET", "shared/<slug:token>/", ANYONE, sharing.read_shared),
    Route("GET", CHARACTER + "export/", MEMBER, files.download_character),
    Route("GET", CHARACTER + "ledger/csv/", MEMBER, files.download_ledger),
    Route("POST", "characters/import/", SIGNED_IN, files.import_character, 201, own_transaction=True, throttled=True),
    Route("POST", "characters/import/preview/", SIGNED_IN, files.preview_import, only_reads=True, throttled=True),
    # Campaigns
    Route("GET", "campaigns/", SIGNED_IN, home.list_campaigns),
    Route("POST", "campaigns/", SIGNED_IN, home.create_campaign, 201),
    Route("GET", CAMPAIGN, MEMBER, home.read_campaign),
    Route("PATCH", CAMPAIGN, GM, home.change_campaign, even_if_archived=True),
    Route("DELETE", CAMPAIGN, CAMPAIGN_OWNER, home.delete_campaign, 204, even_if_archived=True),
    Route("GET", CAMPAIGN + "news/", MEMBER, home.list_news),
    Route("GET", CAMPAIGN + "events/", MEMBER, home.listen),
    Route("POST", "campaigns/import/", SIGNED_IN, archives.import_campaign, 201, own_transaction=True),
    Route("GET", CAMPAIGN + "archive/", GM, writing.export_campaign),
    Route("POST", CAMPAIGN + "pages/import/", GM, vaults.import_vault, 201, own_transaction=True),
    Route("POST", CAMPAIGN + "pages/import/preview/", GM, vaults.preview_vault, only_reads=True),
    Route("GET", CAMPAIGN + "pages/export/", MEMBER, vaults.export_vault, see_as=True),
    # Members
    Route("GET", CAMPAIGN + "invites/", GM, members.list_invites),
    Route("POST", CAMPAIGN + "invites/", GM, members.create_invite, 201),
    Route("DELETE", CAMPAIGN + "invites/<slug:code>/", GM, members.revoke_invite, 204),
    Route("POST", "invites/<slug:code>/accept/", SIGNED_IN, members.accept_invite),
    Route("GET", CAMPAIGN + "members/", MEMBER, members.list_members),
    Route("PATCH", CAMPAIGN + "members/<uuid:member>/", CAMPAIGN_OWNER, members.change_role, even_if_archived=True),
    Route("DELETE", CAMPAIGN + "members/<uuid:member>/", MEMBER, members.remove_member, 204, even_if_archived=True),
    Route("POST", CAMPAIGN + "calendar/", MEMBER, members.renew_calendar, even_if_archived=True),
    # Webhooks
    Route("GET", CAMPAIGN + "webhooks/", GM, webhooks.list_webhooks),
    Route("POST", CAMPAIGN + "webhooks/", GM, webhooks.create_webhook, 201),
    Route("GET", "webhooks/<uuid:webhook>/", GM, webhooks.read_webhook),
    Route("PATCH", "webhooks/<uuid:webhook>/", GM, webhooks.change_webhook),
    Route("DELETE", "webhooks/<uuid:webhook>/", GM, webhooks.delete_webhook, 204, even_if_archived=True),
    Route("POST", "webhooks/<uuid:webhook>/test/", GM, webhooks.send_test, 202),
    Route("GET", "webhooks/<uuid:webhook>/deliveries/", GM, webhooks.list_deliveries),
    # The party
    Route("GET", CAMPAIGN + "characters/", MEMBER, party.list_party),
    Route("GET", CAMPAIGN + "roster/", MEMBER, roster.list_roster),
    Route("GET", CAMPAIGN + "characters/csv/", MEMBER, writing.export_party),
    Route("POST", CAMPAIGN + "characters/<uuid:character>/hand-over/", GM, party.hand_over_character),
    Route("POST", CAMPAIGN + "clock/", GM, clock.move_clock),
    Route("GET", CAMPAIGN + "awards/", MEMBER, awards.list_awards),
    Route("POST", CAMPAIGN + "awards/", GM, awards.create_award, 201),
    Route("POST", "awards/<uuid:award>/reverse/", GM, awards.reverse_award),
    # Rules
    Route("GET", CAMPAIGN + "house-rules/", MEMBER, house_rules.read_house_rules),
    Route("PATCH", CAMPAIGN + "house-rules/", GM, house_rules.change_house_rules),
    Route("POST", CAMPAIGN + "house-rules/preview/", GM, house_rules.preview_house_rules, only_reads=True),
    Route("GET", CAMPAIGN + "homebrew-kinds/", MEMBER, homebrew.list_homebrew_kinds),
    Route("GET", CAMPAIGN + "homebrew/", MEMBER, homebrew.list_homebrew),
    Route("POST", CAMPAIGN + "homebrew/<slug:kind>/", GM, homebrew.add_homebrew, 201),
    Route("PATCH", CAMPAIGN + "homebrew/<slug:kind>/<slug:key>/", GM, homebrew.change_homebrew),
    Route("DELETE", CAMPAIGN + "homebrew/<slug:kind>/<slug:key>/", GM, homebrew.delete_homebrew, 204),
    # Missions
    Route("GET", CAMPAIGN + "missions/", MEMBER, missions.list_missions),
    Route("POST", CAMPAIGN + "missions/", GM, missions.create_mission, 201),
    Route("POST", CAMPAIGN + "starter/", GM, starter.add_starter, 201),
    Route("GET", MISSION, MEMBER, missions.read_mission),
    Route("PATCH", MISSION, GM, missions.change_mission),
    Route("DELETE", MISSION, GM, missions.delete_mission, 204),
    Route("POST", MISSION + "copy/", GM, missions.copy_mission, 201),
    Route("GET", MISSION + "times/", MEMBER, times.read_times),
    Route("POST", MISSION + "votes/", MEMBER, times.vote_on_times),
    Route("POST", MISSION + "time/", GM, times.pick_time),
    Route("GET", MISSION + "signups/", MEMBER, rosters.list_signups),
    Route("POST", MISSION + "signups/", MEMBER, rosters.sign_up, 201),
    Route("DELETE", MISSION + "signups/<uuid:character>/", MEMBER, rosters.withdraw, 204),
    Route("POST", MISSION + "loot/", GM, loot.hand_out_loot, 201),
    Route("POST", MISSION + "complete/", GM, outcomes.complete_mission),
    Route("POST", MISSION + "fail/", GM, outcomes.fail_mission),
    Route("POST", MISSION + "void/", GM, outcomes.void_mission),
    Route("GET", CAMPAIGN + "proposals/", MEMBER, proposals.list_proposals),
    Route("POST", CAMPAIGN + "proposals/", MEMBER, proposals.propose_mission, 201),
    Route("DELETE", "proposals/<uuid:proposal>/", MEMBER, proposals.delete_proposal, 204),
    Route("POST", "proposals/<uuid:proposal>/accept/", GM, proposals.accept_proposal, 201),
    # Clans. A player changes only a clan that their character leads.
    Route("GET", CAMPAIGN + "clans/", MEMBER, clans.list_clans),
    Route("POST", CAMPAIGN + "clans/", MEMBER, clans.create_clan, 201),
    Route("GET", CLAN, MEMBER, clans.read_clan),
    Route("PATCH", CLAN, MEMBER, clans.change_clan),
    Route("DELETE", CLAN, MEMBER, clans.delete_clan, 204),
    Route("POST", CLAN + "members/", MEMBER, clans.join_clan, 201),
    Route("DELETE", CLAN + "members/<uuid:member>/", MEMBER, clans.leave_clan, 204),
    Route("PATCH", CLAN + "members/<uuid:member>/", MEMBER, ranks.change_rank),
    Route("POST", CLAN + "invitations/", MEMBER, ranks.invite_to_clan, 201),
    Route("DELETE", CLAN + "invitations/<uuid:member>/", MEMBER, ranks.end_invitation, 204),
    Route("POST", CLAN + "stash/deposits/", MEMBER, stash.put_in_stash, 201),
    Route("POST", CLAN + "stash/withdrawals/", MEMBER, stash.take_from_stash, 201),
    Route("GET", CAMPAIGN + "standings/", MEMBER, standings.list_standings),
    Route("GET", CLAN + "treasury/", MEMBER, treasury.list_clan_entries),
    Route("POST", CLAN + "treasury/", MEMBER, treasury.transfer, 201),
    Route("GET", CLAN + "growth/", GM, rivals.read_growth),
    Route("POST", CLAN + "growth/", GM, rivals.accept_growth),
    # The bestiary
    Route("GET", CAMPAIGN + "npc-kinds/", MEMBER, bestiary.list_npc_kinds),
    Route("GET", CAMPAIGN + "npcs/", MEMBER, bestiary.list_npcs),
    Route("POST", CAMPAIGN + "npcs/", GM, bestiary.create_npc, 201),
    Route("POST", CAMPAIGN + "npcs/copies/", GM, bestiary.copy_npc, 201),
    Route("GET", CAMPAIGN + "npcs/ready-made/", GM, ready_made.list_ready_made),
    Route("POST", CAMPAIGN + "npcs/ready-made/", GM, ready_made.add_ready_made, 201),
    Route("POST", CAMPAIGN + "npcs/suggested/", GM, suggested.add_suggested, 201, own_transaction=True, throttled=True),
    Route("GET", NPC, MEMBER, bestiary.read_npc),
    Route("PATCH", NPC, GM, bestiary.change_npc),
    Route("DELETE", NPC, GM, bestiary.delete_npc, 204),
    # Game sessions and the journal
    Route("GET", CAMPAIGN + "sessions/", MEMBER, sessions.list_sessions),
    Route("POST", CAMPAIGN + "sessions/", GM, sessions.start_session, 201),
    Route("GET", CAMPAIGN + "gains/", GM, gains.list_gains),
    Route("POST", SESSION + "attendance/", GM, sessions.add_latecomers),
    Route("POST", SESSION + "end/", GM, sessions.end_session),
    Route("GET", CAMPAIGN + "journal/", MEMBER, journal.list_journal),
    Route("POST", CAMPAIGN + "journal/", GM, journal.create_journal_entry, 201),
    Route("GET", ENTRY, MEMBER, journal.read_journal_entry),
    Route("PATCH", ENTRY, GM, journal.change_journal_entry),
    Route("DELETE", ENTRY, GM, journal.delete_journal_entry, 204),
    # The bin. A player brings back only a clan that their character led.
    Route("GET", CAMPAIGN + "bin/", GM, bin.list_bin),
    Route("POST", "bin/<uuid:item>/unbin/", GM, unbinning.unbin_item),
    Route("POST", MISSION + "unbin/", GM, unbinning.unbin_mission, even_if_binned=True),
    Route("POST", NPC + "unbin/", GM, unbinning.unbin_npc, even_if_binned=True),
    Route("POST", CLAN + "unbin/", MEMBER, unbinning.unbin_clan, even_if_binned=True),
    Route("POST", ENTRY + "unbin/", GM, unbinning.unbin_journal_entry, even_if_binned=True),
    # The roll log and encounters. A player plays only their own character, on its turn.
    Route("GET", CAMPAIGN + "rolls/", MEMBER, rolls.list_rolls),
    Route("POST", CAMPAIGN + "rolls/", MEMBER, rolls.roll_at_table, 201),
    Route("GET", CAMPAIGN + "encounters/", MEMBER, reading.list_encounters),
    Route("POST", CAMPAIGN + "encounters/", GM, building.create_encounter, 201),
    Route("GET", ENCOUNTER, MEMBER, reading.read_encounter),
    Route("PATCH", ENCOUNTER, GM, encounter_settings.rename_encounter),
    Route("DELETE", ENCOUNTER, GM, building.delete_encounter, 204),
    Route("GET", ENCOUNTER + "forecast/", GM, forecasts.read_forecast),
    Route("GET", ENCOUNTER + "balance/", GM, balancing.read_balance),
    Route("POST", ENCOUNTER + "balance/", GM, balancing.set_foe_count),
    Route("POST", ENCOUNTER + "judgements/", GM, judgements.answer_judgement),
    Route("POST", ENCOUNTER + "start/", GM, turns.start_encounter),
    Route("GET", ENCOUNTER + "steps/", GM, undoing.list_steps),
    Route("POST", ENCOUNTER + "undo/", GM, undoing.undo_steps),
    Route("GET", ENCOUNTER + "spoils/", GM, ending.read_spoils),
    Route("POST", ENCOUNTER + "end/", GM, ending.end_encounter),
    Route("POST", ENCOUNTER + "pings/", MEMBER, pings.ping, 204),
    Route("POST", ENCOUNTER + "combatants/", GM, building.add_combatants, 201),
    Route("PATCH", COMBATANT, MEMBER, overrides.change_combatant),
    Route("DELETE", COMBATANT, GM, building.remove_combatant),
    Route("POST", COMBATANT + "damage/", GM, overrides.deal_damage),
    Route("POST", COMBATANT + "initiative/", GM, overrides.reroll_initiative),
    Route("POST", COMBATANT + "autoplay/", GM, turns.autoplay),
    Route("GET", COMBATANT + "actions/", MEMBER, offers.list_battle_actions),
    Route("POST", COMBATANT + "odds/", MEMBER, offers.read_odds, only_reads=True),
    Route("POST", COMBATANT + "actions/", MEMBER, turns.take_action),
    Route("POST", COMBATANT + "move/", MEMBER, turns.move),
    Route("GET", COMBATANT + "destinations/", MEMBER, offers.list_destinations),
    Route("PATCH", ENCOUNTER + "board/", MEMBER, boards.change_board),
    Route("DELETE", ENCOUNTER + "board/", GM, boards.remove_board),
    Route("GET", "layouts/", SIGNED_IN, maps.list_layouts),
    Route("POST", ENCOUNTER + "board/layout/", GM, maps.lay_layout),
    Route("GET", ENCOUNTER + "board/map/", MEMBER, maps.read_map_picture),
    Route("PUT", ENCOUNTER + "board/map/", GM, maps.upload_map, own_transaction=True),
    Route("PATCH", ENCOUNTER + "board/map/", GM, maps.line_up_picture),
    Route("DELETE", ENCOUNTER + "board/map/", GM, maps.remove_map_picture),
    Route("POST", ENCOUNTER + "board/keep/", GM, maps.keep_map_for_scene),
    Route("POST", COMBATANT + "defence/", MEMBER, turns.defend),
    Route("POST", COMBATANT + "end-turn/", MEMBER, turns.end_turn),
    # Threads. A post is edited only by its author, and removed by them or a GM.
    Route("GET", CAMPAIGN + "posts/", MEMBER, posts.list_campaign_posts),
    Route("POST", CAMPAIGN + "posts/", MEMBER, posts.post_to_campaign, 201),
    Route("GET", MISSION + "posts/", MEMBER, posts.list_mission_posts),
    Route("POST", MISSION + "posts/", MEMBER, posts.post_to_mission, 201),
    Route("GET", ENCOUNTER + "posts/", MEMBER, posts.list_encounter_posts),
    Route("POST", ENCOUNTER + "posts/", MEMBER, posts.post_to_encounter, 201),
    Route("GET", CHARACTER + "posts/", MEMBER, posts.list_character_posts),
    Route("POST", CHARACTER + "posts/", MEMBER, posts.post_to_character, 201),
    Route("GET", CLAN + "posts/", MEMBER, posts.list_clan_posts),
    Route("POST", CLAN + "posts/", MEMBER, posts.post_to_clan, 201),
    Route("GET", "posts/<uuid:post>/", MEMBER, posting.read_post),
    Route("PATCH", "posts/<uuid:post>/", MEMBER, posting.edit_post),
    Route("DELETE", "posts/<uuid:post>/", MEMBER, posting.delete_post, 204),
    Route("GET", CAMPAIGN + "threads/", MEMBER, threads.list_threads),
    Route("PATCH", THREAD, MEMBER, threads.lock_thread),
    Route("POST", THREAD + "read/", MEMBER, threads.mark_thread_read, even_if_archived=True),
    Route("GET", THREAD + "story/", MEMBER, story.export_story),
    # What an editor needs
    Route("GET", CAMPAIGN + "link-names/", MEMBER, completing.complete_link, see_as=True),
    Route("GET", SYSTEM + "link-names/", SIGNED_IN, completing.complete_rules_link),
    Route("POST", CAMPAIGN + "preview/", MEMBER, previewing.preview_text, only_reads=True),
    Route("POST", SYSTEM + "preview/", SIGNED_IN, previewing.preview_rules_text, only_reads=True),
    Route("POST", CAMPAIGN + "pictures/", MEMBER, pictures.upload_picture, 201, own_transaction=True),
    Route("GET", "pictures/<uuid:picture>/", MEMBER, pictures.read_picture, see_as=True),
    # Search
    Route("GET", CAMPAIGN + "search/", MEMBER, search.search_campaign, see_as=True),
    # The world's pages
    Route("GET", CAMPAIGN + "pages/", MEMBER, world.list_pages, see_as=True),
    Route("POST", CAMPAIGN + "pages/", MEMBER, world.create_page, 201),
    Route("GET", CAMPAIGN + "pages/tree/", MEMBER, world.list_branch, see_as=True),
    Route("GET", CAMPAIGN + "backlinks/", MEMBER, backlinks.find_backlinks, see_as=True),
    Route("GET", PAGE, MEMBER, world.read_page, see_as=True),
    Route("PATCH", PAGE, MEMBER, world.change_page),
    Route("DELETE", PAGE, MEMBER, world.delete_page, 204),
    Route("POST", PAGE + "branch/show/", GM, branches.show_branch),
    Route("DELETE", PAGE + "branch/", GM, branches.delete_branch, 204),
    Route("GET", PAGE + "history/", MEMBER, page_history.list_page_history, see_as=True),
    Route("GET", PAGE + "history/<int:version>/", MEMBER, page_history.read_page_version, see_as=True),
    Route("POST", PAGE + "restore/", MEMBER, page_history.restore_page),
    Route("GET", PAGE + "passages/", GM, revealing.list_passages),
    Route("POST", PAGE + "passages/reveal/", GM, revealing.reveal_passage),
    Route("POST", PAGE + "unbin/", MEMBER, unbinning.unbin_page, even_if_binned=True),
    # The world's maps, and the chronicle
    Route("GET", CAMPAIGN + "maps/", MEMBER, world_maps.list_world_maps, see_as=True),
    Route("POST", CAMPAIGN + "maps/", GM, world_maps.create_world_map, 201),
    Route("GET", WORLD_MAP, MEMBER, world_maps.read_world_map, see_as=True),
    Route("PATCH", WORLD_MAP, GM, world_maps.change_world_map),
    Route("DELETE", WORLD_MAP, GM, world_maps.delete_world_map, 204),
    Route("POST", WORLD_MAP + "unbin/", GM, unbinning.unbin_world_map, even_if_binned=True),
    Route("PUT", WORLD_MAP + "picture/", GM, world_maps.upload_world_map_picture, own_transaction=True),
    Route("POST", WORLD_MAP + "pins/", GM, pins.create_pin, 201),
    Route("GET", CAMPAIGN + "pins/", MEMBER, pins.find_pins, see_as=True),
    Route("GET", PIN, MEMBER, pins.read_pin, see_as=True),
    Route("PATCH", PIN, GM, pins.change_pin),
    Route("DELETE", PIN, GM, pins.delete_pin, 204),
    Route("POST", PIN + "unbin/", GM, unbinning.unbin_pin, even_if_binned=True),
    Route("GET", CAMPAIGN + "chronicle/", MEMBER, chronicle.read_chronicle, see_as=True),
    # The inbox
    Route("GET", "inbox/", SIGNED_IN, inbox.list_inbox),
    Route("GET", "inbox/count/", SIGNED_IN, inbox.count_inbox),
    Route("POST", "inbox/read/", SIGNED_IN, inbox.mark_inbox_read),
    Route("GET", "inbox/events/", SIGNED_IN, inbox.listen_to_inbox),
    # Push and email
    Route("GET", NOTIFICATIONS, REGISTERED, notifications.read_settings),
    Route("PATCH", NOTIFICATIONS, REGISTERED, notifications.change_preferences),
    Route("GET", NOTIFICATIONS + "deliveries/", REGISTERED, notifications.list_notification_deliveries),
    Route("POST", NOTIFICATIONS + "email/confirmation/", REGISTERED, mailboxes.ask_to_confirm, 204),
    Route("GET", NOTIFICATIONS + "devices/", REGISTERED, devices.list_devices),
    Route("POST", NOTIFICATIONS + "devices/", REGISTERED, devices.add_device, 201, own_transaction=True),
    Route("DELETE", NOTIFICATIONS + "devices/<uuid:device_id>/", REGISTERED, devices.remove_device, 204),
    Route("POST", NOTIFICATIONS + "devices/<uuid:device_id>/test/", REGISTERED, devices.try_device, 204),
]

sign_in = account_pages.SignInView.as_view(keep_guest_work=hand_over_characters)
sign_up = partial(account_pages.sign_up, is_invite=member_pages.is_invite)
PASSWORD = "accounts/password/"

NEEDS_YOU = Page("needs-you", "needs-you/", SIGNED_IN, inbox_pages.needs_you)

PAGES = [
    PlainView("front", "", ANYONE, partial(site_pages.front, signed_in_home=NEEDS_YOU.view())),
    NEEDS_YOU,
    PlainView("health", "healthz", ANYONE, site_pages.health),
    # It takes the host's token, and no role will do.
    PlainView("metrics", "metrics", ANYONE, monitoring.metrics),
    PlainView("compendium", "compendium/", ANYONE, compendium.index),
    PlainView("game", "games/<slug:system>/", ANYONE, compendium.game_page),
    PlainView("primer", "games/<slug:system>/primer/", ANYONE, compendium.primer_page),
    PlainView("practice", "games/<slug:system>/practice/", ANYONE, practice.practice_page),
    PlainView("glossary", "games/<slug:system>/glossary.json", ANYONE, compendium.glossary),
    PlainView("glossary-script", "games/<slug:system>/glossary.js", ANYONE, compendium.glossary_script),
    PlainView("chapter", "games/<slug:system>/<slug:section>/", ANYONE, compendium.chapter_page),
    PlainView("calculator", "games/<slug:system>/calculators/<slug:name>/", ANYONE, calculators.calculator_page),
    # The installable app
    PlainView("manifest", "manifest.webmanifest", ANYONE, offline.manifest),
    PlainView("service-worker", "service-worker.js", ANYONE, offline.service_worker),
    PlainView("device", "device/", ANYONE, offline.device),
    PlainView("kept-sheets", "device/sheets.json", ANYONE, kept_sheets.sheet_list),
    PlainView("sheet-copy", CHARACTER + "copy.json", OWNER, kept_sheets.sheet_copy),
    # Accounts
    PlainView("sign-in", "accounts/sign-in/", ANYONE, sign_in),
    PlainView("sign-up", "accounts/sign-up/", ANYONE, sign_up),
    PlainView("sign-out", "accounts/sign-out/", ANYONE, LogoutView.as_view()),
    PlainView("account", "accounts/", REGISTERED, account_pages.account),
    PlainView("account-data", "accounts/data/", REGISTERED, account_data.data_page),
    Page("notifications", "accounts/notifications/", REGISTERED, notification_pages.notifications),
    PlainView("confirm-email", "accounts/confirm-email/<slug:token>/", ANYONE, mailboxes.confirm_page),
    PlainView("unsubscribe", "unsubscribe/<slug:token>/", ANYONE, mailboxes.unsubscribe_page),
    PlainView("change-password", PASSWORD, REGISTERED, account_pages.ChangePasswordView.as_view()),
    PlainView("reset-password", PASSWORD + "reset/", ANYONE, account_pages.ResetPasswordView.as_view()),
    PlainView("new-password", PASSWORD + "reset/<uidb64>/<token>/", ANYONE, account_pages.NewPasswordView.as_view()),
    PlainView("discord-link", "accounts/discord/", REGISTERED, discord_pages.link_page),
    FormPost("discord-unlink", "accounts/discord/unlink/", REGISTERED, discord_pages.unlink),
    PlainView("tokens", "accounts/tokens/", REGISTERED, account_pages.tokens),
    FormPost("revoke-token", "accounts/tokens/<uuid:token_id>/revoke/", REGISTERED, account_pages.revoke),
    # Characters. Where the site has guests, a visitor who makes or imports one becomes a guest.
    PlainView("new-character", "characters/new/", ANYONE, guided.start_character),
    PlainView("import-character", "characters/import/", ANYONE, file_pages.import_page),
    PlainView("characters", "characters/", SIGNED_IN, character_pages.character_list),
    PlainView("bin", "characters/bin/", SIGNED_IN, character_pages.character_bin),
    Page("sheet", CHARACTER, MEMBER, builder_pages.sheet),
    Page("print", CHARACTER + "print/", MEMBER, sharing_pages.printed),
    FormPost("upload-portrait", CHARACTER + "portrait/", EDITOR, portrait_pages.upload_portrait, own_transaction=True),
    FormPost("duplicate", CHARACTER + "duplicate/", OWNER, character_pages.duplicate),
    FormPost("approve-and-next", CHARACTER + "approve-and-next/", GM, inbox_pages.approve_and_next),
    FormPost("move-to-bin", CHARACTER + "bin/", OWNER, character_pages.move_to_bin),
    FormPost("restore-from-bin", CHARACTER + "unbin/", OWNER, character_pages.restore_from_bin, even_if_binned=True),
    # Whoever holds one of these secret addresses needs no account to read it.
    PlainView("shared", "shared/<slug:token>/", ANYONE, sharing_pages.shared),
    PlainView("shared-portrait", "shared/<slug:token>/portrait/", ANYONE, sharing_pages.shared_portrait),
    PlainView("invite", "invites/<slug:code>/", ANYONE, member_pages.invite_page),
    PlainView("calendar", "calendars/<slug:token>.ics", ANYONE, calendar.feed),
    # Campaigns
    PlainView("import-campaign", "campaigns/import/", SIGNED_IN, archive_pages.import_page),
    Page("campaigns", "campaigns/", SIGNED_IN, home_pages.campaigns),
    Page("campaign", CAMPAIGN, MEMBER, home_pages.home),
    Page("roster", CAMPAIGN + "roster/", MEMBER, home_pages.roster),
    Page("talk", CAMPAIGN + "threads/", MEMBER, post_pages.talk, see_as=True),
    Page("thread", THREAD, MEMBER, post_pages.one_thread, see_as=True),
    Page("members", CAMPAIGN + "members/", MEMBER, member_pages.membership),
    Page("webhooks", CAMPAIGN + "webhooks/", GM, webhook_pages.webhooks_page),
    Page("awards", CAMPAIGN + "awards/", MEMBER, award_pages.award_list),
    Page("house-rules", CAMPAIGN + "house-rules/", MEMBER, house_rule_pages.house_rules_page),
    Page("homebrew", CAMPAIGN + "homebrew/", MEMBER, homebrew_pages.homebrew_page),
    Page("missions", CAMPAIGN + "missions/", MEMBER, mission_pages.mission_board, see_as=True),
    Page("mission", MISSION, MEMBER, mission_pages.one_mission, see_as=True),
    Page("mission-editor", MISSION + "edit/", GM, mission_pages.mission_editor),
    Page("clans", CAMPAIGN + "clans/", MEMBER, clan_pages.clan_list, see_as=True),
    Page("clan", CLAN, MEMBER, clan_pages.one_clan, see_as=True),
    Page("bestiary", CAMPAIGN + "bestiary/", MEMBER, bestiary_pages.npc_list, see_as=True),
    Page("npc", NPC, MEMBER, bestiary_pages.one_npc, see_as=True),
    Page("sessions", CAMPAIGN + "sessions/", MEMBER, session_pages.session_list, see_as=True),
    Page("world", CAMPAIGN + "world/", MEMBER, world_pages.world, see_as=True),
    Page("page", PAGE, MEMBER, world_pages.one_page, see_as=True),
    Page("page-editor", PAGE + "edit/", MEMBER, page_editor.page_editor),
    Page("page-history", PAGE + "history/", MEMBER, world_pages.page_history, see_as=True),
    Page("link-card", CAMPAIGN + "card/", MEMBER, link_pages.link_card, see_as=True),
    Page("world-maps", CAMPAIGN + "maps/", MEMBER, world_map_pages.map_list, see_as=True),
    Page("world-map", WORLD_MAP, MEMBER, world_map_pages.one_map, see_as=True),
    FormPost("upload-world-map", WORLD_MAP + "picture/", GM, world_map_pages.upload_picture, own_transaction=True),
    Page("chronicle", CAMPAIGN + "chronicle/", MEMBER, chronicle_pages.chronicle, see_as=True),
    Page("vault", CAMPAIGN + "vault/", MEMBER, vault_pages.vault, see_as=True),
    Page("campaign-bin", CAMPAIGN + "bin/", GM, bin_pages.bin_contents),
    Page("search", CAMPAIGN + "search/", MEMBER, search_pages.search_page, see_as=True),
    Page("rolls", CAMPAIGN + "rolls/", MEMBER, roll_pages.rolls),
    Page("encounters", CAMPAIGN + "encounters/", MEMBER, encounter_pages.encounter_list),
    Page("running-encounter", CAMPAIGN + "encounters/running/", MEMBER, encounter_pages.running_encounter),
    Page("encounter", ENCOUNTER, MEMBER, encounter_pages.one_encounter),
    Page("shared-screen", ENCOUNTER + "screen/", MEMBER, encounter_pages.shared_screen),
    FormPost("upload-map", ENCOUNTER + "map/", GM, map_pages.upload_map, own_transaction=True),
    Page("balance", ENCOUNTER + "balance/", GM, encounter_pages.balance),
    Page("forecast", ENCOUNTER + "forecast/", GM, encounter_pages.forecast),
]
