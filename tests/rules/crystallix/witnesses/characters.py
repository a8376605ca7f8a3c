"""Raw stats, skills, the kinds of attack, schools and Chronomentia."""

from tests.rules.crystallix.arena import table
from tests.rules.crystallix.characters import foe, quester

GRABBED = quester(statuses={"grab": {"numbers": {"grip": 100}}})
TIME_COP = {"hero": quester(spells={"time-stop": {}})}

table(
    "stats",
    lambda key, has: {"build": {"stats": {key: 100 if has else 1}}},
    {
        "health": (lambda f: f.be_hit().health("A"), 0, 950),
        "flux": (
            lambda f: f.can("flux", points=10) and f.use("flux", points=10).answer("flux").hit(19).lost(),
            False,
            60,
        ),
        "agility": (lambda f: (f.hit().left("agi"), f.left("actions")), (1, 1), (11, 2)),
        # It is the stat of Spellcraft, which Ele adds.
        "versatility": (lambda f: f.use("spell.ele", "B").lost(), 301, 400, {"hero": quester(spells={"ele": {}})}),
        "magic": (lambda f: f.hit().lost(), 30 + 10, 50 + 10),
        "tech": (lambda f: f.hit().lost(), 10 + 10, 50 + 10, {"hero": quester(stats={"magic": 20})}),
        # Against Dodge 25, accuracy 40 hits from 39.
        "dodge": (lambda f: f.be_hit(38).lost("A"), 50, 19),
        "react": (lambda f: f.be_hit(50, defence="block").lost("A"), 50, 25),
    },
)

table(
    "skills",
    lambda key, has: {"build": {"skills": {key: 20 * has}}},
    {
        # Against 100, a skill of 100 succeeds from 51, and one of 120 from 46.
        "acrobatics": (lambda f: list(f.use("break-free", faces=[46]).statuses("A")), ["grab"], [], {"hero": GRABBED}),
        "sneak": (lambda f: f.use("flee", faces=[46]).has_fled("A"), False, True, {"enemy": foe(initiative=100)}),
        "magitek": (
            lambda f: f.use("spell.solarball", "B").lost(),
            320,
            360,
            {"hero": quester(spells={"solarball": {}})},
        ),
        "spellcraft": (lambda f: f.use("spell.ele", "B").lost(), 300, 320, {"hero": quester(spells={"ele": {}})}),
    },
)

table(
    "attack_types",
    lambda key, has: {
        "build": {"attacks": {"a": {"type": key, "allocated": has, "modules": {"damage": 2 * (key != "normal")}}}}
    },
    {
        key: (lambda f: (f.rounds(2).hit().lost(), 12 - f.left("agi")), (0, 0), result)
        for key, result in {"normal": (60, 1), "special": (150, 2), "super": (200, 3)}.items()
    },
)

table(
    "schools",
    lambda key, has: {"build": {"spells": {"armageddon" if has else "bang": {}}}},
    {
        "world-destroying": (
            lambda f: any(f.use(key, "B").rounds().can(key, "B") for key in ("spell.armageddon", "spell.bang")),
            True,
            False,
            {"enemy": foe(hp=10**6)},
        ),
    },
)

table(
    "chronomentia",
    lambda key, has: {
        "build": {"chronomentia": {"terminal": 46, "malignant-time-psychosis": 91}[key] - (0 if has else 1)}
    },
    {
        "terminal": (lambda f: f.use("spell.time-stop", faces=[90]).health("A"), 500, 0, TIME_COP),
        "malignant-time-psychosis": (
            lambda f: f.use("spell.time-stop").battle["A"].sheet["chronomentia"],
            95,
            91,
            TIME_COP,
        ),
    },
)
