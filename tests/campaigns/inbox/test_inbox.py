"""Each kind of entry comes when it should, for whom it should, and goes when it is done."""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import ReadMark
from questhall.live.audience import Audience, Notice
from questhall.live.models import Event
from sheets.characters.readers import inbox_scope
from tests.campaigns.arena import OGRE, Arena
from tests.campaigns.calls import Hall, done, results


def kinds(*clients):
    found = [
        [each["kind"] for each in results(client, "inbox/") if each["waiting"] or not each["read"]]
        for client in clients
    ]
    assert [done(client, "get", "inbox/count/")["count"] for client in clients] == list(map(len, found))
    return found


def test_a_sheet_waits_for_the_gm_and_then_for_its_player(hall, player):
    hero = hall.hero(player, approved=False)
    assert kinds(hall.gm, player) == [["review"], []]
    hero.by(hall.gm).post("send-back/", comment="Say **why**.")
    assert (kinds(hall.gm), results(player, "inbox/")[0]["text"]) == ([[]], "Kestrel was sent back: Say why.")
    hero.patch(status="ready")
    assert kinds(hall.gm, player) == [["review"], []]
    hero.by(hall.gm).post("approve/")
    assert kinds(hall.gm, player) == [[], []]


def test_spending_needs_a_review_unless_the_campaign_accepts_it(hall, hero):
    assert hero.set_stats(strength=12).status_code == 200
    assert (kinds(hall.gm), hall.list("characters")[0]["standing"]) == ([["review"]], "edited")
    hall.set(accepts_spending=True)
    assert (kinds(hall.gm), hall.list("characters")[0]["standing"]) == ([[]], "approved")


def test_approve_and_next_goes_through_the_sheets_that_wait(hall, player):
    first, second = (hall.hero(player, name, approved=False) for name in ("Ash", "Birch"))
    assert hall.gm.post(f"{first.page}approve-and-next/?version=99").status_code == 409
    assert hall.gm.post(f"{first.page}approve-and-next/?version=1").url == f"{second.page}?tab=review"
    assert (hall.gm.post(f"{second.page}approve-and-next/").url, kinds(hall.gm)) == ("/", [[]])


def test_points_to_spend_come_with_an_award_and_again_with_more(hall, hero):
    assert kinds(hero.client) == [[]]
    hall.award(hero, exp=5_000)
    assert kinds(hero.client) == [["spend"]]
    done(hero.client, "post", "inbox/read/")
    hall.award(hero, money=5)
    assert kinds(hero.client) == [[]]
    hall.award(hero, exp=500_000)
    assert kinds(hero.client) == [["spend"]]


def test_a_turn_waits_for_its_player_and_a_foes_for_the_missions_own_gm(hall, hero, co_gm, fellow):
    mission = hall.mission(hero)
    done(co_gm, "patch", mission, status="under_way")
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"], mission=mission.split("/")[1])
    arena.start(["Kestrel", "Ogre"])
    assert kinds(hero.client, fellow, hall.gm, co_gm) == [["your_turn"], [], [], []]
    done(hero.client, "post", "inbox/read/")
    assert kinds(hero.client) == [["your_turn"]]
    arena.end_turn()
    assert kinds(hero.client, hall.gm, co_gm) == [[], [], ["your_turn"]]
    arena.post("end/")
    assert kinds(co_gm) == [[]]


def test_a_defence_waits_for_the_defender(gm, player):
    hall = Hall(gm, player, system="crystallix")
    hall.hero(player, build={"stats": {"health": 50, "react": 50}})
    arena = Arena(hall, hall.add("npcs", name="Imp", block={"attacks": {"a": {}}})["id"]).start(["Imp", "Kestrel"])
    arena.does("Imp", "actions/", action="attack.a", targets=["Kestrel"])
    assert kinds(player, gm) == [["defend"], []]
    arena.does("Kestrel", "defence/", player, choice="dodge")
    assert kinds(player, gm) == [[], ["your_turn"]]


def test_a_place_that_comes_free_is_told_however_it_came(hall, hero, fellow):
    waiting = hall.hero(fellow, "Moth")
    hall.mission(hero, waiting, capacity=1)
    assert kinds(hero.client, fellow) == [[], []]
    hero.patch(campaign=None)
    (entry,) = results(fellow, "inbox/")
    assert (entry["kind"], entry["text"]) == ("promoted", "A place came free for Moth on mission 001 Salt Road")
    assert [each["read"] for each in done(fellow, "post", "inbox/read/", ids=[entry["id"]])["results"]] == [True]


