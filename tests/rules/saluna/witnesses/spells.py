"""Every spell, each cast with a Mind total of exactly its number, and the Arts and schools that open them."""

from contextlib import suppress
from functools import partial

from rules.play.playbook import NotNow
from rules.validation import Malformed
from tests.rules.saluna.blocks import attempt, block, lost, mage, mind_roll, set_health, skirmish
from tests.rules.witnessing import witness

WHITE = """cure protect shell esuna reflect cura protectara shellra wall esunaga protectaga shellga curaga wallra
regen life reflecta wallga holy barrier holyra benediction reraise holyga"""
BLACK = """fire aero stone water blizzard thunder fira aera stona watera blizzara thundara poison doom toad poisona
double-cast death firaga aeroga stonaga waterga blizzaga thundaga"""
RED = """haste slow paralyze sleep blind berserk stop silence confuse freeze ra-ify gravity petrify burn bind float
stoneskin blink aqua-veil chicken zombie phalanx ultima meteor"""
PLACES = {
    key: (school, number)
    for school, keys in (("white", WHITE), ("black", BLACK), ("red", RED))
    for number, key in enumerate(keys.split(), 1)
}


def cast(key, has, target="B", percent=50, prepare=lambda fight: None, **others):
    """B and C have 200 Health. Every die after Mind's shows its highest face, and a d100 shows `percent`."""
    school, number = PLACES[key]
    tier = (number + 5) // 6
    foe = block(health=200, **others)
    fight = skirmish(mage(mind=tier, **({school: tier} if has else {})), foe, foe, ally=foe)
    prepare(fight)
    faces = mind_roll(number, tier)
    fight.battle.source = lambda sides: faces.pop(0) if faces else percent if sides == 100 else sides
    with suppress(NotNow, Malformed):
        fight.do("A", f"spell.{key}", target)
    return fight


# The most damage, the sides of its dice, its element, whether it covers a side, and its status with the chance.
DAMAGING = {
    "holy": (12, 6, "light", False, None, 0),
    "holyra": (20, 10, "light", False, None, 0),
    "holyga": (20, 20, "light", True, None, 0),
    "fire": (6, 6, "fire", False, None, 0),
    "aero": (6, 6, "wind", False, None, 0),
    "stone": (8, 8, "earth", False, None, 0),
    "water": (8, 4, "water", False, None, 0),
    "blizzard": (4, 4, "ice", False, "freeze", 50),
    "thunder": (8, 8, "lightning", False, None, 0),
    "fira": (12, 6, "fire", False, None, 0),
    "aera": (12, 6, "wind", False, None, 0),
    "stona": (16, 8, "earth", False, "petrify", 50),
    "watera": (16, 4, "water", False, None, 0),
    "blizzara": (8, 4, "ice", False, "freeze", 100),
    "thundara": (16, 8, "lightning", False, "paralyze", 50),
    "firaga": (18, 6, "fire", True, "burn", 100),
    "aeroga": (18, 6, "wind", True, "confuse", 100),
    "stonaga": (24, 8, "earth", True, "petrify", 100),
    "waterga": (32, 4, "water", True, "poison", 100),
    "blizzaga": (16, 4, "ice", True, "doom", 100),
    "thundaga": (24, 8, "lightning", True, "paralyze", 100),
    # Ra-ify doubles these two, and Phalanx spreads Meteor, whose caster has Mind 4.
    "ultima": (2 * 20, 10, "star", True, None, 0),
    "meteor": (2 * 16, 4, "star", True, None, 0),
}


def damage(key, element, has):
    fight, weak = cast(key, has), cast(key, has, weak_to=element)
    return lost(fight, "B", "C"), lost(weak, "B"), fight.statuses("B"), cast(key, has, percent=51).statuses("B")


for key, (most, sides, element, for_side, status, chance) in DAMAGING.items():
    at_50, at_51 = ({status: 3} if chance >= rolled else {} for rolled in (50, 51))
    having = (most, most if for_side else 0), most + sides, at_50, at_51
    witness(f"spells.{key}", without=((0, 0), 0, {}, {}), having=having)(partial(damage, key, element))

# The status, its turns, and whether it covers a side. From number 11, Ra-ify doubles a red spell's turns.
GIVING = {
    **{key: (key, 3, False) for key in ("regen", "barrier", "poison", "doom")},
    **{key: (key, 3, False) for key in ("haste", "slow", "paralyze", "sleep", "blind", "berserk")},
    **{key: (key, 3, False) for key in ("stop", "silence", "confuse", "freeze")},
    **{key: (key, 6, False) for key in ("gravity", "petrify", "burn", "bind", "float", "stoneskin", "blink")},
    **{key: (key, 6, False) for key in ("chicken", "zombie")},
    "reflect": ("reflect", None, False),
    "reflecta": ("reflect", None, True),
    "reraise": ("reraise", None, False),
    "toad": ("frog", 3, False),
    "poisona": ("poison", 3, True),
}


def statuses(key, has):
    fight = cast(key, has)
    return fight.statuses("B"), fight.statuses("C")


