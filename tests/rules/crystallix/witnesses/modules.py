"""The hero's special has 40 damage and 40 accuracy from Magitek 80, so it hits Dodge 20 from 34, and well from 68."""

from tests.rules.crystallix.arena import table
from tests.rules.crystallix.characters import foe, quester, special, weapon


def hero(modules=None, **fields):
    attack = special(modules or {}, source="magitek", weapons=fields.pop("weapons", []))
    return {"hero": quester(attacks={"a": attack, "jab": {}}, **fields)}


def grant(key, has):
    return {"build": {"attacks": {"a": {"modules": {key: int(has)}}}}}


def jab(arena, *faces):
    """The normal has 60 damage and 50 accuracy, and hits from 29. This gives its damage alone."""
    before = arena.lost()
    return arena.use("attack.jab", "B", faces=faces).lost() - before


def two_targets(arena):
    arena.use("attack.a", *"BC"[: arena.plan("A", "attack.a").aim.most_targets])
    return arena.lost("B"), arena.lost("C")


def turn_of_b(arena):
    following = arena.hit().end_turn()
    if following != "B":
        arena.until("B")
    return following, arena.left("agi", "B"), arena.left("actions", "B")


PLAIN, TWO = hero(), hero() | {"foes": {"C": foe()}}
BLOCKER = PLAIN | {"enemy": foe(block_points=2)}
ARMED = quester({"weapons": ["w"]}, gear={"w": weapon(equipped=True)})

table(
    "modules",
    grant,
    {
        # Accuracy 80 hits from 21.
        "accurate": (lambda f: f.hit(25).lost(), 10, 40, PLAIN),
        "damage": (lambda f: f.hit().lost(), 40, 80, PLAIN),
        "multi-hits": (lambda f: f.hit(68).lost(), 40, 80, PLAIN),
        "charge": (
            lambda f: [each.value[-1] for each in f.plan("A", "attack.a").action.asks[2].choices[1:]],
            ["2", "4"],
            ["2", "3", "4", "5", "6"],
            PLAIN,
        ),
        "weapon": (
            lambda f: (f.hit(weapon="without").lost(), f.left("agi")),
            (55, 11),
            (40, 11),
            hero({"range": 1}, weapons=["w"], gear={"w": weapon(0, 15, equipped=True)}),
        ),
        "range": (lambda f: f.can("attack.a", "B"), False, True, PLAIN | {"B": 4}),
        "target": (two_targets, (40, 0), (20, 20), TWO),
        "teamup": (lambda f: f.hit(teamup="together").lost(), 40, 60, PLAIN | {"allies": {"D": quester()}}),
        # Accuracy 70 hits from 23.
        "focus": (lambda f: jab(f.hit(), 25), 15, 60, PLAIN),
        "flex": (lambda f: jab(f.hit()), 60, 80, PLAIN),
        "defend": (lambda f: f.hit().until("B").left("extra_blocks"), 0, 8, PLAIN),
        "speed": (
            lambda f: (f.until("A").hit().state.in_order(), f.battle["A"].sheet["dodge"]),
            (["B", "C", "A"], 20),
            (["A", "B", "C"], 28),
            TWO | {"order": "BCA"},
        ),
        "determination": (lambda f: f.hit().be_hit().health("A"), 0, 1, PLAIN | {"enemy": foe(900)}),
        "fury": (lambda f: (jab(f.hit()), f.lost("A")), (60, 0), (100, 16), PLAIN),
        "unparryable": (
            lambda f: (f.hit(1, defence="parry-a").lost("A"), f.left("agi")),
            (50, 11),
            (0, 8),
            hero({"range": 1}) | {"enemy": foe(parry_points=1)},
        ),
        "unremovable": (
            lambda f: list(f.hit().by("B", "item.g", "B").statuses("B")),
            [],
            ["stun"],
            hero({"status-stun": 1}) | {"enemy": quester(gear={"g": {"item": "able-juice"}})},
        ),
        "parry": (lambda f: f.be_hit(1, defence="parry-a").left("parry_points"), 1, 2, PLAIN),
        "status-grab": (
            lambda f: (f.hit(68).use("throw", "B").lost(), f.position("B")),
            (40, 1),
            (60, 4),
            PLAIN,
        ),
        "status-corrode": (lambda f: f.hit(68).rounds(2).lost(), 40, 40 + 13, PLAIN),
        # Against Dodge 15, accuracy 50 hits from 24.
        "status-stun": (lambda f: jab(f.hit(68), 25), 15, 60, PLAIN),
        "heal": (
            lambda f: f.use("attack.a", "D").health("D"),
            60,
            150,
            PLAIN | {"allies": {"D": quester(play={"hp": 100})}},
        ),
        "steal": (
            lambda f: [[each.item for each in f.battle[name].character.gear.values()] for name in f.hit(68) and "AB"],
            [[], ["bumper"]],
            [["bumper"], []],
            PLAIN | {"enemy": quester(gear={"g": {"item": "bumper"}})},
        ),
        "summon": (
            lambda f: f.hit().avatar and (f.health(f.avatar), f.by(f.avatar, "attack.a", "B").lost()),
            None,
            (200, 80),
            PLAIN,
        ),
        "home": (lambda f: f.hit(10).lost(), 4, 40, PLAIN),
        "repel": (lambda f: f.hit().be_hit().lost(), 40, 50, PLAIN),
        # The first face of the d2 is the confused one.
        "status-confuse": (lambda f: (f.hit(68).be_hit(1).lost(), f.lost("A")), (40, 0), (90, 0), PLAIN),
        "status-slowdown": (turn_of_b, ("B", 15, 2), ("C", 5, 1), TWO | {"enemy": foe(agi=15)}),
        "status-delete": (lambda f: f.hit(68).can("attack.a", "A", name="B"), True, False, PLAIN),
        # The foe's 50 and 40 are a split of 55 to 45, which Magic 100 makes 55, and bare hands 65.
        "copy": (lambda f: f.be_hit().hit().use("copied", "B").lost(), 40, 40 + 65, PLAIN),
        "hazard": (
            lambda f: (f.hit().lost(), f.walk("B", 2).lost()),
            (40, 40),
            (0, 40),
            hero({"range": 1}) | {"B": 4},
        ),
        "pierce": (lambda f: f.hit(50, defence="block").lost(), 20, 40, BLOCKER),
        "scan": (lambda f: "960 of 1,000 HP" in f.hit(34).said(), False, True, PLAIN),
        "techno": (lambda f: f.hit().hit().lost(), 80, 110, PLAIN),
        "regen": (lambda f: f.hit().rounds(5).health("A"), 100, 145, hero(play={"hp": 100})),
        "status-weaken": (lambda f: f.hit(34).rounds(2).left("block_points", "B"), 2, 1, BLOCKER),
        # Accuracy 30 hits from 41.
        "status-blind": (lambda f: f.hit(34).be_hit(40).lost("A"), 50, 20, PLAIN),
        "status-disarm": (lambda f: f.hit(34).can("attack.a", "A", name="B"), True, False, PLAIN | {"enemy": ARMED}),
    },
)
