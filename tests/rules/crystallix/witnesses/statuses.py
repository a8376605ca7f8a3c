"""The hero has the status. Their normal has 60 damage and hits from 29; the foe's has 50 and hits from 34."""

from tests.rules.crystallix.arena import table
from tests.rules.crystallix.characters import foe, quester, special, weapon

STRENGTHS = {
    "corrode": {"numbers": {"ongoing_damage": 7}},
    "poison": {"numbers": {"ongoing_damage": 7}, "rounds": None},
    "slowdown": {"numbers": {"agi_lost": 4}},
    "focus": {"numbers": {"accuracy_bonus": 30}},
    "flex": {"numbers": {"damage_bonus": 7}},
    "defend": {"numbers": {"block_points_bonus": 1}},
    "ward": {"numbers": {"block_points_bonus": 1}},
    "speed": {"numbers": {"actions_bonus": 1}},
    "fury": {"numbers": {"damage_bonus": 7, "self_damage": 3}},
    "repel": {"numbers": {"contact_damage": 7}},
    "techno": {"numbers": {"tech_damage_bonus": 7}},
    "regen": {"numbers": {"ongoing_healing": 7}, "rounds": 3},
    "winding-up": {"numbers": {"agi_saved": 3}},
    "energia": {"numbers": {"damage_percent": 1000}},
    "flux": {"numbers": {"roll_bonus": 9}},
    "capture": {"numbers": {"summon_hp": 77}},
    "extremely-fatiguing": {"rounds": None},
    "summon": {"choice": "a", "rounds": 2},
    **{key: {"choice": "a", "rounds": 3} for key in ("slow-charge", "calling-for-backup")},
    "unreliable": {"choice": "a", "rounds": 4},
}


def grant(key, has):
    return {"play": {"statuses": {key: {"status": key, "rounds": 1, **STRENGTHS.get(key, {})} if has else None}}}


def of_super(requirement, **play):
    return {"hero": quester({"type": "super", "requirement": requirement}, play=play)}


def can_attack(arena):
    return arena.can("attack.a", "B")


def can_amplify_by_3(arena):
    return "damage-3" in [each.value for each in arena.plan("A", "attack.a").action.asks[2].choices]


DEALS, CANT_DODGE = (
    (lambda f: f.hit().lost(), 60),
    (lambda f: f.be_hit(1).lost("A"), 0, 50, {"hero": quester(stats={"react": 0})}),
)
BLOCKS = lambda f: f.be_hit(10, defence="block").left("block_points"), 1, 2
SURE_HIT = lambda f: f.hit(1).lost(), 0, 60
HELPLESS = lambda f: (can_attack(f), f.be_hit(10, defence="block").lost("A")), (True, 5)

