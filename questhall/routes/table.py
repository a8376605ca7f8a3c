"""The permission table: every campaign route, with the least rank that may use it.

A visitor is asked to sign in. An outsider gets 404, and so does a player for anything secret.
"""

from django.urls import path

from campaigns import events
from campaigns.access import Rank
from campaigns.archive import operations as archives
from campaigns.archive import writing
from campaigns.awards import operations as awards
from campaigns.bestiary import operations as bestiary
from campaigns.bin import operations as bin
from campaigns.bin import unbinning
from campaigns.clans import operations as clans
from campaigns.clans import rivals, treasury
from campaigns.encounters import building, ending, forecasts, offers, overrides, turns, undoing
from campaigns.encounters import pages as encounter_contexts
from campaigns.encounters import reading as board
from campaigns.home import operations as lifecycle
from campaigns.home import pages as contexts
from campaigns.home import party
from campaigns.homebrew import operations as homebrew
from campaigns.house_rules import operations as house_rules
from campaigns.members import operations as members
from campaigns.members import pages as invitation
from campaigns.missions import calendar, loot, outcomes, rosters, starter
from campaigns.missions import operations as missions
from campaigns.rolls import operations as roll_log
from campaigns.sessions import gains, journal
from campaigns.sessions import operations as sessions
from questhall.routes.api import api_paths
from questhall.routes.pages import Page
from questhall.routes.route import Route

ANYONE, PLAYER, GM, OWNER = Rank
CAMPAIGN = "campaigns/<uuid:campaign>/"
MISSION = "missions/<uuid:mission>/"
CLAN = "clans/<uuid:clan>/"
NPC = "npcs/<uuid:npc>/"
SESSION = "sessions/<uuid:session>/"
ENTRY = "journal/<uuid:entry>/"
ENCOUNTER = "encounters/<uuid:encounter>/"
COMBATANT = ENCOUNTER + "combatants/<slug:combatant>/"

