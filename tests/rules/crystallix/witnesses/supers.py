"""The hero's super has 100 damage and 100 accuracy. Without the requirement under test, it has none."""

from rules.documents import merge
from tests.rules.crystallix.arena import table
from tests.rules.crystallix.characters import foe, quester, weapon

SUPER = {"type": "super"}
OWNER = quester(attacks={"a": SUPER, "jab": {}}, gear={"w": weapon()})
HERO = {"hero": OWNER}


def grant(key, has):
    return {"build": {"attacks": {"a": {"requirement": key if has else None}}}}


def ready(arena):
    return arena.can("attack.a", "B")


def ready_by_round(arena, count):
    return [ready(arena.rounds()) for _ in range(count)]


def jabs(arena, count):
    for _ in range(count):
        arena.use("attack.jab", "B")
    return arena


def revenge(arena):
    before = ready(arena.rounds(2))
    arena.be_hit().by("D", "spell.uruz", "A")
    return before, ready(arena), ready(arena.hit())


RIVAL = quester(SUPER | {"requirement": "coin-cost"})

table(
    "requirements",
    grant,
    {
        "super-bar": (
            lambda f: (ready(jabs(jabs(f, 3).rounds(2), 1)), ready(jabs(f, 1)), f.hit().left("super_bar")),
            (True, True, 0),
            (False, True, 4),
            HERO,
        ),
        "coin-cost": (lambda f: f.rounds(2).hit().battle.members["A"].money, 0, -10_000, HERO),
        "slow-charge": (
            lambda f: (ready(f.rounds(2)), f.use("charge.a").left("agi"), ready(f.rounds())),
            (True, 12, True),
            (False, 0, True),
            HERO,
        ),
        "final-feud": (
            lambda f: (ready(f.rounds(2)), ready(f.until("B").be_hit()), f.can("attack.a", "C")),
            (True, True, True),
            (False, True, False),
            HERO | {"enemy": RIVAL, "foes": {"C": foe()}},
        ),
        # A 3 on the d3 is two rounds.
        "calling-for-backup": (
            lambda f: (f.rounds(2).hit(3).lost(), ready_by_round(f, 2), ready(f.hit())),
            (3, [True, True], True),
            (0, [False, True], False),
            HERO,
        ),
        "revenge": (
            revenge,
            (True, True, True),
            (False, True, False),
            HERO | {"enemy": foe(900), "allies": {"D": quester(spells={"uruz": {}})}},
        ),
        "sacrifice": (
            lambda f: (list(f.rounds(2).hit().battle["A"].character.gear), ready(f)),
            (["w"], True),
            ([], False),
            HERO,
        ),
        "item-fuel": (
            lambda f: ready(f.rounds(2).hit()),
            True,
            False,
            {"hero": merge(OWNER, {"play": {"refills": {"a": 1}}})},
        ),
        "external-power-source": (
            lambda f: (f.rounds(2).hit().lost(), f.answer("half").lost()),
            (100, 100),
            (0, 50),
            HERO,
        ),
        "dangerous": (
            lambda f: [f.lost(name) for name in f.rounds(2).hit() and "ABCD"],
            [0, 100, 0, 0],
            [0, 100, 100, 100],
            HERO | {"allies": {"D": quester()}, "foes": {"C": foe()}, "C": 4},
        ),
        "health-powered": (lambda f: f.rounds(2).hit().lost("A"), 0, 100, HERO),
        "extremely-fatiguing": (lambda f: f.rounds(2).hit().rounds(2).left("actions"), 3, 2, HERO),
        "stationary": (lambda f: ready_by_round(f.rounds(2).hit(), 3), [True] * 3, [False, False, True], HERO),
        "self-ko": (lambda f: ready_by_round(f.rounds(2).hit(), 2), [True] * 2, [False, True], HERO),
        "unreliable": (
            lambda f: (f.rounds(2).hit(50).lost(), f.left("agi"), ready_by_round(f, 2)),
            (100, 9, [True, True]),
            (0, 12, [False, True]),
            HERO,
        ),
        "team-super": (
            lambda f: (ready(f.rounds(2)), ready(f.until("D").by("D", "attack.a", "B").until("A")), ready(f.rounds())),
            (True, True, True),
            (False, True, False),
            HERO | {"allies": {"D": RIVAL}},
        ),
    },
)
