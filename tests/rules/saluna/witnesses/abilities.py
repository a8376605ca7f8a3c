"""The abilities other than the Arts."""

from functools import partial

from tests.rules.saluna.blocks import attempt, block, dice_in, duel, given, lost, mage, skirmish, turn_to
from tests.rules.witnessing import witness


def attacking(ability, faces, has):
    fight = skirmish(block(abilities=given(has, ability)))
    fight.do("A", "attack", "B", faces=faces)
    return lost(fight, "B")


witness("abilities.potency", without=3, having=4)(partial(attacking, "potency", (4, 1)))
witness("abilities.unlucky", without=0, having=3)(partial(attacking, "unlucky", (1, 2, 5)))


def defending(ability, faces, has):
    fight = skirmish(block(), block(abilities=given(has, ability), power=2))
    fight.do("A", "attack", "B", faces=faces)
    return lost(fight, "A", "B")


witness("abilities.counter-attack", without=(0, 3), having=(5, 3))(
    partial(defending, "counter-attack", (4, 1, 3, 4, 2))
)
witness("abilities.parry", without=(0, 4), having=(0, 2))(partial(defending, "parry", (5, 1, 2)))
witness("abilities.steelskin", without=(0, 4), having=(0, 3))(partial(defending, "steelskin", (5, 1)))


@witness("abilities.cover", without=(4, 0), having=(2, 0))
def an_adjacent_ally_rolls_toughness_instead(has):
    fight = skirmish(block(), block(), block(abilities=given(has, "cover"), toughness=2)).place(C=2)
    fight.do("A", "attack", "B", faces=(5, 1, 2))
    return lost(fight, "B", "C")


@witness("abilities.shield-bash", without=(0, 5), having=(3 + 4 - 2, 4))
def a_bash_deals_the_margin_and_pushes(has):
    fight = skirmish(block(), block("buckler-shield", abilities=given(has, "shield-bash"))).place(A=5, B=6)
    fight.do("A", "attack", "B", faces=(2, 3, 4))
    return lost(fight, "A"), fight.position("A")


@witness("abilities.perimeter-break", without=(0, 4), having=(0, 3))
def a_break_deals_nothing_and_takes_one_off_a_total(has):
    fight = skirmish(block(abilities=given(has, "perimeter-break")))
    attempt(fight, "A", "attack.perimeter-break", "B", perimeter="power", faces=(5, 1))
    turn_to(fight, "B").do("B", "attack", "A", faces=(5, 1))
    return lost(fight, "B", "A")


@witness("abilities.bloodletting", without=3, having=4)
def a_wound_adds_one_to_a_later_attack(has):
    fight = skirmish(block(abilities=given(has, "bloodletting")))
    turn_to(fight, "B").do("B", "attack", "A", faces=(5, 1))
    return turn_to(fight).do("A", "attack", "B", faces=(4, 1), **({"counters": 1} if has else {})).total


@witness("abilities.jump-strike", without=(0, 1), having=(3, 4))
def a_jump_reaches_as_far_as_speed_and_lands_beside(has):
    fight = skirmish(block(abilities=given(has, "jump-strike"), speed=4)).place(B=5)
    attempt(fight, "A", "attack.jump-strike", "B", faces=(4, 1))
    return lost(fight, "B"), fight.position("A")


def styled(ability, targets, faces, has):
    """A has Power 2 with its weapon, Toughness 4 and Speed 3. B is beside it, and C behind B."""
    attacker = block(abilities=given(has, ability), weapons={"w": {"power": 1}}, toughness=4, speed=3)
    fight = skirmish(attacker, block(), block()).place(B=2, C=3)
    attempt(fight, "A", f"attack.{ability}", *targets, faces=faces)
    return lost(fight, "B", "C")


for ability, targets, faces, having in (
    ("bushido", "B", (2, 2, 2, 2, 1), (7, 0)),
    ("stab-through", "BC", (2, 2, 1, 3, 3, 3, 1), (3, 8)),
    ("double-strike", "B", (2, 2, 1, 3, 3, 3, 1), (3 + 8, 0)),
):
    witness(f"abilities.{ability}", without=(0, 0), having=having)(partial(styled, ability, targets, faces))


@witness("abilities.dual-grasp", without=(2 + 1), having=2 * (3 + 1))
def two_weapons_keep_their_power_and_strike_four_times(has):
    fight = skirmish(block("dagger", "dagger", abilities=["double-strike", *given(has, "dual-grasp")]))
    return dice_in(fight.do("A", "attack.double-strike", "B"), "Attack")


@witness("abilities.eagle-eye-shot", without=(0, 0), having=(1, 3 + 4))
def the_gm_says_whether_the_target_is_partly_hidden(has):
    archer = block(*given(has, "bow"), "arrow-quiver", speed=2)
    fight = skirmish(archer, block(toughness=9)).place(B=3)
    attempt(fight, "A", "attack.eagle-eye-shot", "B")
    if asked := len(fight.state.judgements):
        fight.judge("yes", faces=(3, 4))
    return asked, lost(fight, "B")