ROUTES = [
    Route("GET", "campaigns/", ANYONE, lifecycle.list_campaigns),
    Route("POST", "campaigns/", ANYONE, lifecycle.create_campaign, 201),
    Route("GET", CAMPAIGN, PLAYER, lifecycle.read_campaign),
    Route("PATCH", CAMPAIGN, GM, lifecycle.change_campaign, even_if_archived=True),
    Route("DELETE", CAMPAIGN, OWNER, lifecycle.delete_campaign, 204, even_if_archived=True),
    Route("GET", CAMPAIGN + "news/", PLAYER, lifecycle.list_news),
    Route("GET", CAMPAIGN + "archive/", GM, writing.export_campaign),
    # Members
    Route("GET", CAMPAIGN + "invites/", GM, members.list_invites),
    Route("POST", CAMPAIGN + "invites/", GM, members.create_invite, 201),
    Route("DELETE", CAMPAIGN + "invites/<slug:code>/", GM, members.revoke_invite, 204),
    Route("POST", "invites/<slug:code>/accept/", ANYONE, members.accept_invite),
    Route("GET", CAMPAIGN + "members/", PLAYER, members.list_members),
    Route("PATCH", CAMPAIGN + "members/<uuid:member>/", OWNER, members.change_role, even_if_archived=True),
    Route("DELETE", CAMPAIGN + "members/<uuid:member>/", PLAYER, members.remove_member, 204, even_if_archived=True),
    Route("POST", CAMPAIGN + "calendar/", PLAYER, members.renew_calendar, even_if_archived=True),
    # The party
    Route("GET", CAMPAIGN + "characters/", PLAYER, party.list_party),
    Route("GET", CAMPAIGN + "characters/csv/", PLAYER, writing.export_party),
    Route("POST", CAMPAIGN + "characters/<uuid:character>/hand-over/", GM, party.hand_over_character),
    Route("POST", CAMPAIGN + "clock/", GM, party.move_clock),
    Route("GET", CAMPAIGN + "awards/", PLAYER, awards.list_awards),
    Route("POST", CAMPAIGN + "awards/", GM, awards.create_award, 201),
    Route("POST", "awards/<uuid:award>/reverse/", GM, awards.reverse_award),
    # Rules
    Route("GET", CAMPAIGN + "house-rules/", PLAYER, house_rules.read_house_rules),
    Route("PATCH", CAMPAIGN + "house-rules/", GM, house_rules.change_house_rules),
    Route("POST", CAMPAIGN + "house-rules/preview/", GM, house_rules.preview_house_rules, only_reads=True),
    Route("GET", CAMPAIGN + "homebrew-kinds/", PLAYER, homebrew.list_homebrew_kinds),
    Route("GET", CAMPAIGN + "homebrew/", PLAYER, homebrew.list_homebrew),
    Route("POST", CAMPAIGN + "homebrew/<slug:kind>/", GM, homebrew.add_homebrew, 201),
    Route("PATCH", CAMPAIGN + "homebrew/<slug:kind>/<slug:key>/", GM, homebrew.change_homebrew),
    Route("DELETE", CAMPAIGN + "homebrew/<slug:kind>/<slug:key>/", GM, homebrew.delete_homebrew, 204),
    # Missions
    Route("GET", CAMPAIGN + "missions/", PLAYER, missions.list_missions),
    Route("POST", CAMPAIGN + "missions/", GM, missions.create_mission, 201),
    Route("POST", CAMPAIGN + "starter/", GM, starter.add_starter, 201),
    Route("GET", MISSION, PLAYER, missions.read_mission),
    Route("PATCH", MISSION, GM, missions.change_mission),
    Route("DELETE", MISSION, GM, missions.delete_mission, 204),
    Route("GET", MISSION + "signups/", PLAYER, rosters.list_signups),
    Route("POST", MISSION + "signups/", PLAYER, rosters.sign_up, 201),
    Route("DELETE", MISSION + "signups/<uuid:character>/", PLAYER, rosters.withdraw, 204),
    Route("POST", MISSION + "loot/", GM, loot.hand_out_loot, 201),
    Route("POST", MISSION + "complete/", GM, outcomes.complete_mission),
    Route("POST", MISSION + "fail/", GM, outcomes.fail_mission),
    Route("POST", MISSION + "void/", GM, outcomes.void_mission),
    # Clans. A player changes only a clan that their character leads.
    Route("GET", CAMPAIGN + "clans/", PLAYER, clans.list_clans),
    Route("POST", CAMPAIGN + "clans/", PLAYER, clans.create_clan, 201),
    Route("GET", CLAN, PLAYER, clans.read_clan),
    Route("PATCH", CLAN, PLAYER, clans.change_clan),
    Route("DELETE", CLAN, PLAYER, clans.delete_clan, 204),
    Route("POST", CLAN + "members/", PLAYER, clans.join_clan, 201),
    Route("DELETE", CLAN + "members/<uuid:member>/", PLAYER, clans.leave_clan, 204),
    Route("GET", CLAN + "treasury/", PLAYER, treasury.list_clan_entries),
    Route("POST", CLAN + "treasury/", PLAYER, treasury.transfer, 201),
    Route("GET", CLAN + "growth/", GM, rivals.read_growth),
    Route("POST", CLAN + "growth/", GM, rivals.accept_growth),
    # The bestiary
    Route("GET", CAMPAIGN + "npc-kinds/", PLAYER, bestiary.list_npc_kinds),
    Route("GET", CAMPAIGN + "npcs/", PLAYER, bestiary.list_npcs),
    Route("POST", CAMPAIGN + "npcs/", GM, bestiary.create_npc, 201),
    Route("POST", CAMPAIGN + "npcs/copies/", GM, bestiary.copy_npc, 201),
    Route("GET", NPC, PLAYER, bestiary.read_npc),
    Route("PATCH", NPC, GM, bestiary.change_npc),
    Route("DELETE", NPC, GM, bestiary.delete_npc, 204),
    # Game sessions and the journal
    Route("GET", CAMPAIGN + "sessions/", PLAYER, sessions.list_sessions),
    Route("POST", CAMPAIGN + "sessions/", GM, sessions.start_session, 201),
    Route("GET", CAMPAIGN + "gains/", GM, gains.list_gains),
    Route("POST", SESSION + "attendance/", GM, sessions.add_latecomers),
    Route("POST", SESSION + "end/", GM, sessions.end_session),
    Route("GET", CAMPAIGN + "journal/", PLAYER, journal.list_journal),
    Route("POST", CAMPAIGN + "journal/", GM, journal.create_journal_entry, 201),
    Route("GET", ENTRY, PLAYER, journal.read_journal_entry),
    Route("PATCH", ENTRY, GM, journal.change_journal_entry),
    Route("DELETE", ENTRY, GM, journal.delete_journal_entry, 204),
    # The bin. A player brings back only a clan that their character led.
    Route("GET", CAMPAIGN + "bin/", GM, bin.list_bin),
    Route("POST", "bin/<uuid:item>/unbin/", GM, unbinning.unbin_item),
    Route("POST", MISSION + "unbin/", GM, unbinning.unbin_mission, even_if_binned=True),
    Route("POST", NPC + "unbin/", GM, unbinning.unbin_npc, even_if_binned=True),
    Route("POST", CLAN + "unbin/", PLAYER, unbinning.unbin_clan, even_if_binned=True),
    Route("POST", ENTRY + "unbin/", GM, unbinning.unbin_journal_entry, even_if_binned=True),
    # The roll log and encounters. A player plays only their own character, on its turn.
    Route("GET", CAMPAIGN + "rolls/", PLAYER, roll_log.list_rolls),
    Route("POST", CAMPAIGN + "rolls/", PLAYER, roll_log.roll_at_table, 201),
    Route("GET", CAMPAIGN + "encounters/", PLAYER, board.list_encounters),
    Route("POST", CAMPAIGN + "encounters/", GM, building.create_encounter, 201),
    Route("GET", ENCOUNTER, PLAYER, board.read_encounter),
    Route("PATCH", ENCOUNTER, GM, building.rename_encounter),
    Route("DELETE", ENCOUNTER, GM, building.delete_encounter, 204),
    Route("GET", ENCOUNTER + "forecast/", GM, forecasts.read_forecast),
    Route("POST", ENCOUNTER + "start/", GM, turns.start_encounter),
    Route("GET", ENCOUNTER + "steps/", GM, undoing.list_steps),
    Route("POST", ENCOUNTER + "undo/", GM, undoing.undo_steps),
    Route("GET", ENCOUNTER + "spoils/", GM, ending.read_spoils),
    Route("POST", ENCOUNTER + "end/", GM, ending.end_encounter),
    Route("POST", ENCOUNTER + "combatants/", GM, building.add_combatants, 201),
    Route("PATCH", COMBATANT, PLAYER, overrides.change_combatant),
    Route("DELETE", COMBATANT, GM, building.remove_combatant),
    Route("POST", COMBATANT + "damage/", GM, overrides.deal_damage),
    Route("POST", COMBATANT + "initiative/", GM, overrides.reroll_initiative),
    Route("POST", COMBATANT + "autoplay/", GM, turns.autoplay),
    Route("GET", COMBATANT + "actions/", PLAYER, offers.list_battle_actions),
    Route("POST", COMBATANT + "odds/", PLAYER, offers.read_odds, only_reads=True),
    Route("POST", COMBATANT + "actions/", PLAYER, turns.take_action),
    Route("POST", COMBATANT + "move/", PLAYER, turns.move),
    Route("POST", COMBATANT + "defence/", PLAYER, turns.defend),
    Route("POST", COMBATANT + "end-turn/", PLAYER, turns.end_turn),
]

