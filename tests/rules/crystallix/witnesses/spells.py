"""The caster has Magic 100, Tech 60, Spellcraft 7, Magitek 3 and 2,000 EXP. Magic 100 hits Dodge 20 from 17."""

from tests.rules.crystallix.arena import table
from tests.rules.crystallix.characters import foe, quester, special


def hero(**fields):
    return {"hero": quester(skills={"spellcraft": 7, "magitek": 3}, **fields)}


def grant(key, has):
    return {"build": {"spells": {key: {} if has else None}}}


def deals(key, damage, agi, enemy=None, **options):
    """A row for a spell that deals this much for this cost."""
    return (
        lambda f: (f.use(f"spell.{key}", "B", **options).lost(), 12 - f.left("agi")),
        (0, 0),
        (damage, agi),
        hero() | {"enemy": enemy or foe(hp=10**6)},
    )


def statuses(arena, name="B"):
    return list(arena.statuses(name))


def parallax(arena):
    arena.use("spell.parallax")
    return arena.left("agi"), [arena.end_turn() for _ in range(3)]


HURT, PLAIN = hero(play={"hp": 100}), hero()
FAR = PLAIN | {"B": 4}
THREE = PLAIN | {"foes": {"C": foe(), "E": foe()}, "allies": {"D": quester()}}
STUNNER = quester(special({"status-stun": 1}))
BUFFED = quester(statuses={"inguz": {"rounds": None}, "radiance-of-the-soul": {"rounds": None, "order": -1}})
DOWN = PLAIN | {"enemy": quester(spells={"kenaz": {}}, play={"hp": 0}), "foes": {"C": foe()}}

