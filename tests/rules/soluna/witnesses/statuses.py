from functools import partial

from tests.rules.soluna.skirmishes import damage_to_bob, hero, holding, is_allowed, piece, skirmish, until_turn_of
from tests.rules.witnessing import witness


def having(status, has, *gear, **options):
    return hero(*gear, statuses=[status] * has, **options)


def punched(status, has):
    """Ann rolls 5, and each of Bob's dice shows 2."""
    return damage_to_bob(skirmish(bob=having(status, has)), "brawl", 5, 2, 2)


for status, damage in [
    ("prone", 5),
    ("bound", 5),
    ("burned", 5),
    ("confused", 1),
    ("invisible", 0),
    ({"status": "bluffed", "levels": 3}, 6),
    ({"status": "perimeter-damage", "choice": "toughness"}, 5),
    ({"status": "boosted", "choice": "toughness"}, 1),
]:
    key = status if isinstance(status, str) else status["status"]
    witness(f"statuses.{key}", without=3, having=damage)(partial(punched, status))


def may_act_and_move(status, has):
    fight = skirmish(having(status, has))
    return is_allowed(fight.do, "Ann", "brawl", "Bob"), is_allowed(fight.move, "Ann", 2)


for status in ("grappled", "bound", "frozen", "dying"):
    witness(f"statuses.{status}", without=(True, True), having=(False, False))(partial(may_act_and_move, status))
witness("statuses.prone", without=(True, True), having=(True, False))(partial(may_act_and_move, "prone"))


def health_as_the_turn_starts(status, has):
    slow = having(status, has, hurt_to=42, origin={"dexterity": 0})
    return until_turn_of(skirmish(bob=slow), "Bob").health("Bob")


for status, health in {"poisoned": 42 - 11, "burned": 42 - 11, "drowning": 42 - 25}.items():
    witness(f"statuses.{status}", without=42, having=health)(partial(health_as_the_turn_starts, status))


@witness("statuses.fatigued", without=(4, 4), having=(2, 2))
def fatigue_weakens(has):
    fight = skirmish(having("fatigued", has))
    return tuple(fight.do("Ann", f"check.{skill}", faces=[4]).total for skill in ("combat", "athletics"))


@witness("statuses.in-care", without=53, having=56)
def care_doubles_the_rest_after_a_fight(has):
    fight = skirmish(having("in-care", has, hurt_to=50, origin={"toughness": 3}))
    fight.battle.happen("Ann", "Rest", partial(fight.battle.rules.playbook.pass_time, period="rest"))
    return fight.health("Ann")


@witness("statuses.confused", without=(100, 94), having=(97, 100))
def the_confused_strike_the_nearest(has):
    fight = skirmish(having("confused", has, origin={"strength": 2}), friend=hero())
    fight.do("Ann", "brawl", "Bob", faces=[5, 2, 1])
    return fight.health("Cat"), fight.health("Bob")


@witness("statuses.invisible", without=(3, False), having=(23, True))
def the_invisible_hide_and_steal(has):
    fight = skirmish(having("invisible", has))
    hidden = fight.do("Ann", "task.sneak", "Bob", faces=[3, 1]).total
    return hidden, fight.do("Ann", "task.steal", "Bob", faces=[3, 1]).success


@witness("statuses.grappling", without=True, having=False)
def a_grappler_has_their_hands_full(has):
    fight = until_turn_of(holding(faces=[6 if has else 5], foe=hero()).place(Dan=2), "Ann")
    return is_allowed(fight.do, "Ann", "brawl", "Dan")


@witness("statuses.broke-free", without=False, having=True)
def the_freed_grapple_back_with_no_roll(has):
    fight = until_turn_of(holding(bob=hero(origin={"strength": 2}), faces=[6 if has else 5]), "Bob")
    if has:
        fight.do("Bob", "task.wrench-free", faces=[4, 3])
    return fight.do("Bob", "task.grapple", "Ann", faces=[1]).success


@witness("statuses.treated", without=False, having=True)
def treatment_helps_to_shake_off(has):
    fight = skirmish(hero(statuses=["frozen", *[{"status": "treated", "levels": 3}] * has]))
    return fight.do("Ann", "shake-off.frozen", faces=[3]).success


@witness("statuses.hiding", without=True, having=False)
def the_hidden_cannot_be_aimed_at(has):
    return is_allowed(skirmish(bob=having("hiding", has)).do, "Ann", "brawl", "Bob")


def is_knocked_off(status, faces, has):
    fight = skirmish(bob=having({"status": status, "challenge": 4}, has))
    fight.do("Ann", "brawl", "Bob", faces=faces)
    return "prone" in fight.statuses("Bob")


witness("statuses.balancing", without=False, having=True)(partial(is_knocked_off, "balancing", (1, 5, 4)))
witness("statuses.climbing", without=False, having=True)(partial(is_knocked_off, "climbing", (5, 1, 4)))


@witness("statuses.climbing", without=2, having=4)
def a_climber_has_no_shield(has):
    fight = skirmish(bob=having("climbing", has, piece("shield", bonuses={"toughness": 2})))
    return damage_to_bob(fight, "brawl", 5, 1)


@witness("statuses.underwater", without=[False] * 3, having=[False, False, True])
def twenty_seconds_of_breath_last_two_turns(has):
    fight = skirmish(having("underwater", has))
    return ["drowning" in until_turn_of(fight, "Ann").statuses("Ann") for _ in range(3)]


@witness("statuses.cracked", without=100, having=0)
def the_fifth_crack_fells_an_umbrian(has):
    umbrian = having({"status": "cracked", "levels": 4}, has, race="Umbrian")
    fight = skirmish(hero(skills={"sunder": 1}), umbrian)
    fight.do("Ann", "sunder.umbrian", "Bob", faces=[6, 5, 6])
    return fight.health("Bob")
