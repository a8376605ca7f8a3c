from datetime import timedelta

import pytest
from django.utils import timezone

from questhall.jobs.running import run_due_jobs
from tests.campaigns.arena import OGRE, Arena
from tests.campaigns.calls import Hall, done
from tests.campaigns.webhooks.channels import Channel, fields


@pytest.fixture(autouse=True)
def _threes(settings):
    settings.ROLL_DIE = lambda sides: 3


class TestMissions:
    def test_a_notice_is_edited_as_its_roster_fills(self, hall, hero, fellow, channel):
        wren = hall.hero(fellow, "Wren")
        plan = {
            "capacity": 1,
            "briefing": "Bring **salt**.",
            "starts_at": "2033-05-18T03:33:20Z",
            "reward": {"exp": 50},
        }
        route = hall.mission(**plan)
        (notice,) = channel.hears()
        assert (notice["title"], notice["description"]) == ("Mission 001 Salt Road", "Bring salt.")
        assert notice["url"] == f"http://testserver/{route}"
        assert fields(notice) == {
            "Status": "Open",
            "Level": "★★☆☆☆",
            "When": "<t:2000000000:F>",
            "Reward": "50 EXP",
            "Signed up: 0 of 1": "Nobody yet",
        }
        for each in (hero, wren):
            done(each.client, "post", f"{route}signups/", character=each.id)
        assert (channel.hears(), channel.calls()) == ([], [("POST", 200), ("PATCH", 200)])
        shown = fields(channel.remote.embeds[0])
        assert (shown["Signed up: 1 of 1"], shown["Waitlist"]) == ("Kestrel (player)", "Wren (fellow)")

    def test_a_change_that_the_notice_does_not_show_calls_nothing(self, hall, channel):
        route = hall.mission()
        channel.hears()
        done(hall.gm, "patch", route, dossier="Ogres.")
        assert (channel.hears(), len(channel.calls()), channel.states()) == ([], 1, ["sent", "skipped"])

    def test_a_notice_that_was_deleted_in_discord_is_posted_anew(self, hall, hero, channel):
        route = hall.mission()
        channel.hears()
        channel.remote.messages.clear()
        for method, address, body in (("post", "", {"character": hero.id}), ("delete", f"{hero.id}/", {})):
            done(hero.client, method, f"{route}signups/{address}", **body)
            channel.hears()
        assert channel.calls() == [("POST", 200), ("PATCH", 404), ("POST", 200), ("PATCH", 200)]
        assert (channel.read()["active"], len(channel.remote.embeds)) == (True, 1)

    def test_a_notice_is_withdrawn_with_its_mission_and_comes_back(self, hall, channel):
        route, shown = hall.mission(), []
        changes = [("patch", "", "draft"), ("patch", "", "open"), ("delete", "", None), ("post", "unbin/", None)]
        for method, address, status in changes:
            channel.hears()
            done(hall.gm, method, route + address, **{"status": status} if status else {})
            channel.hears()
            shown += [embed["title"] for embed in channel.remote.embeds]
        assert shown == ["A mission was withdrawn", "Mission 001 Salt Road"] * 2

    def test_its_time_start_and_outcomes_are_new_messages(self, hall, hero, channel):
        route, told = hall.mission(hero, times={"a": {"at": "2033-05-18T03:33:20Z"}}), []
        channel.hears()
        steps = [("post", "time/", {"time": "a"}), ("patch", "", {"status": "under_way"}), ("post", "complete/", {})]
        for method, address, body in (*steps, ("post", "void/", {}), ("post", "fail/", {})):
            done(hall.gm, method, route + address, **body)
            told += [title.removeprefix("Mission 001 Salt Road ") for title in channel.titles()]
        assert told == ["has its time", "is under way", "was completed", "was voided, and is open again", "failed"]
        assert fields(channel.remote.embeds[0]).items() >= {("Status", "Failed"), ("Went", "Kestrel (player)")}


