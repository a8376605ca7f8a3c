from campaigns.models.clans import Clan, ClanInvitation, ClanMember, MembersOutsideTheBin, Npc
from campaigns.models.encounters import Encounter, MapPicture, Step
from campaigns.models.missions import Award, ClanEntry, GameSession, JournalEntry, Mission, Proposal, Signup
from campaigns.models.parts import BinItem, Binnable, Campaign, Invite, OutsideTheBin, Part, PartRevision, Versioned
from campaigns.models.posts import Addressee, Post, ReadMark, Thread

__all__ = [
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
    "Invite",
    "JournalEntry",
    "MapPicture",
    "MembersOutsideTheBin",
    "Mission",
    "Npc",
    "OutsideTheBin",
    "Part",
    "PartRevision",
    "Post",
    "Proposal",
    "ReadMark",
    "Signup",
    "Step",
    "Thread",
    "Versioned",
]
