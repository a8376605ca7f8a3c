import pytest

from rules.modifiers import Modifier, Modifiers, Source, additions
from rules.sheet import Part, Stat


def source(name, *modifiers, **more):
    return Source(name, [Modifier(**{"stat": "damage"} | each) for each in modifiers], **more)


def damage(*sources, base=10, **given):
    return Modifiers(sources).apply(Stat("Damage").add("Base", base), "damage", **given)


@pytest.mark.parametrize(
    ("modifier", "copies", "result"),
    [
        ({"value": 5}, 3, 25),
        ({"value": 5, "stacks": False}, 3, 15),
        ({"value": [2, 3, 7], "per_stack": 10}, 2, 13),
        ({"value": [2, 3, 7], "per_stack": 10}, 5, 37),
        ({"operation": "multiply", "value": "3/4"}, 2, 7),
        ({"operation": "divide", "value": 4, "round": "nearest"}, 1, 3),
        ({"operation": "divide", "value": 3, "round": "up"}, 1, 4),
        ({"operation": "divide", "value": 0}, 1, 10),
        ({"operation": "set", "value": 0}, 1, 0),
        ({"operation": "at_least", "value": 12}, 2, 12),
        ({"operation": "at_most", "value": 12}, 1, 10),
        ({"operation": "forbid"}, 1, 10),
        ({"stat": "accuracy"}, 1, 10),
    ],
)
def test_each_operation(modifier, copies, result):
    assert damage(source("Entry", modifier, copies=copies)).value == result


def test_additions_come_first_and_caps_last_whatever_the_order_of_their_sources():
    cap, double = source("Cap", {"operation": "at_most", "value": 25}), {"operation": "multiply", "value": 2}
    stat = damage(cap, source("Rage", double | {"label": "{} doubles it"}), source("Sharp", {"value": 4}))
    assert stat.parts == [Part("Base", 10), Part("Sharp", 4), Part("Rage doubles it", 14), Part("Cap", -3)]


def test_a_share_of_another_number_is_rounded_before_it_stacks_and_rests_on_what_that_does():
    stats = {"mental": Stat("Mental").add("Base", 22, "default")}
    share = {"value": "1/4", "of": "mental", "round": "nearest"}
    assert damage(source("Magical", share, copies=2), stats=stats).parts[1] == Part("Magical", 12, "default")
    assert damage(source("Cast", share, numbers={"mental": 40}), stats=stats).value == 20


def test_a_circumstance_must_hold():
    bare = source("Bare", {"when": "unarmored"}, {"stat": "dodge", "operation": "forbid", "when": "unarmored"})
    assert [damage(bare, when=when).value for when in ((), {"unarmored"})] == [10, 11]
    assert [Modifiers([bare]).forbidden_by("dodge", when) for when in ((), {"unarmored"})] == ["", "Bare"]
    assert (additions(bare.modifiers), additions(bare.modifiers, "unarmored")) == ({}, {"damage": 1})


def test_a_modifier_reads_as_words():
    entry = source("", {"value": -5}, {"stat": "hp", "operation": "at_most", "value": 1}, {"operation": "forbid"})
    assert list(map(str, entry.modifiers)) == ["Damage −5", "HP at most 1", "No Damage"]


def test_joining_gives_what_gathering_together_would_and_leaves_each_group_as_it_was():
    cap = Modifiers([source("Cap", {"operation": "at_most", "value": 25}, {"value": 1})])
    rage = Modifiers([source("Rage", {"operation": "multiply", "value": 2}, {"value": 4})])
    stat = Modifiers.joined([cap, rage]).apply(Stat("Damage").add("Base", 10), "damage")
    assert stat.parts == [Part("Base", 10), Part("Cap", 1), Part("Rage", 4), Part("Rage", 15), Part("Cap", -5)]
    assert (cap.value("damage", 10), rage.value("damage", 10)) == (11, 28)


def test_a_stat_counts_as_modified_only_while_its_circumstance_holds():
    both = Modifiers.joined([Modifiers([source("Bare", {"when": "unarmored"}, {"stat": "dodge"})])])
    assert [set(both.modified(when)) for when in ((), {"unarmored"})] == [{"dodge"}, {"damage", "dodge"}]


def test_a_share_follows_its_number_when_the_same_modifiers_apply_again():
    magical = Modifiers([source("Magical", {"value": 2, "of": "mental"})])
    assert [magical.value("damage", 0, {"mental": Stat("").add("", mental)}) for mental in (3, 5)] == [6, 10]