for key, (status, turns, for_side) in GIVING.items():
    having = {status: turns}, {status: turns} if for_side else {}
    witness(f"spells.{key}", without=({}, {}), having=having)(partial(statuses, key))

# The dice added to Toughness and to Mind, and whether it covers a side.
WARDS = {
    "protect": (1, 0, False),
    "shell": (0, 1, False),
    "protectara": (2, 0, False),
    "shellra": (0, 2, False),
    "wall": (1, 1, False),
    "protectaga": (1, 0, True),
    "shellga": (0, 1, True),
    "wallra": (2, 2, False),
    "wallga": (1, 1, True),
}


def warded(key, has):
    fight = cast(key, has)
    dice = [(fight.battle[name].sheet["toughness"] - 1, fight.battle[name].sheet["mind"]) for name in "BC"]
    return *dice, list(fight.statuses("B").values())


for key, (toughness, mind, for_side) in WARDS.items():
    having = (toughness, mind), (toughness, mind) if for_side else (0, 0), [3]
    witness(f"spells.{key}", without=((0, 0), (0, 0), []), having=having)(partial(warded, key))

# The Health regained of 200, rounded up, whether bad statuses end, and whether it covers a side.
CURES = {
    "cure": (50, False, False),
    "esuna": (0, True, False),
    "cura": (100, True, False),
    "esunaga": (0, True, True),
    "curaga": (67, False, True),
}
AILING = (10, ["haste", "slow"])


def cured(key, has):
    fight = cast(key, has, prepare=partial(set_health, B=10, C=10), statuses=["haste", "slow"])
    return [(fight.health(name), sorted(fight.statuses(name))) for name in "BC"]


for key, (health, cures, for_side) in CURES.items():
    patient = 10 + health, ["haste"] if cures else ["haste", "slow"]
    witness(f"spells.{key}", without=[AILING, AILING], having=[patient, patient if for_side else AILING])(
        partial(cured, key)
    )


@witness("spells.benediction", without=(1, 10, 10, ["slow"]), having=(40, 200, 10, []))
def benediction_makes_every_ally_whole(has):
    fight = cast("benediction", has, "A", prepare=partial(set_health, A=1, B=10, D=10), statuses=["slow"])
    return *map(fight.health, "ADB"), list(fight.statuses("D"))


@witness("spells.life", without=0, having=200 // 4)
def life_raises_with_a_quarter(has):
    return cast("life", has, "D", prepare=partial(set_health, D=0)).health("D")


@witness("spells.death", without=200, having=0)
def death_kills(has):
    return cast("death", has).health("B")


@witness("spells.aqua-veil", without={}, having={"aqua-veil": 6})
def aqua_veil_is_on_its_caster(has):
    return cast("aqua-veil", has).statuses("A")


@witness("spells.double-cast", without=(0, 0), having=(6, 8))
def double_cast_gives_two_spells_their_own_targets(has):
    fight = cast("double-cast", has)
    for key, target in (("fire", "B"), ("stone", "C"), ("fire", "C")):
        attempt(fight, "A", f"spell.{key}", target)
    return lost(fight, "B", "C")


def joined(number, has):
    """Cast Fire in one press, with a roll that reaches an automatic spell or falls one short."""
    fight = skirmish(mage(black=1, red=4, mind=4), block(), block())
    fight.do("A", "spell.fire", "B", faces=[*mind_roll(number - 1 + has), *[3] * 4])
    return lost(fight, "B", "C")


witness("spells.ra-ify", without=(3, 0), having=(6, 0))(partial(joined, 11))
witness("spells.phalanx", without=(6, 0), having=(6, 6))(partial(joined, 22))


def opens(school, tier, key, has):
    known = tier - 1 + has
    fight = skirmish(mage(mind=4, **({school: known} if known else {})))
    return attempt(fight, "A", f"spell.{key}", "B", faces=[6] * 4) is not None


for school, keys in (("white", WHITE), ("black", BLACK), ("red", RED)):
    witness(f"schools.{school}", without=False, having=True)(partial(opens, school, 1, keys.split()[0]))
    for tier in (1, 2, 3, 4):
        last = keys.split()[6 * tier - 1]
        witness(f"abilities.{school}-arts-{tier}", without=False, having=True)(partial(opens, school, tier, last))


def on_weapon(tier, key, has):
    """The dagger hits for 3, past a Mind that would counter anything."""
    known = tier - 1 + has
    fight = skirmish(mage("dagger", mind=4, black=4, **({"blue": known} if known else {})), block(mind=20))
    fight.do("A", "magic", faces=[6] * 4)
    attempt(fight, "A", "attack", "B", spell=key, faces=[2, 2, 1, *[1] * 4])
    return lost(fight, "B")


witness("schools.blue", without=0, having=3 + 1)(partial(on_weapon, 1, "fire"))
for tier, key, taken in ((1, "thunder", 3 + 1), (2, "thundara", 3 + 2), (3, "death", 40), (4, "thundaga", 3 + 3)):
    witness(f"abilities.blue-arts-{tier}", without=0, having=taken)(partial(on_weapon, tier, key))
