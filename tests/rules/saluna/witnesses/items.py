"""Medicines and assists."""

from functools import partial

from tests.rules.saluna.blocks import attempt, block, dice_in, given, lost, mage, set_health, skirmish, turn_to
from tests.rules.witnessing import witness


def used(item, has, patient, health):
    """A uses the item on its ally D. Every die shows 2."""
    fight = set_health(skirmish(block(*given(has, item)), ally=patient), D=health)
    attempt(fight, "A", "item.g1", "D", faces=[2] * 5)
    return fight


def healed(item, health, has):
    fight = used(item, has, block(statuses=["haste", "slow"]), health)
    return fight.health("D"), sorted(fight.statuses("D"))


for item, health, having in (
    ("potion", 10, (12, ["haste", "slow"])),
    ("high-potion", 10, (16, ["haste", "slow"])),
    ("extreme-potion", 10, (20, ["haste", "regen", "slow"])),
    ("remedy", 10, (10, [])),
    ("phoenix-down", 0, (1, ["haste", "slow"])),
    ("elixir", 0, (40, ["haste"])),
):
    witness(f"medicines.{item}", without=(health, ["haste", "slow"]), having=having)(partial(healed, item, health))


def drunk(item, keys, has):
    return [used(item, has, block(), 40).battle["D"].sheet[key] for key in keys]


for item, keys, without in (
    ("soldiers-drink", ("power", "toughness"), [1, 1]),
    ("assassins-drink", ("speed", "equipment_slots"), [1, 2]),
    ("clerics-drink", ("mind", "casting_range"), [0, 1]),
):
    witness(f"medicines.{item}", without=without, having=[each + 1 for each in without])(partial(drunk, item, keys))


@witness("medicines.ointment", without=3, having=4)
def ointment_mends_a_break(has):
    broken = {"play": {"statuses": {"s": {"status": "broken", "choice": "power"}}}}
    fight = turn_to(used("ointment", has, broken, 10), "D")
    return fight.do("D", "attack", "B", faces=(5, 1)).total


@witness("medicines.vaccine", without=True, having=False)
def a_vaccine_keeps_sleep_off(has):
    fight = skirmish(block(*given(has, "vaccine")), mage(red=1))
    attempt(fight, "A", "item.g1", "A")
    turn_to(fight, "B").do("B", "spell.sleep", "A", faces=(3, 3))
    return "sleep" in fight.statuses("A")


def thrown(item, element, has):
    found = []
    for percent in (50, 51):
        fight = skirmish(block(*given(has, item)), block(weak_to=element)).place(B=4)
        attempt(fight, "A", "item.g1", "B", faces=(8, 7, percent))
        found.append((lost(fight, "B"), list(fight.statuses("B"))))
    return found


for item, element, status in (("grenade", "fire", "burn"), ("freeze-grenade", "ice", "freeze")):
    witness(f"assists.{item}", without=[(0, [])] * 2, having=[(15, [status]), (15, [])])(partial(thrown, item, element))


def bombed(item, has):
    """B and its neighbour D are people, and C is a machine 2 spaces on."""
    fight = skirmish(block(*given(has, item)), block(), block(traits=["machine"]), ally=block()).place(B=3, C=5, D=2)
    attempt(fight, "A", "item.g1", "B")
    return {name: fight.statuses(name) for name in "ABCD" if fight.statuses(name)}


witness("assists.flash-bomb", without={}, having={name: {"blind": 3} for name in "BCD"})(partial(bombed, "flash-bomb"))
witness("assists.electronic-bomb", without={}, having={"C": {"stop": 3}})(partial(bombed, "electronic-bomb"))


def walked_into(items, faces, has, **answers):
    fight = skirmish(block(*given(has, items[0]), *items[1:]), block(speed=5)).place(B=6)
    if has:
        fight.do("A", "item.g1", **answers)
    turn_to(fight, "B").faces[:] = faces
    fight.move("B", 1)
    return lost(fight, "B"), list(fight.statuses("B")), len(fight.state.hazards)


witness("assists.miner", without=(0, [], 0), having=(7, ["burn"], 0))(
    partial(walked_into, ["miner", "grenade"], (7, 50))
)
witness("assists.caltrops", without=(0, [], 0), having=(4 + 2, [], 2))(
    partial(walked_into, ["caltrops"], (4, 2), spaces=2)
)


def shots(weapon, ammunition, has):
    fight, fired = skirmish(block(weapon, *given(has, ammunition)), block(health=999)), 0
    while attempt(fight, "A", "attack", "B"):
        fired += 1
        turn_to(fight)
    return fired


witness("assists.arrow-quiver", without=0, having=12)(partial(shots, "bow", "arrow-quiver"))
witness("assists.ammo-clip", without=0, having=12)(partial(shots, "rifle", "ammo-clip"))


@witness("assists.shuriken", without=None, having=(2, 3 + 4 - 2))
def a_shuriken_is_thrown_in_place_of_the_weapon(has):
    fight = skirmish(block("scythe", *given(has, "shuriken"))).place(B=4)
    report = attempt(fight, "A", "item.g2", "B", faces=(3, 4, 2))
    return report and (dice_in(report, "Attack"), lost(fight, "B"))
