from campaigns.models.clans import Clan, ClanInvitation, ClanMember, MembersOutsideTheBin, Npc
from campaigns.models.encounters import Encounter, MapPicture, Step
from campaigns.models.missions import Award, ClanEntry, GameSession, JournalEntry, Mission, Proposal, Signup
from campaigns.models.parts import BinItem, Binnable, Campaign, Invite, OutsideTheBin, Part, PartRevision, Versioned
from campaigns.models.posts import Addressee, Post, ReadMark, Thread
from campaigns.models.search import SearchEntry
from campaigns.models.webhooks import Webhook, WebhookMission
from campaigns.models.world import ALL, GMS, HasAudience, Link, LinkName, Page, PageRevision, Picture
from campaigns.models.world_maps import Pin, WorldMap

__all__ = [
    "ALL",
    "GMS",
    "Addressee",
    "Award",
    "BinItem",
    "Binnable",
    "Campaign",
    "Clan",
    "ClanEntry",
    "ClanInvitation",
    "ClanMember",
    "Encounter",
    "GameSession",
    "HasAudience",
    "Invite",
    "JournalEntry",
    "Link",
    "LinkName",
    "MapPicture",
    "MembersOutsideTheBin",
    "Mission",
    "Npc",
    "OutsideTheBin",
    "Page",
    "PageRevision",
    "Part",
    "PartRevision",
    "Picture",
    "Pin",
    "Post",
    "Proposal",
    "ReadMark",
    "SearchEntry",
    "Signup",
    "Step",
    "Thread",
    "Versioned",
    "Webhook",
    "WebhookMission",
    "WorldMap",
]
