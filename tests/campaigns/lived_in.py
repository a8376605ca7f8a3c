"""A campaign that has been played for a long time, and the address of every page that shows some of it."""

import random
from datetime import timedelta
from itertools import cycle, islice

from django.utils import timezone

from questhall.routes.table import PAGES
from rules.registry import games
from tests.campaigns.calls import Hall, done
from tests.campaigns.world import picture, with_placeholders

SYSTEM, PARTY = "systopia", 5
SAID = (
    "We follow the road past [[The inn]], **quietly**, and ask {} what they saw there.",
    "{} holds the door. *Is anyone else coming?* It won't hold for long, and the lamp is nearly out.",
    "I say we take the money back to [[Region 0]] before dark.\n\nThen {} can tell us about the map.",
    "{} climbs the wall.\n/roll 2d6+1 # Climb",
)
STORY = "The salt road has been closed since the thaw, and **nobody** at [[The inn]] will say why. " * 4

ELSEWHERE = {
    "a sheet, which the `sheet` and `offline` parts measure": ("sheet", "print", "sheet-copy", "shared"),
    "a fight, which the `board` and `forecast` parts measure": (
        *("encounter", "running-encounter", "shared-screen", "balance", "forecast"),
    ),
    "made from the rules alone": (
        *("compendium", "game", "primer", "practice", "glossary", "glossary-script", "chapter", "calculator"),
    ),
    "the same whatever is stored": (
        *("health", "manifest", "service-worker", "device", "sign-in", "sign-up", "sign-out"),
        *("change-password", "reset-password", "import-campaign"),
    ),
    "one row, found by a secret address": ("confirm-email", "unsubscribe", "new-password", "shared-portrait", "invite"),
    "served only once the host sets it up": ("discord-link", "metrics"),
}
"""The pages that are knowingly left out, by why."""
QUERIES = {"search": "?q=road", "link-card": "?type=page&id={page}", "new-character": "?campaign={campaign}"}


def addresses(values, *, is_gm):
    """Map the name of each page that this role can open to its address. A new page must be here, or `ELSEWHERE`."""
    left_out, found = {name for names in ELSEWHERE.values() for name in names}, {}
    assert not left_out - {page.name for page in PAGES}, "A page that is left out has gone."
    for page in PAGES:
        if page.method == "GET" and page.name not in left_out and (is_gm or page.role.name != "GM"):
            try:
                found[page.name] = f"/{with_placeholders(page.path)}{QUERIES.get(page.name, '')}".format(**values)
            except KeyError as missing:
                raise AssertionError(
                    f"Give `live_in` a {missing} for “{page.name}”, or list it in ELSEWHERE."
                ) from None
    return found | {"inbox-count": "/api/v1/inbox/count/"}


