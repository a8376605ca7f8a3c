"""Statuses, and the conditions that no cure ends."""

from functools import partial

from tests.rules.saluna.blocks import attempt, block, can_move, given, lost, mage, set_health, skirmish, turn_to
from tests.rules.saluna.witnesses.measures import caster, measured, plus
from tests.rules.witnessing import witness

SEASONED = plus(power=2, toughness=2, mind=2, speed=2)
NUMBERS = {
    "statuses.protect": {"toughness": 4},
    "statuses.shell": {"mind": 4},
    "statuses.wall": {"toughness": 4, "mind": 4},
    "statuses.haste": {"move": 4},
    "statuses.slow": {"move": 2},
    "statuses.silence": {"mind": 0},
    "statuses.chicken": {"power": 1, "toughness": 1, "mind": 1, "speed": 1, "move": 5},
    "statuses.frog": {"power": 1, "toughness": 1, "mind": 0, "speed": 1, "move": 1},
    "statuses.bind": {"move": 0},
    "conditions.soldiers-drink": {"power": 4, "toughness": 4},
    "conditions.assassins-drink": {"speed": 4, "move": 4},
    "conditions.clerics-drink": {"mind": 4, "casting_range": 2},
}


def bearing(key, has, **more):
    """Give a character with 40 Health, and 3 of each perimeter that is rolled."""
    bonuses = {"health": 30, "power": 2, "toughness": 2, "mind": 2, "speed": 2}
    return {
        "build": {"abilities": {"black-arts-1": {"exp": 100}}},
        "gear": {"charm": {"kind": "item", "equipped": True, "bonuses": bonuses}},
        "play": {"statuses": {each: {"status": each, "rounds": 3} | more for each in given(has, key)}},
    }


def numbers(key, has):
    return measured(bearing(key, has))


for entry, changed in NUMBERS.items():
    witness(entry, without=SEASONED, having=SEASONED | changed)(partial(numbers, entry.partition(".")[2]))


def stopped(key, has):
    fight = skirmish(bearing(key, has))
    return can_move(fight, "A", 2), attempt(fight, "A", "attack", "B") is not None


for key in ("petrify", "freeze", "stop", "sleep", "death"):
    witness(f"statuses.{key}", without=(True, True), having=(False, False))(partial(stopped, key))
witness("statuses.paralyze", without=(True, True), having=(True, False))(partial(stopped, "paralyze"))


def blasted(key, spells, has):
    """Give what each spell takes, with every damage die a 3. B starts 10 short of full Health."""
    taken = []
    for spell in spells:
        fight = set_health(skirmish(mage(black=1, white=4, mind=4), block(statuses=given(has, key))), B=30)
        fight.do("A", f"spell.{spell}", "B", faces=[5] * 4 + [3] * 4)
        taken.append(30 - fight.health("B"))
    return taken


for key, spells, without, having in (
    ("barrier", ("fire", "holy"), [3, 6], [0, 0]),
    ("stoneskin", ("fire", "holy"), [3, 6], [0, 0]),
    ("float", ("stone", "aero"), [3, 3], [0, 6]),
    ("petrify", ("aero", "stone"), [3, 3], [0, 6]),
    ("freeze", ("blizzard", "fire"), [3, 3], [0, 6]),
    ("frog", ("water", "fire"), [6, 3], [0, 0]),
    ("zombie", ("fire", "holy"), [3, 6], [6, 9]),
):
    witness(f"statuses.{key}", without=without, having=having)(partial(blasted, key, spells))


def over_turns(key, has):
    """Give B's Health as each of four turns begins, from 32. Every die shows 2."""
    fight, seen = set_health(skirmish(block(), bearing(key, has)), B=32), []
    fight.battle.source = lambda sides: 2
    for _ in range(4):
        fight.end_turn()
        seen.append(fight.health("B"))
        fight.end_turn()
    return seen


for key, having in (
    ("regen", [34, 36, 38, 38]),
    ("poison", [24, 18, 14, 14]),
    ("burn", [24, 18, 14, 14]),
    ("doom", [32, 32, 32, 0]),
):
    witness(f"statuses.{key}", without=[32] * 4, having=having)(partial(over_turns, key))
witness("statuses.burn", without=SEASONED, having=SEASONED | {"power": 2, "toughness": 2})(partial(numbers, "burn"))


@witness("conditions.gravity", without=[(3, 3, 3, 3)] * 3, having=[(2, 2, 2, 2), (1, 1, 1, 1), (0, 0, 0, 0)])
def gravity_takes_one_more_each_turn(has):
    fight = skirmish(block(), bearing("gravity", has))
    sheets = (turn_to(fight, "B").battle["B"].sheet for _ in range(3))
    return [tuple(sheet[key] for key in ("power", "toughness", "mind", "spaces")) for sheet in sheets]


