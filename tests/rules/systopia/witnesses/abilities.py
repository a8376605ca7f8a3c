"""Each ability that matters in a fight, at the tier that shows it. The numbers are those of `duels.py`."""

from tests.rules.fighting import Fight
from tests.rules.systopia.duels import (
    able,
    against_block,
    carried,
    character,
    duel,
    inflicting,
    lost,
    move,
    next_round,
    refusal,
    swing,
)
from tests.rules.witnessing import witness


def holding(document, *items, **play):
    return document | {"gear": {item: {"item": item, "quantity": 3} for item in items}, "play": play}


@witness("abilities.absorption", without=(139, 73), having=(178, 4 * 39 - 5))
def twice_the_healing_and_four_times_a_critical_hit(has):
    bob = able("absorption", 1 * has)
    healed = swing(move("melee", "healing"), at=holding(bob, hp=100))
    return healed.health("Bob"), lost(swing(faces=[20], at=bob), "Bob")


@witness("abilities.crazy", without=0, having=19)
def a_random_attack_with_the_mental_mod(has):
    fight = duel(able("crazy", 1 * has, {"a": move(), "b": move("normal")}))
    fight.do("Ann", "crazy" if has else "attack.b", "Bob", faces=[2, 6] if has else [6])
    return lost(fight, "Bob")


@witness("abilities.elemental-alignment", without=[34, 34], having=[17, 51])
def one_resistance_and_one_weakness(has):
    bob = able("elemental-alignment", 1 * has, element="fire", weakness="wind")
    return [lost(swing(move(element=element), at=bob), "Bob") for element in ("fire", "wind")]


@witness("abilities.elemental-aura", without=0, having=2)
def a_touch_costs_the_mental_mod(has):
    return lost(swing(at=able("elemental-aura", 1 * has, element="fire")), "Ann")


@witness("abilities.enhanced-check", without=145, having=0)
def two_more_to_escape_a_blast(has):
    fight = duel(character(["pseudocube"]), able("enhanced-check", 1 * has, stat="agility")).place(Bob=5)
    fight.do("Ann", "item.pseudocube", "Bob", faces=[9])
    return lost(fight, "Bob")


@witness("abilities.evasion", without=15 - 5, having=0)
def a_save_spares_everything(has):
    return lost(swing(move("magical"), at=able("evasion", 3 * has)), "Bob")


@witness("abilities.form-keeper", without={"slow": 3}, having={})
def a_morphing_attack_leaves_no_status(has):
    fight = against_block(able("form-keeper", 2 * has), {"attacks": {"a": {"status": "slow", "morphs": True}}}, "Bob")
    fight.do("Bob", "attack.a", "Ann", faces=[15])
    return fight.statuses("Ann")


@witness("abilities.hyper", without=4, having=5)
def five_tp_a_round(has):
    fight = duel(able("hyper", 3 * has))
    fight.battle.change("Ann", {"play": {"tp": 0}})
    next_round(fight)
    return fight.pools("Ann")["tp"]


@witness("abilities.improved-initiative", without="Bob", having="Ann")
def five_more_than_agility_18(has):
    foes = {"Bob": {"block": {"initiative": 22}}}
    return Fight("systopia", {"Ann": able("improved-initiative", 1 * has)}, foes).start().state.turn


@witness("abilities.item-finder", without=[], having=["healing-spray"])
def the_gm_is_asked_whether_the_fallen_drop_an_item(has):
    fight = swing(able("item-finder", 1 * has), at=character(play={"hp": 1}))
    if fight.state.judgements:
        fight.judge("yes", faces=[7])
    return carried(fight, "Ann")


@witness("abilities.itemologist", without=[0, 10], having=[25, 25])
def five_more_to_throw_and_twice_the_damage(has):
    def thrown(face):
        fight = against_block(holding(able("itemologist", 2 * has), "cube"), {"evasion": 28})
        return fight.do("Ann", "item.cube", "Bob", faces=[face]).total

    return [thrown(6), thrown(11)]


@witness("abilities.item-user", without=1, having=2)
def two_items_for_three_tp(has):
    fight = duel(holding(able("item-user", 1 * has), "cube"))
    return sum(not refusal(fight.do, "Ann", "item.cube", "Bob") for _ in range(3))


