"""A combatant's perimeters as a fight shows them: by the dice that are rolled, and by how far things reach."""

from tests.rules.saluna.blocks import block, dice_in, furthest_move, lost, skirmish

PLAIN = {"power": 1, "toughness": 1, "mind": 1, "speed": 1, "move": 1, "range": 1, "casting_range": 1, "critical": 1}


def measured(document):
    """The combatant must know Black Arts 1, and have ammunition for any weapon that takes it."""
    return measured_in(lambda: skirmish(document, block(toughness=0, health=200)))


def measured_in(fresh):
    """`fresh` makes a fight in which it is A's turn, and B has no Toughness."""
    fight = fresh()
    found = {"move": furthest_move(fight, "A")}
    for name, key in (("range", "attack"), ("casting_range", "spell.fire")):
        found[name] = sum(not fight.place(B=at).plan("A", key, "B").why_not_at("B") for at in range(2, 13))
    fight.place(B=1)
    found["speed"] = dice_in(fight.do("A", "check.speed"), "")
    found["power"] = dice_in(fight.do("A", "attack", "B", faces=[5] * 12), "Attack")
    # A critical 5 counts twice.
    found["critical"] = 2 if lost(fight, "B") >= 10 * found["power"] > 0 else 1
    fight = fresh()
    found["mind"] = 0 if fight.plan("A", "magic").why_not() else dice_in(fight.do("A", "magic"), "Mind")
    fight.end_turn()
    prompt = fight.plan("B", "attack", "A").defence("A")
    fight.state.units["A"].auto_defend = prompt is None
    report = fight.do("B", "attack", "A")
    found["toughness"] = dice_in(fight.defend("A", "defend") if prompt else report, "Their defence")
    return found


def plus(**changes):
    """Give the plain numbers with these added. Speed adds to the move as well."""
    changes = {"move": changes.get("speed", 0)} | changes
    return {key: value + changes.get(key, 0) for key, value in PLAIN.items()}


def caster(*items, **more):
    return block(*items, "arrow-quiver", "ammo-clip", abilities=["black-arts-1"], mind=1, **more)