class TestRosters:
    def test_each_change_since_the_webhook_was_added_is_told(self, hall, hero, fellow, discord):
        wren, moth = hall.hero(fellow, "Wren"), hall.hero(fellow, "Moth")
        route, channel = hall.mission(hero, capacity=1), Channel(hall, discord, topics=["rosters"])
        for each in (wren, moth):
            done(fellow, "post", f"{route}signups/", character=each.id)
        done(hero.client, "delete", f"{route}signups/{hero.id}/")
        done(hall.gm, "patch", route, name="Pepper Road")
        fellow.delete(wren.url)
        moth.patch(campaign=None)
        assert [embed["description"] for embed in channel.hears()] == [
            "Wren joined the waitlist.",
            "Moth joined the waitlist.",
            "Kestrel left the roster.\nWren moved up from the waitlist.",
            "Wren left the roster.\nMoth moved up from the waitlist.",
            "Moth left the roster.",
        ]

    def test_picking_a_time_tells_who_has_the_place_now(self, hall, hero, fellow, discord):
        wren, channel = hall.hero(fellow, "Wren"), Channel(hall, discord, topics=["rosters"])
        route = hall.mission(hero, capacity=1, times={"a": {"at": "2033-05-18T03:33:20Z"}})
        done(fellow, "post", f"{route}votes/", character=wren.id, times=["a"])
        done(hall.gm, "post", f"{route}time/", time="a")
        assert [embed["description"] for embed in channel.hears()] == [
            "Kestrel signed up.",
            "Wren joined the waitlist.",
            "Wren moved up from the waitlist.\nKestrel is now on the waitlist.",
        ]


class TestRollsAndPosts:
    def test_dice_at_the_table_and_on_a_sheet_are_told_but_not_a_pool_changed_by_hand(self, hall, hero, channel):
        hall.add("rolls", roll="2d6+1")
        hero.post("rolls/", roll="d20", dice=[17])
        hero.post("actions/", action="attack.jab")
        hero.post("pools/", pool="hp", change=-1)
        table, typed, jab = channel.hears()
        assert (table["title"], table["description"].split("\n")[:2]) == ("gm: 2d6+1", ["**7**", "2d6: 3, 3"])
        assert ("d20: 17 (typed in)" in typed["description"], jab["title"]) == (True, "Kestrel: Jab")

    def test_a_posts_rolls_are_told_once_whichever_topics_are_on(self, hall, hero, discord):
        both, posts, rolls = (
            Channel(hall, discord, topics=each) for each in (["posts", "rolls"], ["posts"], ["rolls"])
        )
        hall.add("posts", hero.client, text="Up!\n/roll d6 # Climb", action="attack.jab", **{"as": hero.id})
        jab, post = both.hears()
        assert (jab["title"], post["title"], post["description"]) == ("Kestrel: Jab", "Kestrel (player)", "Up!")
        assert (list(fields(post)), list(fields(posts.hears()[0]))) == (["Climb (d6)"], ["Climb (d6)", "Jab (1d20)"])
        assert sorted(rolls.titles()) == ["Kestrel: Climb (d6)", "Kestrel: Jab"]

    def test_a_post_names_its_thread_and_has_only_the_labels_of_its_links(self, hall, discord):
        route, channel = hall.mission(), Channel(hall, discord)
        text = "See [[Plots/The traitor|our host]] at [[The inn]].\n\n[A map](https://maps.invalid/x) *helps*."
        post = done(hall.gm, "post", f"{route}posts/", text=text)["id"]
        (embed,) = channel.hears()
        assert (embed["title"], embed["description"]) == (
            "gm in 001 Salt Road",
            "See our host at The inn.\n\nA map helps.",
        )
        assert embed["url"].endswith(f"#post:{post}")
        assert "A map" in hall.gm.get(embed["url"]).text

    @pytest.mark.parametrize(
        ("typed", "sent"),
        [
            ("# Plan\nWe wait.\r\nThen run.", "Plan\n\nWe wait.\nThen run."),
            ("- rope\n- oil\n\n3. in\n4. out", "• rope\n• oil\n\n3\\. in\n4\\. out"),
            ("| Who | Owes |\n|-|-|\n| Pim | 3 |", "Who · Owes\nPim · 3"),
            ("```\na\n\n# *b*\n```", "a\n\n\\# \\*b\\*"),
            ("[A map][1]\n\n[1]: https://maps.invalid/x", "A map"),
        ],
    )
    def test_a_post_keeps_its_lines(self, hall, channel, typed, sent):
        hall.add("posts", text=typed)
        assert channel.hears()[0]["description"] == sent

    def test_users_text_cannot_ping_or_format_and_is_cut_to_fit(self, hall, player, channel):
        hero = hall.hero(player, "**@everyone** <@1>")
        rolls = "".join(f"\n/roll 100d1000 # {'_' * 190}" for _ in range(20))
        hall.add("posts", player, text="||😀|| " * 2000 + rolls, **{"as": hero.id})
        (embed,) = channel.hears()
        assert embed["title"] == "\\*\\*@\u200beveryone\\*\\* \\<@\u200b1\\> (player)"
        assert (embed["description"][:9], embed["description"][-1]) == ("\\|\\|😀\\|\\|", "…")


