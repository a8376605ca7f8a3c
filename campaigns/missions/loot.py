"""Handing a scene's loot to a character, as an award."""

from django.urls import reverse

from campaigns.access import Access
from campaigns.awards.operations import AwardView, award_view, give_award
from campaigns.awards.reversals import items_kept
from campaigns.awards.rewards import Reward
from campaigns.awards.splitting import split_among
from campaigns.missions.plans import plan_of
from campaigns.missions.rosters import list_signups
from campaigns.models import Mission
from campaigns.saving import save
from questhall.http.errors import Conflict
from rules.fields import MAX_NUMBER, Key, Model
from rules.play.notation import roll_count
from rules.validation import Malformed, parse
from rules.wording import listed
from sheets.characters.shapes import Id
from sheets.characters.tables import lock_chosen
from sheets.news import announce
from sheets.play.operations import server_dice


class Find(Model):
    scene: Key
    loot: Key
    character: Id | None = None
    """Without one, it is split among the confirmed roster, or those who came."""


def hand_out_loot(access: Access, mission: Mission, asked: Find) -> AwardView:
    """Give one line of a scene's loot to a character or split it, with its count rolled.

    It is given once, unless all of it is taken back.
    """
    scene = plan_of(mission).scenes.get(asked.scene)
    loot = scene.loot.get(asked.loot) if scene else None
    if loot is None or not loot.title(access):
        raise Malformed({"loot": "That scene has no such loot."})
    if asked.loot in handed_out(access, mission)[asked.scene]:
        raise Conflict("That has been handed out already.", field="loot")
    went = [each.character for each in list_signups(access, mission) if each.status in ("confirmed", "attended")]
    ids = [asked.character] if asked.character else [key for key in went if key]
    if not ids:
        raise Malformed({"character": "Nobody is on the roster to split it among. Choose a character."})
    finders = lock_chosen(access.user, access.campaign.pk, ids, "character")
    count = min(roll_count(loot.count, server_dice()), MAX_NUMBER)
    if not count:
        raise Conflict("Its count came to 0, so there is none to give.", field="loot")
    reward = parse(Reward, {"items": {"loot": {"item": loot.item, "name": loot.name, "quantity": count}}})
    # Players read the reason, so it names neither the scene nor a draft.
    reason = "Loot" if mission.is_secret else f"Loot from mission {mission}"
    award = give_award(access, split_among(finders, reward), reason)
    mission.plan["scenes"][asked.scene]["loot"][asked.loot]["award"] = str(award.pk)
    save(mission)
    news = f"{finders[0].row.name if len(finders) == 1 else 'The party'} found {listed(reward.in_words(access))}."
    announce(access.campaign.pk, news, reverse("awards", args=[access.campaign.pk]))
    return award_view(award)


def handed_out(access: Access, mission: Mission) -> dict[str, dict[str, AwardView]]:
    """Find the loot awards that still stand or couldn't be taken back whole, by scene and then by line."""
    scenes = plan_of(mission).scenes
    ids = [loot.award for scene in scenes.values() for loot in scene.loot.values() if loot.award]
    awards = {
        award.pk: award
        for award in (access.campaign.awards.filter(pk__in=ids).select_related("author") if ids else ())
        if not award.reversed_at or any(kept.total() for kept in items_kept([award]).values())
    }
    return {
        key: {line: award_view(awards[loot.award]) for line, loot in scene.loot.items() if loot.award in awards}
        for key, scene in scenes.items()
    }
