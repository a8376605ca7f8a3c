"""The perimeters, the skills, and the challenge of each task and table."""

from functools import partial

from tests.rules.soluna.skirmishes import damage_to_bob, expert, hero, piece, skirmish
from tests.rules.witnessing import witness


@witness("perimeters.strength", without=0, having=3)
def strength_attacks(has):
    return damage_to_bob(skirmish(hero(origin={"strength": 1 + has})), "brawl", 3, 3, 3)


@witness("perimeters.toughness", without=3, having=1)
def toughness_defends(has):
    return damage_to_bob(skirmish(bob=hero(origin={"toughness": 1 + has})), "brawl", 5, 2, 2)


@witness("perimeters.mind", without=3, having=0)
def mind_resists_a_spell(has):
    fight = skirmish(hero(piece("helmet", "acolyte-magic")), hero(origin={"mind": 1 + has}))
    return damage_to_bob(fight, "cast.g1", 5, 3, 3)


@witness("perimeters.dexterity", without=1, having=3)
def dexterity_moves(has):
    fight = skirmish(hero(origin={"dexterity": 1 + 2 * has}))
    return fight.battle.rules.stride(fight.battle["Ann"]).length


def total_with_a_point(skill, has):
    return skirmish(hero(skills={skill: int(has)})).do("Ann", f"check.{skill}", faces=[3, 4]).total


SKILLS = "acrobatics aid athletics combat deception deft perception stealth sunder technical"
for skill in SKILLS.split():
    witness(f"skills.{skill}", without=3, having=7)(partial(total_with_a_point, skill))

# The task, what it rolls, its tables, its answers, and the highest total that the book has fail. Bob's die shows 3.
CHALLENGES = [
    ("balance", "acrobatics", "narrow-surfaces", {"aim": "2-to-6-inches-wide"}, 15),
    ("long-jump", "acrobatics", "horizontal-jumps help", {"aim": "15-feet", "with-running-start": "true"}, 12 - 1),
    ("high-jump", "acrobatics", "vertical-jumps", {"aim": "5-feet"}, 16),
    ("soften-a-fall", "acrobatics", "falling", {"with-ignore-feet": 10}, 11),
    ("rough-ground", "acrobatics", "footwork", {"or-moderate-terrain": "difficult-terrain"}, 7),
    ("tumble", "acrobatics", "", {"aim": "enemy-square"}, 20),
    ("treat", "aid", "aid", {"aim": "treat-status"}, 10),
    ("climb", "athletics", "climbing", {"aim": "narrow-ledges"}, 12),
    ("swim", "athletics", "swimming", {"aim": "stormy-water"}, 15),
    ("hold-breath", "athletics", "", {"with-hold-breath": 2}, 8 + 2),
    ("dive", "athletics", "", {"with-higher-dive": 2}, 4 + 4),
    ("trip", "combat", "combat", {"with-more-legs": 1}, 5 + 2),
    ("disarm", "combat", "", {"aim": "disarm-two"}, 10),
    ("grapple", "combat", "", {"with-larger": 2}, 5 + 4),
    ("wrench-free", "strength", "", {"with-grapplers-roll": 9}, 9),
    ("slip-free", "dexterity", "", {"with-grapplers-roll": 9}, 9),
    ("tackle", "combat", "", {"aim": "back-2-spaces"}, 15),
    ("bluff", "deception", "bluffing", {"aim": "in-battle"}, 8),
    ("change-attitude", "deception", "attitudes", {"aim": "hostile"}, 20),
    ("request", "deception", "requests", {"aim": "neutral", "or-simple-information": "secret-information"}, 10 + 7),
    ("disguise", "deception", "disguises", {"with-race": "true"}, 1 + 10),
    ("quick-hands", "deft", "quick-hands", {}, 20),
    ("grab-a-ledge", "deft", "ledges", {"aim": "6-inch-ledge", "or-slippery": "slippery"}, 6 + 5),
    ("throw", "deft", "throwing", {"or-nearer": "farther", "with-farther": 3}, 5 + 3),
    ("catch", "deft", "", {"aim": "catch-similar"}, 8),
    ("look", "perception", "senses", {"or-low-light": "darkness"}, 15),
    ("listen", "perception", "", {"with-through-a-wall": 1}, 10),
    ("smell-or-feel", "perception", "", {"with-numb": "true"}, 4),
    ("notice", "perception", "", {"or-low-light": "low-light"}, 3 + 10),
    ("see-through-a-mimic", "perception", "familiarity", {"or-unfamiliar": "known-by-sight"}, 3 - 2),
    ("steal", "stealth", "stealing", {"aim": "small-item"}, 15 - 1),
    ("sneak", "stealth", "sneaking", {"or-half-pace": "faster", "with-faster": 2}, 3 + 6),
    ("pick-or-hack", "technical", "locks", {"aim": "complex"}, 16),
    ("use-a-device", "technical", "devices", {"aim": "complex-machine"}, 13),
    ("disable-a-device", "technical", "disabling", {"aim": "difficult"}, 18),
    ("drive", "technical", "vehicles", {"aim": "turn-180"}, 12),
]
PLAIN_CHALLENGE = 5


def highest_failure(action, rolled, answers, has):
    """Without the entry, the roll is a plain check."""
    action, answers = (action, answers) if has else (f"check.{rolled}", {})

    def succeeds(total):
        fight = skirmish(expert(rolled, total - 3), hero(piece("melee-weapon")))
        return fight.do("Ann", action, "Bob", faces=[3, 3], **answers).success

    low, high = 0, 32
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if succeeds(middle) else (middle, high)
    return low


for task, rolled, tables, answers, challenge in CHALLENGES:
    for entry in (f"tasks.{task}", *(f"tables.{table}" for table in tables.split())):
        play = partial(highest_failure, f"task.{task}", rolled, answers)
        witness(entry, without=PLAIN_CHALLENGE, having=challenge)(play)

# In a fight, this task is the action that knows the piece struck.
witness("tasks.sunder", without=PLAIN_CHALLENGE, having=10)(partial(highest_failure, "sunder.weapon", "sunder", {}))