table(
    "statuses",
    grant,
    {
        # Accuracy 38 hits from 35.
        "blind": (lambda f: f.hit(34).lost(), 60, 20),
        "confuse": (lambda f: (f.hit(1).lost("A"), f.statuses("A")), (0, {}), (60, {})),
        "corrode": (lambda f: f.rounds(2).lost("A"), 0, 7),
        "delete": (can_attack, True, False),
        "disarm": (
            lambda f: (can_attack(f), can_attack(f.use("pick-up")), f.left("actions")),
            (True, True, 3),
            (False, True, 2),
            {"hero": quester({"weapons": ["w"]}, gear={"w": weapon(equipped=True)})},
        ),
        "freeze": CANT_DODGE,
        "grab": CANT_DODGE,
        "outmaneuvered": CANT_DODGE,
        "poison": (lambda f: f.rounds(3).lost("A"), 0, 7 + 14 + 21),
        "slowdown": (
            lambda f: (f.until("A").left("agi"), f.left("actions")),
            (12, 3),
            (8, 2),
            {"order": "BA", "enemy": foe(initiative=300)},
        ),
        # Against Dodge 15, accuracy 40 hits from 28.
        "stun": (lambda f: f.be_hit(30).lost("A"), 15, 50),
        "focus": (lambda f: f.hit(21).lost(), 12, 60),
        "flex": (*DEALS, 67),
        "defend": BLOCKS,
        "ward": BLOCKS,
        "speed": (lambda f: f.rounds().left("actions"), 3, 4),
        "determination": (
            lambda f: (f.be_hit().health("A"), f.be_hit().health("A")),
            (0, 0),
            (1, 0),
            {"enemy": foe(900)},
        ),
        "fury": (lambda f: (f.hit().lost(), f.lost("A")), (60, 0), (67, 3)),
        "repel": (lambda f: f.be_hit().lost(), 0, 7),
        "techno": (lambda f: f.hit().lost(), 30, 37, {"hero": quester(special({}, source="tech"))}),
        "regen": (lambda f: f.rounds(5).health("A"), 100, 121, {"hero": quester(play={"hp": 100})}),
        "summon": (lambda f: f.use("avatar", "B").lost(), 0, 50, {"hero": quester(special({"summon": 1}))}),
        "kenaz": (lambda f: f.hit(26).lost(), 15, 60),
        "teiwaz": (lambda f: f.be_hit().lost("A"), 50, 0, {"enemy": quester(special({"status-stun": 1}))}),
        "inguz": (*DEALS, 150),
        "radiance-of-the-soul": (*DEALS, 240),
        "energia": (*DEALS, 600),
        "last-round": (lambda f: f.hit(17).lost(), 10, 120),
        "time-stop": SURE_HIT,
        "lens-of-time": SURE_HIT,
        "parallax": (lambda f: [f.end_turn(), f.end_turn()], ["B", "A"], ["B", "B"]),
        "inguz-tuning": (can_amplify_by_3, False, True),
        "ivantek-magic-vial": (
            lambda f: f.use("spell.uruz", "A").left("agi"),
            6,
            9,
            {"hero": quester(spells={"uruz": {}})},
        ),
        "crescent-fruit": (lambda f: f.hit(9).lost(), 5, 60),
        "fury-materia": (lambda f: f.hit(amplify="damage-4").left("agi"), 8, 10),
        "metal-cola": (*DEALS, 120),
        # Against Dodge 35, accuracy 40 hits from 47.
        "super-sneakers": (lambda f: f.be_hit(46).lost("A"), 50, 23),
        "alter": (lambda f: f.be_hit(50).lost("A"), 50, 25),
        "flux": (lambda f: f.hit(20).hit(20).lost(), 24, 60 + 12),
        "winding-up": (can_attack, False, True, {"hero": quester(special({"damage": 15}))}),
        "slow-charge": (lambda f: can_attack(f.rounds(2)), False, True, of_super("slow-charge")),
        "calling-for-backup": (
            lambda f: can_attack(f.rounds(2)),
            False,
            True,
            of_super("calling-for-backup", attack_uses={"a": 0}),
        ),
        "unreliable": (lambda f: can_attack(f.rounds(2)), True, False, of_super("unreliable")),
        "extremely-fatiguing": (lambda f: f.left("actions"), 3, 2),
        "stationary": (*HELPLESS, (False, 5)),
        "self-ko": (*HELPLESS, (False, 50)),
        "shut-down": (*HELPLESS, (False, 50)),
        "disruption": (lambda f: (f.hit().lost(), f.lost("D")), (60, 0), (0, 60), {"allies": {"D": quester()}}),
        "still": (lambda f: f.can("spell.kenaz"), True, False, {"hero": quester(spells={"kenaz": {}})}),
        "copy": (
            lambda f: f.use("copied", "B").lost(),
            0,
            500,
            {"hero": quester(play={"notes": {"copied": {"spell": "flamestorm"}}})},
        ),
        "capture": (lambda f: f.use("essence").avatar and f.health(f.avatar), None, 77),
    },
)
