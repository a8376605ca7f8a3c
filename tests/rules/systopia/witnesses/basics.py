"""Stats, attack types, grades, elements, shields, skills and slots. The numbers are those of `duels.py`."""

from functools import partial

from tests.rules.systopia.duels import STATS, character, duel, lost, move, refusal, swing
from tests.rules.witnessing import witness


def with_more(stat, has, **attacks):
    return character(build={"stats": STATS | {stat: STATS[stat] + 4 * has}}, **attacks)


@witness("stats.strength", without=34, having=38)
def strength_is_damage(has):
    return lost(swing(with_more("strength", has)), "Bob")


@witness("stats.mental", without=24, having=28)
def mental_is_a_spells_damage(has):
    return lost(swing(with_more("mental", has, a=move("magical")), [1]), "Bob")


@witness("stats.endurance", without=535 - 34, having=100 + 29 * 17 - 32)
def endurance_is_hp_and_defense(has):
    return swing(at=with_more("endurance", has)).health("Bob")


@witness("stats.agility", without=34, having=0)
def agility_is_evasion(has):
    return lost(swing(faces=[9], at=with_more("agility", has)), "Bob")


def of_type(kind, other, has):
    """A 7 fails the save against a spell. It would miss, so the others roll 11."""
    kind = kind if has else other
    fight = swing(move(kind), [7 if kind == "magical" else 11])
    return lost(fight, "Bob"), 8 - fight.pools("Ann")["tp"], 78 - fight.pools("Ann")["sp"], fight.position("Bob")


TYPES = {
    "normal": (19, 2, 0, 1),
    "smash": (34, 4, 0, 2),
    "melee": (34, 3, 2, 1),
    "ranged": (10, 3, 2, 1),
    "magical": (24, 3, 4, 1),
}
for kind, result in TYPES.items():
    other = "melee" if kind == "normal" else "normal"
    witness(f"attack_types.{kind}", without=TYPES[other], having=result)(partial(of_type, kind, other))


def of_grade(grade, has):
    return 78 - swing(move(grade=grade) if has else move("normal")).pools("Ann")["sp"]


for grade, sp in {"alpha": 2, "beta": 4, "gamma": 6, "epsilon": 8, "omega": 10}.items():
    witness(f"grades.{grade}", without=0, having=sp)(partial(of_grade, grade))


def of_element(element, has):
    foe = character(build={"resistances": {element: -100}})
    return lost(swing(move(element=element) if has else move(), at=foe), "Bob")


for element in ("fire", "ice-water", "electricity", "wind", "light", "dark", "chaos"):
    witness(f"elements.{element}", without=34, having=68)(partial(of_element, element))


def lowest_hit(shield, has):
    foe = character() | {"gear": {"s": {"item": shield, "equipped": has}}}
    sharp = character(a=move()) | {"gear": {"w": {"kind": "weapon", "bonuses": {"accuracy": 5}}}}
    sharp["build"]["attacks"]["a"]["weapon"] = "w"
    return next(die for die in range(1, 21) if lost(swing(sharp, [die], at=foe), "Bob"))


for level, bonus in {"human": 1, "superhuman": 2, "supernatural": 4, "demigod": 8, "god": 16}.items():
    witness(f"shields.{level}-shield", without=3, having=3 + bonus)(partial(lowest_hit, f"{level}-shield"))


@witness("skills.jump", without=1 + 2, having=1 + 4)
def a_jump_goes_a_space_for_every_five(has):
    fight = duel(character(build={"skills": {"jump": 10 * has}}))
    fight.do("Ann", "jump", faces=[10], to=12)
    return fight.position("Ann")


@witness("skills.tumble", without=False, having=True)
def tumbling_gets_past_a_foe(has):
    fight = duel(character(build={"skills": {"tumble": 5 * has}}))
    fight.do("Ann", "flee", faces=[10])
    return fight.state.units["Ann"].fled


@witness("skills.escape-artist", without="Ann has hold of you.", having="")
def an_escape_artist_slips_a_grab(has):
    """Both roll 10, and have +7 in Strength. The victim has to do better than the holder."""
    fight = swing(move("normal", "grab", "weapon-grab"), at=character(build={"skills": {"escape-artist": 8 * has}}))
    fight.faces[:] = [10, 10]
    fight.end_turn()
    return refusal(fight.move, "Bob", 3)


@witness("slots.back-throw", without=8, having=3)
def a_back_throw_goes_behind(has):
    throw = move("normal", "throw-attack", slot="back-throw" if has else "forward-throw")
    fight = duel(character(a=move("normal", "grab", "weapon-grab"), b=throw)).place(Ann=5, Bob=6)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    fight.do("Ann", "attack.b", "Bob")
    return fight.position("Bob")