PAGES = [
    Page("campaigns", "campaigns/", ANYONE, contexts.campaigns),
    Page("campaign", CAMPAIGN, PLAYER, contexts.home),
    Page("members", CAMPAIGN + "members/", PLAYER, contexts.membership),
    Page("awards", CAMPAIGN + "awards/", PLAYER, contexts.award_list),
    Page("house-rules", CAMPAIGN + "house-rules/", PLAYER, contexts.rules),
    Page("homebrew", CAMPAIGN + "homebrew/", PLAYER, contexts.brews),
    Page("missions", CAMPAIGN + "missions/", PLAYER, contexts.board),
    Page("mission", MISSION, PLAYER, contexts.one_mission),
    Page("mission-editor", MISSION + "edit/", GM, contexts.mission_editor),
    Page("clans", CAMPAIGN + "clans/", PLAYER, contexts.clan_list),
    Page("clan", CLAN, PLAYER, contexts.one_clan),
    Page("bestiary", CAMPAIGN + "bestiary/", PLAYER, contexts.npc_list),
    Page("npc", NPC, PLAYER, contexts.one_npc),
    Page("sessions", CAMPAIGN + "sessions/", PLAYER, contexts.session_list),
    Page("campaign-bin", CAMPAIGN + "bin/", GM, contexts.bin_contents),
    Page("rolls", CAMPAIGN + "rolls/", PLAYER, encounter_contexts.rolls),
    Page("encounters", CAMPAIGN + "encounters/", PLAYER, encounter_contexts.encounter_list),
    Page("running-encounter", CAMPAIGN + "encounters/running/", PLAYER, encounter_contexts.running_encounter),
    Page("encounter", ENCOUNTER, PLAYER, encounter_contexts.one_encounter),
    Page("forecast", ENCOUNTER + "forecast/", GM, encounter_contexts.forecast),
]

api = [
    *api_paths(ROUTES),
    # Any member may listen, and each hears only of what they may see.
    path(CAMPAIGN + "events/", events.CampaignEventsView.as_view()),
    # Anyone with an account may import.
    path("campaigns/import/", archives.ImportCampaignView.as_view()),
]
pages = [
    *(page.pattern() for page in PAGES),
    path("campaigns/import/", archives.import_page, name="import-campaign"),
    # Whoever holds one of these two addresses needs no account to read it.
    path("invites/<slug:code>/", invitation.invite_page, name="invite"),
    path("calendars/<slug:token>.ics", calendar.feed, name="calendar"),
]