@witness("abilities.lucky", without=0, having=34)
def a_miss_is_rolled_again(has):
    return lost(swing(able("lucky", 1 * has), [7, 8], **({"lucky": "yes"} if has else {})), "Bob")


@witness("abilities.mega-jumper", without=1 + 2, having=1 + 3 + 2)
def a_second_jump_and_five_more_on_each(has):
    fight = duel(able("mega-jumper", 2 * has))
    fight.do("Ann", "jump", faces=[10, 5], to=12)
    return fight.position("Ann")


@witness("abilities.mimic", without=0, having=24 + 15 + 10 - 5)
def the_gm_names_the_attack_to_copy(has):
    fight = duel(able("mimic", 1 * has), character(a=move("normal"), big=move("melee", "extra-damage", "extra-damage")))
    if not refusal(fight.do, "Ann", "mimic", "Bob"):
        fight.judge("attack-big")
    refusal(fight.do, "Ann", "attack.mimicked-attack", "Bob", faces=[8])
    return lost(fight, "Bob")


@witness("abilities.money-finder", without=0, having=10)
def ten_coins_a_hit(has):
    return swing(at=able("money-finder", 1 * has)).battle.members["Bob"].money


@witness("abilities.multi-hitter", without=[34, 0], having=[34, 34])
def every_foe_on_the_ground(has):
    fight = duel(able("multi-hitter", 1 * has), Cat=character()).place(Cat=12)
    fight.do("Ann", "attack.a", "Bob", faces=[8, 8], **({"multi": "all"} if has else {}))
    return [lost(fight, "Bob"), lost(fight, "Cat")]


@witness("abilities.perceptive", without=34, having=0)
def an_attack_from_hiding_is_no_surprise(has):
    fight = duel(able("perceptive", 1 * has))
    fight.state.units["Bob"].hidden = True
    return fight.do("Bob", "attack.a", "Ann", faces=[4]).total


@witness("abilities.regeneration", without=100, having=103)
def three_hp_a_round(has):
    fight = duel(character(), able("regeneration", 1 * has))
    fight.battle.change("Bob", {"play": {"hp": 100}})
    fight.end_turn()
    return fight.health("Bob")


@witness("abilities.sharp-eyes", without=0, having=34)
def darkness_is_no_cover(has):
    fight = against_block(able("sharp-eyes", 1 * has), {"cover": "darkness"})
    return fight.do("Ann", "attack.a", "Bob", faces=[11]).total


@witness("abilities.specialist", without=0, having=34)
def the_gm_says_whom_it_applies_to(has):
    fight = duel(able("specialist", 1 * has, foe="Rivals"))
    if fight.state.judgements:
        fight.judge("Bob")
    return fight.do("Ann", "attack.a", "Bob", faces=[3]).total


@witness("abilities.spike-killer", without=(12, 34), having=(0, 2 * 39 - 5))
def spikes_do_not_hurt_and_the_spiked_take_double(has):
    fight = against_block(able("spike-killer", 2 * has), {"spikes": 12})
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    return lost(fight, "Ann"), lost(fight, "Bob")


@witness("abilities.stadium-fan", without=[], having=["cube"])
def an_item_comes_from_the_arena(has):
    fight = duel(able("stadium-fan", 1 * has))
    for _ in range(2):
        refusal(fight.do, "Ann", "stadium-fan", faces=[1])
    return carried(fight, "Ann")


@witness("abilities.thick-skinned", without={"fear": 3}, having={})
def its_status_is_blocked(has):
    return swing(inflicting("fear", save="none"), at=able("thick-skinned", 3 * has, status="fear")).statuses("Bob")


@witness("abilities.vengeful", without=[0, 0], having=[59 - 5, 34])
def the_first_attack_on_the_killer_is_half_as_much_again(has):
    fight, dealt = swing(at=holding(able("vengeful", 1 * has), hp=1, tp=8)), []
    for _ in range(2):
        before = lost(fight, "Ann")
        refusal(fight.do, "Bob", "attack.a", "Ann", faces=[8])
        dealt.append(lost(fight, "Ann") - before)
    return dealt


@witness("abilities.world-traveler", without=False, having=True)
def a_trip_leaves_the_fight(has):
    fight = duel(able("world-traveler", 1 * has))
    refusal(fight.do, "Ann", "flee.dark-world")
    return fight.state.units["Ann"].fled