class TestFights:
    @pytest.fixture
    def arena(self, hall, hero):
        ogre = hall.add("npcs", name="Ogre", block=OGRE | {"hp": 5000})["id"]
        return Arena(hall, ogre, name="Ambush").start(["Kestrel", "Ogre"])

    def test_its_start_its_turns_an_undo_and_its_end_are_told(self, hall, hero, discord):
        channel = Channel(hall, discord, topics=["turns"])
        arena = Arena(hall, hall.add("npcs", name="Ogre", block=OGRE | {"initiative": 50})["id"], name="Ambush")
        assert channel.deliveries() == []
        arena.post("start/")
        assert channel.titles() == ["Ambush has begun", "Ogre's turn in Ambush"]
        arena.end_turn()
        (turn,) = channel.hears()
        assert (turn["title"], turn["description"]) == ("Kestrel's turn in Ambush", "Round 1. Over to player.")
        arena.post("undo/")
        assert channel.hears()[0]["description"] == "Round 1. Over to the GM."
        arena.post("end/")
        assert channel.titles() == ["Ambush has ended"]

    def test_a_turn_that_has_been_taken_meanwhile_is_not_told(self, arena, channel):
        arena.end_turn()
        arena.end_turn()
        assert (channel.titles(), channel.states()) == (["Kestrel's turn in Ambush"], ["skipped", "sent"])

    def test_a_defence_is_asked_for_and_the_blow_follows(self, gm, player, discord, settings):
        settings.ROLL_DIE = lambda sides: sides - 1
        hall = Hall(gm, player, system="crystallix")
        hall.hero(player, build={"stats": {"health": 50, "react": 50}})
        imp = hall.add("npcs", name="Imp", block={"agi": 20, "attacks": {"a": {"name": "Claw", "damage": 1}}})["id"]
        arena, channel = Arena(hall, imp).start(["Imp", "Kestrel"]), Channel(hall, discord)
        arena.does("Imp", "actions/", action="attack.a", targets=["Kestrel"])
        assert channel.titles() == ["Kestrel must defend against Imp's Claw"]
        arena.does("Kestrel", "defence/", player, choice="dodge")
        assert channel.titles() == ["Imp: Claw at Kestrel"]

    def test_a_foes_hit_is_red_and_the_partys_is_green(self, arena, channel, settings):
        settings.ROLL_DIE = lambda sides: min(15, sides)
        arena.does("Kestrel", "actions/", action="attack.jab", targets=["Ogre"])
        arena.end_turn()
        arena.does("Ogre", "actions/", action="attack.bite", targets=["Kestrel"])
        colours = {each["title"]: each["color"] for each in channel.hears()}
        assert (colours["Kestrel: Jab at Ogre"], colours["Ogre: Bite at Kestrel"]) == (0x3E9B5F, 0xC7483B)

    def test_automatic_turns_and_deadlines_are_told(self, arena, channel, time_machine):
        done(arena.gm, "patch", arena.route, auto_foes=True, turn_limit=60)
        time_machine.move_to(timezone.now() + timedelta(seconds=61))
        run_due_jobs()
        lapse, *bites, turn = channel.hears()
        assert (lapse["title"], {each["title"] for each in bites}) == (
            "Kestrel: Time ran out",
            {"Ogre: Bite at Kestrel"},
        )
        assert (turn["title"], "Time runs out <t:" in turn["description"]) == ("Kestrel's turn in Ambush", True)


def test_rewards_are_told_as_they_are_given_and_taken_back(hall, hero, discord):
    channel, route = Channel(hall, discord, topics=["rewards"]), hall.mission(hero, reward={"exp": 40})
    done(hall.gm, "post", f"awards/{hall.award(hero, exp=100)['id']}/reverse/")
    done(hall.gm, "post", f"{route}complete/")
    done(hall.gm, "post", f"{route}void/")
    assert [(embed["title"], embed["description"]) for embed in channel.hears()] == [
        ("Award: Well played", "**Kestrel** got 100 EXP."),
        ("Taken back: Well played", "From Kestrel."),
        ("Award: Mission 001 Salt Road", "**Kestrel** got 40 EXP."),
        ("Taken back: Mission 001 Salt Road", "From Kestrel."),
    ]


def test_a_refused_write_queues_nothing(hall, hero, channel):
    reply = hall.tries("posts", hero.client, text="/roll d6", action="attack.nothing", **{"as": hero.id})
    assert (reply.status_code >= 400, channel.deliveries()) == (True, [])