@witness("statuses.reraise", without=0, having=4)
def reraise_gives_back_half(has):
    fight = skirmish(block(), block(health=8, statuses=given(has, "reraise")))
    fight.do("A", "attack", "B", faces=(6, 1))
    return fight.health("B")


@witness("statuses.reflect", without=(0, 4), having=(4, 0))
def reflect_returns_a_spell(has):
    fight = skirmish(caster(), block(statuses=given(has, "reflect")))
    fight.do("A", "spell.fire", "B", faces=(1, 4))
    return lost(fight, "A", "B")


@witness("statuses.aqua-veil", without=0, having=6)
def aqua_veil_allows_no_counter(has):
    fight = skirmish(caster(statuses=given(has, "aqua-veil")), block(mind=1))
    fight.do("A", "spell.fire", "B", faces=(1, 6))
    return lost(fight, "B")


def half_miss(attacker, defender, has):
    taken = []
    for percent in (50, 51):
        fight = skirmish(block(statuses=given(has, *attacker)), block(statuses=given(has, *defender)))
        fight.do("A", "attack", "B", faces=(5, 1, percent))
        taken.append(lost(fight, "B"))
    return taken


witness("statuses.blind", without=[4, 4], having=[0, 4])(partial(half_miss, ["blind"], []))
witness("statuses.blink", without=[4, 4], having=[0, 4])(partial(half_miss, [], ["blink"]))


def compelled(key, has):
    """A's ally D shares its space, B is 1 space off, and C is 2. Give whom A may attack, and its dice."""
    fight = skirmish(block("spear", statuses=given(has, key), toughness=2), block(), block(), ally=block()).place(
        B=2, C=3
    )
    allowed = "".join(name for name in "BCD" if not fight.plan("A", "attack", name).why_not_at(name))
    return allowed, fight.battle["A"].sheet["power"], fight.battle["A"].sheet["toughness"]


for key, having in (("berserk", ("B", 3, 1)), ("confuse", ("D", 1, 3)), ("charm", ("D", 2, 2))):
    witness(f"statuses.{key}", without=("BCD", 2, 2), having=having)(partial(compelled, key))


@witness("conditions.vaccinated", without=["sleep"], having=[])
def no_status_takes_hold_on_the_vaccinated(has):
    fight = skirmish(mage(red=1, mind=4), bearing("vaccinated", has))
    fight.do("A", "spell.sleep", "B", faces=[2] * 4 + [1] * 3)
    return [key for key in fight.statuses("B") if key != "vaccinated"]


def clash(key, bearer, has):
    """Three 4s against three 2s."""
    sides = {
        name: bearing(key, has and name == bearer, **({"levels": 2, "choice": "power"} if key == "broken" else {}))
        for name in "AB"
    }
    fight = skirmish(sides["A"], sides["B"])
    fight.do("A", "attack", "B", faces=[4] * 3 + [2] * 3)
    return lost(fight, "B")


for key, bearer, having in (
    ("heartened", "B", 5),
    ("dismayed", "B", 7),
    ("spurred", "A", 7),
    ("daunted", "A", 5),
    ("broken", "A", 4),
):
    witness(f"conditions.{key}", without=6, having=having)(partial(clash, key, bearer))


@witness("conditions.off-balance", without=True, having=False)
def off_balance_has_no_main_act(has):
    return attempt(turn_to(skirmish(block(), bearing("off-balance", has)), "B"), "B", "attack", "A") is not None


@witness("conditions.broken-mask", without=1, having=0)
def nothing_raises_one_whose_mask_is_broken(has):
    fight = set_health(skirmish(block("phoenix-down"), ally=bearing("broken-mask", has)), D=0)
    attempt(fight, "A", "item.g1", "D")
    return fight.health("D")


@witness("conditions.trained", without=({}, "A"), having=({"trained": None}, "C"))
def the_trained_fight_for_their_trainer(has):
    fight = skirmish(block(abilities=["train"], mind=1), block(level=3), block())
    fight.do("A", "ability.train", "B", faces=[2 + has])
    turn_to(fight, "B").autoplay("B")
    return fight.statuses("B"), fight.battle.log[-1].targets[0]


@witness("conditions.marked", without=False, having=True)
def the_marked_lend_their_next_spell(has):
    fight = skirmish(block(mind=1), bearing("marked", has, choice="A"))
    turn_to(fight, "B").do("B", "spell.fire", "A")
    return attempt(turn_to(fight), "A", "spell.fire", "B") is not None
