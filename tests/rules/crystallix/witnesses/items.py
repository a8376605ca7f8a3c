"""The hero has Magic 100, Tech 60 and so Normal 100, and carries the item or holds the berry."""

from tests.rules.crystallix.arena import table
from tests.rules.crystallix.characters import foe, quester, special


def carried(key, has):
    return {"gear": {"g": {"item": key, "quantity": 3} if has else None}}


def held(key, has):
    return {"gear": {"g": {"item": key, "equipped": has}}}


def thrown(damage):
    return lambda f: f.use("item.g", "B").lost(), 0, damage


def cures(module, status):
    """A row for a berry that clears a status as it lands, for an action."""
    enemy = quester(special({module: 1}), spells={"icesplosion": {}})
    action = "spell.icesplosion" if status == "freeze" else "attack.a"
    return (
        lambda f: (list(f.by("B", action, "A").statuses("A")), f.left("actions")),
        ([status], 3),
        ([], 2),
        {"enemy": enemy},
    )


HURT = {"hero": quester(play={"hp": 100})}

table(
    "items",
    carried,
    {
        "able-juice": (
            lambda f: list(f.use("item.g", "D").statuses("D")),
            ["blind", "stun"],
            [],
            {"allies": {"D": quester(statuses={"blind": {}, "stun": {}})}},
        ),
        "eggman-sandwich": (lambda f: f.use("item.g").health("A"), 100, 350, HURT),
        "ivantek-magic-vial": (
            lambda f: f.use("item.g").use("spell.uruz", "A").left("agi"),
            12 - 6,
            12 - 1 - 3,
            {"hero": quester(spells={"uruz": {}})},
        ),
        "ivantek-recovery-vial": (lambda f: f.use("item.g").health("A"), 100, 500, HURT),
        "bumper": (lambda f: f.use("item.g", "B").position("B"), 2, 4, {"B": 2}),
        "elemental-cube": thrown(400),
        "fire-extinguisher": (*thrown(420), {"enemy": foe(nature={"ice": "super_weak"})}),
        "poison-mushroom": (lambda f: f.use("item.g", "B", faces=[50]).rounds().lost(), 0, 300 + 100),
        "crescent-fruit": (lambda f: (f.use("item.g").hit(9).lost(), f.left("agi")), (5, 11), (60, 12 - 1 - 2)),
        "fury-materia": (
            lambda f: (f.use("item.g").hit(100, 50, amplify="damage-4").lost(), f.left("agi")),
            (240, 8),
            (240 + 60, 12 - 1 - 2),
        ),
        "metal-cola": (lambda f: (f.use("item.g").hit().lost(), f.lost("A")), (60, 0), (120, 20)),
        "super-sneakers": (
            lambda f: (f.until("A").use("item.g").battle["A"].sheet["dodge"], f.end_turn()),
            (20, "B"),
            (35, "A"),
            {"order": "BA"},
        ),
        "air-tank": (
            lambda f: (f.use("item.g", "B", "C").lost(), f.lost("C")),
            (0, 0),
            (500, 500),
            {"foes": {"C": foe()}},
        ),
        "c-4": (
            lambda f: [f.health(name) for name in f.use("item.g", "B") and "ABD"],
            [500, 1000, 500],
            [0, 250, 0],
            {"allies": {"D": quester()}, "B": 4},
        ),
        "cell-phone": (
            lambda f: (f.use("item.g", order="bumper", count=5).can("item.bumper", "B"), f.battle.members["A"].money),
            (False, 0),
            (True, -1500),
        ),
        "duct-tape": (
            lambda f: f.use("item.g").use("item.x", "B").can("item.x", "B"),
            False,
            True,
            {"hero": quester(gear={"x": {"item": "fire-extinguisher", "used": 4}})},
        ),
        "emp-grenade": (
            lambda f: [f.can("attack.a", "A", name=name) for name in f.use("item.g") and "BC"],
            [True, True],
            [False, True],
            {"enemy": foe(nature={"machine": "civilian"}), "foes": {"C": foe(nature={"machine": "military"})}},
        ),
        "smokebomb": (lambda f: f.use("item.g", faces=[1]).has_fled("A"), False, True),
    },
)

table(
    "berries",
    held,
    {
        "aspear-berry": cures("damage", "freeze"),
        "cheri-berry": cures("status-stun", "stun"),
        "rawst-berry": cures("status-corrode", "corrode"),
        "persim-berry": cures("status-confuse", "confuse"),
        "petaya-berry": cures("status-delete", "delete"),
        "leppa-berry": cures("status-slowdown", "slowdown"),
        "lum-berry": cures("status-grab", "grab"),
        "sitrus-berry": (lambda f: f.be_hit().health("A"), 249, 249 + 125, {"enemy": foe(251)}),
        "enigma-berry": (
            lambda f: f.be_hit().health("A"),
            300,
            300 + 125,
            {
                "hero": quester(nature={"dark": "super_weak"}),
                "enemy": foe(attacks={"a": {"damage": 100, "element": "dark"}}),
            },
        ),
    },
)