def live_in(gm, players, count):
    """Seat `count` characters, with a history in proportion. Gives the values for the addresses' placeholders.

    The first player has the first character, which leads a clan, is at a game session, and has been given EXP.
    """
    chance, hall = random.Random(19), Hall(gm, *players, system=SYSTEM)
    samples, waiting = cycle(games()[SYSTEM].samples.values()), max(count * 4 // 25, 1)
    heroes = [
        hall.hero(player, approved=number < count - waiting, **sample.document() | {"name": f"Hero {number}"})
        for number, player, sample in zip(range(count), cycle(players), samples)
    ]
    approved = heroes[: count - waiting]

    def some(number=PARTY):
        return chance.sample(approved, min(number, len(approved)))

    page = _write_the_world(hall, count)
    npcs = [
        hall.add("npcs", name=f"Bandit {number}", description=STORY, revealed=number % 3 < 2)["id"]
        for number in range(count // 6 + 2)
    ]
    hall.add("npcs", name="Abbot", kind="build", revealed=True)
    hall.add("homebrew/item", name="Lamp")
    clans = _found_clans(hall, approved, npcs)
    scene = {"name": "The gate", "text": STORY, "foes": {"a": {"npc": npcs[0]}, "b": {"npc": npcs[1]}}}
    plan = {"briefing": STORY, "gm_notes": STORY, "reward": {"exp": 10, "money": 10}, "capacity": PARTY}
    plan["scenes"] = {"a": scene | {"revealed": True}, "b": scene, "c": scene}

    for number in range(count * 2 // 5 + 1):
        party = some()
        route = hall.mission(*party, name=f"The salt road, part {number}", rival=clans[-1], **plan)
        session = hall.add("sessions", mission=route.split("/")[1])["id"]
        if number % 4 == 0:
            _talk(route, party, 3)
        done(gm, "post", f"sessions/{session}/end/", journal=f"Day {number}. {STORY}")
        done(gm, "post", f"{route}{'fail' if number % 5 == 4 else 'complete'}/")
    for number in range(count // 25 + 1):
        hall.award(*some(), exp=100, money=20)
        starts_at = (timezone.now() + timedelta(days=number, hours=12)).isoformat()
        party = [heroes[0], *(each for each in some(PARTY + 2) if each != heroes[0])]
        mission = hall.mission(*party, name=f"The marsh, part {number}", starts_at=starts_at, **plan)
        hall.mission(name=f"The tower, part {number}", status="draft", **plan)
        hall.add("proposals", players[number % len(players)], name=f"Go back for the mule {number}", briefing=STORY)
        hall.add("encounters", name=f"Ambush {number}", characters=[heroes[0].id], mission=mission.split("/")[1])
        done(gm, "delete", f"journal/{hall.add('journal', title=f'A slip {number}')['id']}/")
    hall.award(*heroes[: 2 * len(players) + 1 : len(players)], exp=3000)
    under_way = hall.mission(*heroes[: min(PARTY, len(approved))], name="The ford", **plan)
    done(gm, "patch", under_way, status="under_way")
    hall.add("sessions", mission=under_way.split("/")[1])
    for route in (hall.route, mission, f"clans/{clans[0]}/"):
        _talk(route, [heroes[0], *some()], count // 7 + len(SAID))
    hall.add("posts", text=f"@{players[0].user.username}, the ferryman knows you.", to=[str(players[0].user.pk)])
    hall.add("posts", players[0], text=f"@{gm.user.username}, may we rest?")
    for hero in islice(cycle(some()), count // 10 + 1):
        hero.post("rolls/", roll="3d6")

    world_map = hall.add("maps", title="The coast", shown_to="all")["id"]
    gm.put(f"/api/v1/maps/{world_map}/picture/", picture(), content_type="image/png")
    for target in islice(cycle([page, mission.split("/")[1], None]), count // 10 + 3):
        done(gm, "post", f"maps/{world_map}/pins/", x=chance.random(), y=chance.random(), target=target, label="Here")
    return {
        **{"campaign": hall.id, "character": heroes[0].id, "page": page, "world_map": world_map, "npc": npcs[0]},
        **{"mission": mission.split("/")[1], "subject": mission.split("/")[1], "clan": clans[0]},
        "token": done(gm, "get", hall.route)["calendar"].split("/")[-1].removesuffix(".ics"),
    }


def _write_the_world(hall, count):
    regions = [hall.add("pages", title=f"Region {number}", shown_to="all")["id"] for number in range(count // 50 + 1)]
    text = f"## The yard\n\n{STORY}[[Region 0]]\n\n> [!secret]\n> [[Hero 0]] is watched.\n\n## Upstairs\n\n{STORY}"
    inn = hall.add("pages", title="The inn", text=text, shown_to="all", parent=regions[0])["id"]
    for number, parent in zip(range(count // 4 + 2), cycle([inn, *regions])):
        audience = "gms" if number % 3 == 2 else "all"
        hall.add("pages", title=f"Place {number}", text=STORY, parent=parent, shown_to=audience)
    return inn


def _found_clans(hall, heroes, npcs):
    """Most characters are in a clan of about 20. The last clan is a rival."""
    count = len(heroes) // 25 + 1
    clans = [
        hall.add("clans", name=f"Lanterns {number}", description=STORY, leader=heroes[number].id)["id"]
        for number in range(count)
    ]
    for hero, clan in zip(heroes[count : len(heroes) * 9 // 10], cycle(clans)):
        done(hall.gm, "post", f"clans/{clan}/members/", member=hero.id)
    return [*clans, hall.add("clans", name="Crows", rival=True, revealed=True, leader=npcs[0])["id"]]


def _talk(route, heroes, count):
    for number, hero, words in zip(range(count), cycle(heroes), cycle(SAID)):
        done(hero.client, "post", f"{route}posts/", text=words.format(f"Hero {number}"), **{"as": hero.id})