def test_a_mission_is_announced_in_its_last_day_to_those_going(hall, hero, fellow):
    mission = hall.mission(hero, starts_at=(timezone.now() + timedelta(hours=25)).isoformat())
    assert kinds(hero.client) == [[]]
    done(hall.gm, "patch", mission, starts_at=(timezone.now() + timedelta(hours=23)).isoformat())
    assert kinds(hero.client, hall.gm, fellow) == [["mission_soon"], ["mission_soon"], []]
    done(hall.gm, "patch", mission, status="under_way")
    assert kinds(hero.client) == [[]]


def test_mentions_and_whispers_are_read_with_their_thread_and_go_with_their_post(hall, player, fellow):
    hall.add("posts", player, text="Ask @FELLOW. Not fellow@example.com, or @player")
    whisper = hall.add("posts", text="Psst", to=[str(fellow.user.pk)])["id"]
    assert kinds(fellow, player) == [["whisper", "mention"], []]
    done(hall.gm, "delete", f"posts/{whisper}/")
    assert kinds(fellow) == [["mention"]]
    done(fellow, "post", f"{hall.route}threads/{hall.id}/read/")
    assert [(each["kind"], each["read"]) for each in results(fellow, "inbox/")] == [("mention", True)]
    done(fellow, "delete", f"{hall.route}members/{fellow.user.pk}/")
    assert results(fellow, "inbox/") == []


def test_a_mention_names_its_thread_and_leaves_a_players_inbox_when_that_becomes_secret(hall, player, fellow):
    mission = hall.mission(name="Salt Road")
    done(fellow, "post", f"{mission}posts/", text=f"@player and @{hall.gm.user.username}, come along")
    hall.add("posts", fellow, text="@player, hello")

    def places(client):
        return [each["text"].partition(":")[0] for each in results(client, "inbox/") if each["kind"] == "mention"]

    assert places(player) == ["fellow mentioned you", "fellow mentioned you in 001 Salt Road"]
    done(hall.gm, "patch", mission, status="draft")
    assert (places(player), places(hall.gm)) == (["fellow mentioned you"], ["fellow mentioned you in 001 Salt Road"])


def test_what_waits_comes_first_across_campaigns_and_is_the_home_page(hall, player, fellow):
    hall.add("posts", fellow, text="@player <b>hello</b>")
    own = Hall(player, fellow, name="Mine")
    own.add("proposals", fellow, name="Dig")
    assert [(each["kind"], each["campaign"]) for each in results(player, "inbox/")] == [
        ("proposal", own.id),
        ("mention", hall.id),
    ]
    page = player.get("/").content.decode()
    assert "fellow proposes a mission: Dig" in page
    assert "&lt;b&gt;hello" in page


def test_a_stream_that_follows_the_inbox_hears_of_a_turn_in_any_campaign(hall, hero, fellow):
    arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE)["id"]).start(["Ogre", "Kestrel"])
    since = Event.objects.latest("number").number
    arena.end_turn()

    def hears(client):
        audience = Audience(client.user.pk, None, None, False, inbox_scope(client.user.pk))
        return any(
            audience.frames_for(Notice.of(each)) for each in Event.objects.filter(number__gt=since, type="inbox")
        )

    assert (hears(hero.client), hears(fellow)) == (True, False)


def test_old_marks_go_once_their_entries_have(hall, hero, player):
    hall.add("posts", text="Welcome.")
    done(player, "post", f"{hall.route}threads/{hall.id}/read/")
    hall.award(hero, exp=3000)
    page = hall.add("pages", title="The inn", shown_to="all")["id"]
    read = {each["kind"]: each["id"] for each in done(player, "post", "inbox/read/")["results"]}
    ReadMark.objects.update(until=timezone.now() - timedelta(days=31))
    done(hall.gm, "delete", f"pages/{page}/")
    hall.add("pages", title="The ford", shown_to="all")
    later = {each["kind"]: each["id"] for each in done(player, "post", "inbox/read/")["results"]}
    assert later["revealed"] != read["revealed"]
    assert {str(each.subject) for each in ReadMark.objects.all()} == {hall.id, read["spend"], later["revealed"]}