@witness("abilities.sure-shot", without=0, having=3 * 4 - 2)
def three_charges_treble_the_total(has):
    fight = skirmish(block(abilities=given(has, "sure-shot")))
    for _ in range(3):
        attempt(fight, "A", "ready.sure-shot")
        turn_to(fight)
    attempt(fight, "A", "attack.sure-shot", "B", faces=(4, 2))
    return lost(fight, "B")


def items_of(fight, name):
    return [each.item for each in fight.battle[name].character.gear.values() if each.item]


@witness("abilities.steal", without=([], ["elixir"]), having=(["elixir"], []))
def the_gm_says_what_is_stolen(has):
    fight = skirmish(block(abilities=given(has, "steal"), speed=2), block("elixir"))
    if attempt(fight, "A", "ability.steal", "B", faces=(3, 4)):
        fight.judge("1")
    return items_of(fight, "A"), items_of(fight, "B")


@witness("abilities.train", without=["foes", "foes"], having=["foes", "party"])
def mind_that_reaches_its_level_wins_a_creature_over(has):
    fight, sides = skirmish(block(abilities=given(has, "train"), mind=1), block(level=4), block()), []
    for face in (3, 4):
        attempt(fight, "A", "ability.train", "B", faces=[face])
        sides.append(turn_to(fight).state.units["B"].side)
    return sides


@witness("abilities.hijack", without=("foes", 40, 0), having=("party", 0, 5 + 6))
def a_success_takes_a_machine_and_the_gm_says_whether_a_wreck_explodes(has):
    machine = block(traits=["machine"], level=4)
    fight = skirmish(block(abilities=given(has, "hijack"), mind=1), machine, machine).place(A=2, C=3)
    attempt(fight, "A", "ability.hijack", "B", faces=[4])
    if attempt(turn_to(fight), "A", "ability.hijack", "C", faces=[3]):
        fight.judge("yes", faces=(5, 6))
    return fight.state.units["B"].side, fight.health("C"), lost(fight, "A")


def sung(ability, side, has):
    """A sings. Then B attacks A's ally D, and D attacks B's ally C, each with a 5 against a 1."""
    fight = skirmish(block(abilities=given(has, ability)), block(), block(), ally=block())
    attempt(fight, "A", f"ability.{ability}", "A" if side == "allies" else "B", side=side)
    turn_to(fight, "B").do("B", "attack", "D", faces=(5, 1))
    turn_to(fight, "D").do("D", "attack", "C", faces=(5, 1))
    return lost(fight, "D", "C")


for ability, side, having in (
    ("nightingale", "allies", (3, 4)),
    ("nightingale", "foes", (4, 5)),
    ("rondelle", "allies", (4, 5)),
    ("rondelle", "foes", (3, 4)),
):
    witness(f"abilities.{ability}", without=(4, 4), having=having)(partial(sung, ability, side))


@witness("abilities.monster-skill", without=0, having=5)
def a_marked_foes_spell_is_borrowed(has):
    fight = duel(block(abilities=given(has, "monster-skill"), mind=1), mage(black=1))
    attempt(fight, "A", "ability.monster-skill", "B")
    turn_to(fight, "B").do("B", "spell.stone", "A")
    fight.defend("A", "accept", faces=(2, 2, 1))
    if attempt(turn_to(fight), "A", "spell.stone", "B"):
        fight.defend("B", "accept", faces=(3, 5))
    return lost(fight, "B")


@witness("abilities.mummer", without=(0, 0), having=(3, 4))
def mummer_takes_its_dies_targets_at_any_range(has):
    fight = skirmish(mage(black=1, mind=1, also=given(has, "mummer")), block(), block()).place(B=9, C=12)
    attempt(fight, "A", "ability.mummer", faces=(5, 2))
    attempt(fight, "A", "spell.fire", "B", "C", faces=(3, 4))
    return lost(fight, "B", "C")


@witness("abilities.astral-pact", without=([], 0, 0), having=(["Fire Avatar"], 2 + 3, 4 + 5))
def the_gm_says_which_avatar_answers(has):
    fight = skirmish(block(abilities=given(has, "astral-pact"), mind=2), block(), block()).place(C=12)
    if attempt(fight, "A", "ability.astral-pact"):
        fight.judge("fire")
    avatars = [fight.state.units[key].name for key in fight.state.summoned]
    attempt(turn_to(fight), "A", "astral-flow", "B", faces=(2, 3, 4, 5))
    assert not fight.state.summoned
    return avatars, *lost(fight, "B", "C")


@witness("abilities.concentration", without=0, having=3)
def concentration_outlasts_a_counter_by_one(has):
    fight = skirmish(mage(black=1, mind=1, also=given(has, "concentration")), block(mind=1))
    fight.do("A", "spell.fire", "B", faces=(4, 5, 3))
    return lost(fight, "B")