table(
    "spells",
    grant,
    {
        "berkano": (
            lambda f: (f.use("spell.berkano", "B").until("B").left("agi", "B"), f.left("actions", "B")),
            (15, 2),
            (5, 1),
            PLAIN | {"enemy": foe(agi=15)},
        ),
        # Accuracy 60 hits from 26.
        "kenaz": (lambda f: f.use("spell.kenaz").hit(26).lost(), 15, 60, PLAIN),
        "laguz": deals("laguz", 300, 12),
        "teiwaz": (
            lambda f: (f.use("spell.teiwaz").be_hit().lost("A"), statuses(f, "A")),
            (50, ["stun"]),
            (0, []),
            PLAIN | {"enemy": STUNNER},
        ),
        "inguz": (lambda f: f.use("spell.inguz").hit().hit().lost(), 120, 150 + 60, PLAIN),
        "uruz": (lambda f: f.use("spell.uruz", "A").health("A"), 100, 400, HURT),
        "ele": deals("ele", 307 * 3 // 2, 3, foe(nature={"wind": "weak"}), element="wind"),
        "rejoin": (lambda f: f.use("spell.rejoin", "A").position("A"), 3, 1, THREE | {"A": 3}),
        "ward": (lambda f: f.use("spell.ward", "D").left("extra_blocks", "D"), 0, 4, THREE),
        "bang": deals("bang", 100, 5, faces=[1]),
        "panel": deals("panel", 300, 12, foe(nature={"machine": "military"})),
        # Against Dodge 40, accuracy 40 hits from 51.
        "alter": (lambda f: f.use("spell.alter", "A").answer("alter").be_hit(50).lost("A"), 50, 25, PLAIN),
        "kinesis": (lambda f: f.use("spell.kinesis", "B", row="2").position("B"), 4, 2, FAR),
        "baton-toss": (lambda f: (f.use("spell.baton-toss", "B").position("A"), f.position("B")), (1, 4), (4, 1), FAR),
        "flamestorm": deals("flamestorm", 500, 4),
        "icesplosion": (
            lambda f: (f.use("spell.icesplosion", "B").hit(1).lost(), statuses(f)),
            (0, []),
            (160, []),
            PLAIN,
        ),
        "thordain": (
            lambda f: [f.lost(name) for name in f.use("spell.thordain", "B") and "BCED"] + statuses(f),
            [0, 0, 0, 0],
            [100, 50, 0, 0, "stun"],
            THREE | {"E": 4},
        ),
        "megid": (lambda f: f.use("spell.megid", "B").health("B"), 1000, 0, PLAIN | {"enemy": foe(exp=999)}),
        "holy": deals("holy", 500, 4, foe(nature={"alignment": "evil"}), faces=[1]),
        "curaga": (
            lambda f: (f.use("spell.curaga", "A").health("A"), f.health("D")),
            (100, 0),
            (500, 500),
            HURT | {"allies": {"D": quester(play={"hp": 0})}},
        ),
        "sky-slam": (
            lambda f: (f.use("spell.sky-slam", "B", extra_agi=4).lost(), f.position("A")),
            (0, 1),
            (400, 3),
            FAR,
        ),
        "bioga": (lambda f: f.use("spell.bioga", "B").rounds(3).lost(), 0, 33 + 66 + 99, PLAIN),
        "another-gate": deals("another-gate", 10 * 40 - 20 + 7, 3, faces=[40]),
        "disjunction": (
            lambda f: statuses(f.use("spell.disjunction", "B")),
            ["inguz", "radiance-of-the-soul"],
            ["radiance-of-the-soul"],
            PLAIN | {"enemy": BUFFED},
        ),
        # By the ruling it adds half of Magitek 80 and the skill's 3.
        "true-amalgamation": (
            lambda f: f.use("spell.true-amalgamation").answer("flex").rounds(3).hit().lost(),
            60,
            101,
            PLAIN,
        ),
        "battle-amalgamation": deals("battle-amalgamation", 160, 6),
        "solarball": deals("solarball", 326, 12),
        "judgment-of-the-sun": (
            lambda f: (f.use("spell.judgment-of-the-sun", "B").answer("shut-down").lost(), statuses(f)),
            (0, ["inguz", "radiance-of-the-soul"]),
            (50, ["radiance-of-the-soul", "shut-down"]),
            PLAIN | {"enemy": BUFFED | {"build": BUFFED["build"] | {"nature": {"machine": "civilian"}}}},
        ),
        "radiance-of-the-soul": (
            lambda f: (f.use("spell.radiance-of-the-soul").rounds().hit().lost(), f.lost("A")),
            (60, 0),
            (240, 25 - 3),
            PLAIN,
        ),
        "warmth-of-the-stars": (
            lambda f: (f.use("spell.warmth-of-the-stars", "A", extra_agi=1).health("A"), statuses(f, "A")),
            (100, ["blind"]),
            (400, []),
            hero(play={"hp": 100}, statuses={"blind": {}}),
        ),
        "disruption": (
            lambda f: (f.use("spell.disruption", "B").be_hit().lost("A"), f.lost("C")),
            (50, 0),
            (0, 50),
            PLAIN | {"enemy": foe(nature={"machine": "civilian"}), "foes": {"C": foe()}},
        ),
        "plane": (lambda f: f.use("spell.plane", "B").has_fled("B"), False, True, PLAIN),
        "time-stop": (
            lambda f: (f.use("spell.time-stop").hit(1).lost(), f.battle["A"].character.build.chronomentia),
            (0, 0),
            (60, 5),
            PLAIN,
        ),
        "reconstruction": (
            lambda f: f.use("spell.reconstruction", "A", castings=2).answer("yes").health("A"),
            100,
            200,
            HURT,
        ),
        "re-do": (lambda f: f.be_hit(90).use("spell.re-do", this_time="block", faces=[10]).lost("A"), 50, 5, PLAIN),
        "parallax": (parallax, (12, ["B", "A", "B"]), (18, ["B", "B", "A"]), PLAIN),
        "lens-of-time": (lambda f: f.use("spell.lens-of-time").rounds().hit(1).hit(1).lost(), 0, 60, PLAIN),
        "antimatter-beam": deals("antimatter-beam", 10_007, 4, foe(hp=10**6, block_points=1), defence="block"),
        "armageddon": deals("armageddon", 100_000, 6),
        "capture": (
            lambda f: f.use("spell.capture", "B").use("essence").avatar and f.by(f.avatar, "attack.a", "C").lost("C"),
            None,
            60,
            DOWN,
        ),
        "divining-rod": (
            lambda f: statuses(f.use("spell.divining-rod", "A"), "A"),
            ["freeze"],
            [],
            hero(statuses={"freeze": {}}),
        ),
        "energia": (lambda f: f.use("spell.energia", moves=2).hit().hit().rounds().hit().lost(), 180, 660, PLAIN),
        "godly-protect": (
            lambda f: f.use("spell.godly-protect", "D").can("attack.a", "D", name="B"),
            True,
            False,
            THREE,
        ),
        "nullus": (lambda f: (f.use("spell.nullus", "B").lost(), f.answer("yes").lost()), (0, 0), (0, 1000), PLAIN),
        "pure-element": deals("pure-element", 500, 4, foe(nature={"ice": "resistant"}), element="ice"),
        "reversal": (
            lambda f: f.be_hit().be_hit().use("spell.reversal", "B", faces=[100, 10]).lost(),
            0,
            50 + 5,
            PLAIN,
        ),
        "sardis-monguls-space-fleet": deals("sardis-monguls-space-fleet", 1000, 4),
        "still": (
            lambda f: f.use("spell.still", "B").change("B", play={"hp": 9}).can("spell.kenaz", name="B"),
            True,
            False,
            DOWN,
        ),
        "time-reversal": (
            lambda f: (
                f.hit().use("spell.time-reversal").answer("10").lost(),
                f.lost("A"),
                f.battle["A"].sheet["chronomentia"],
            ),
            (60, 400, 0),
            (0, 0, 10),
            HURT,
        ),
        "tsunami": (
            lambda f: [f.health(name) for name in f.use("spell.tsunami", "B") and "ABD"],
            [500, 1000, 500],
            [500, 0, 0],
            THREE,
        ),
    },
)
