"""Perimeters, races, jobs and traits."""

from functools import partial

from tests.rules.saluna.blocks import attempt, block, given, lost, skirmish, turn_to
from tests.rules.saluna.witnesses.measures import PLAIN, caster, measured, plus
from tests.rules.witnessing import witness


def raised(perimeter, has):
    return measured({"block": caster()["block"] | {perimeter: 1 + has}})


for key in ("casting_range", "power", "toughness", "mind", "speed"):
    witness(f"perimeters.{key}", without=PLAIN, having=plus(**{key: 1}))(partial(raised, key))


@witness("perimeters.health", without=[], having=["B"])
def one_more_health_outlasts_a_hit(has):
    fight = skirmish(block(), block(health=4 + has))
    fight.do("A", "attack", "B", faces=(5, 1))
    return fight.battle.standing("foes")


def born(field, key, has):
    hero = {"build": {"abilities": {"black-arts-1": {"exp": 100}}} | ({field: key} if has else {})}
    return skirmish(hero).health("A"), measured(hero)


for key, health, numbers in (
    ("human", 10, PLAIN),
    ("vaara", 10, plus(mind=1)),
    ("eidran", 10, plus(speed=1)),
    ("ryth", 12, plus(power=1, toughness=-1)),
    ("merfaer", 8, plus(toughness=1)),
    ("umbrian", 10, plus(mind=2)),
):
    witness(f"races.{key}", without=(10, PLAIN), having=(10 + health, numbers))(partial(born, "race", key))

for key, health, numbers in (
    ("militant", 10, plus(toughness=1)),
    ("adept", 5, plus(casting_range=2)),
    ("tech", 10, plus(speed=1)),
):
    witness(f"jobs.{key}", without=(10, PLAIN), having=(10 + health, numbers))(partial(born, "job", key))


@witness("traits.aether-kind", without=0, having=5)
def aether_kind_turns_a_2_into_stone(has):
    fight = skirmish(caster(traits=given(has, "aether-kind")))
    fight.do("A", "spell.stone", "B", faces=(2, 5))
    return lost(fight, "B")


@witness("traits.elfin-evasion", without=(9, 1), having=(0, 0))
def an_elf_dodges_and_loses_the_next_main_act(has):
    fight = skirmish(block(traits=given(has, "elfin-evasion"), health=10), block(power=3))
    attempt(fight, "A", "ready.elfin-evasion")
    turn_to(fight, "B").do("B", "attack", "A", faces=(4, 3, 3, 1))
    return lost(fight, "A"), turn_to(fight).state.units["A"].acts["main"]


@witness("traits.elemental-breath", without=([], 0, 0), having=([10, 10], 9, 7))
def three_charges_breathe_a_d10_on_all_in_the_cone(has):
    fight = skirmish(block(traits=given(has, "elemental-breath"), breath="fire"), block(), block()).place(B=2, C=4)
    for _ in range(3):
        attempt(fight, "A", "ready.elemental-breath")
        turn_to(fight)
    report = attempt(fight, "A", "breath", "B", faces=(9, 7))
    return [roll.sides for roll in report.rolls] if report else [], *lost(fight, "B", "C")


@witness("traits.luck", without=6 - 1 + 6, having=2 - 1)
def luck_has_a_6_rolled_again(has):
    fight = skirmish(block(), block(traits=given(has, "luck")))
    fight.do("A", "attack", "B", faces=(6, 1, 2))
    return lost(fight, "B")


def stabbed(trait, faces, has):
    fight = skirmish(block("dagger"), block(traits=given(has, trait)))
    fight.do("A", "attack", "B", faces=faces)
    return lost(fight, "B")


witness("traits.normal-weapon-immunity", without=5, having=0)(partial(stabbed, "normal-weapon-immunity", (3, 3, 1)))
witness("traits.fragility", without=6 + 6, having=40)(partial(stabbed, "fragility", (6, 1, 1)))


@witness("traits.machine", without={}, having={"stop": 3})
def a_machine_short_circuits(has):
    fight = skirmish(block("electronic-bomb"), block(traits=given(has, "machine")))
    fight.do("A", "item.g1", "B")
    return fight.statuses("B")
