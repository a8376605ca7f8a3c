import pytest

from rules.play.playbook import NotNow
from tests.rules.fighting import Fight
from tests.rules.systopia.duels import able, character, duel, inflicting, lost, move, next_round, party, under

DUMMY = {"block": {"hp": 2000, "attacks": {"a": {"damage": 40}}}}


def test_the_tactic_skips_what_needs_setting_up_and_what_quicker_moves_outdo():
    moves = {
        "jab": move("normal", "fast-attack"),
        "smash": move("smash"),
        "shot": move("ranged"),
        "throw": move("normal", "throw-attack"),
        "counter": move("melee", "defender"),
        "cure": move("melee", "healing"),
    }
    battle = Fight("systopia", {"Ann": character(**moves)}, {"Bob": character()}).battle
    strikes = battle.rules.strikes(battle["Ann"], battle["Bob"])
    assert {strike.intent.action for strike in strikes} == {"attack.jab", "attack.shot"}


def test_a_stationary_shot_keeps_its_user_out_of_the_melee():
    """Ann has 1 TP over after her shot. Walking with it would bring her in reach of a foe that can't move."""
    ann = character(play={"hp": 1}, a=move("ranged", "-stationary"), b=move("normal", "fast-attack"))
    post = character(play={"statuses": {"s": {"status": "hold"}}})
    fight = Fight("systopia", {"Ann": ann}, {"Post": post}).start("Ann", together=False)
    fight.do("Ann", "attack.a", "Post")
    fight.autoplay("Ann")
    assert fight.position("Ann") == 5


def first_choice(ann, ally=None, foes=None, **positions):
    heroes = {"Ann": ann, **({"Cat": ally} if ally else {})}
    return party(heroes, foes or {"Bob": DUMMY}).place(**positions).autoplay("Ann")[0]


def named(**attacks):
    return {key: attack | {"name": key} for key, attack in attacks.items()}


@pytest.mark.parametrize(("hp", "choice"), [(535, "punch"), (60, "cure"), (0, "cure")])
def test_it_heals_the_badly_hurt_and_raises_the_fallen(hp, choice):
    healer = character(**named(punch=move("normal"), cure=move("melee", "healing")))
    assert first_choice(healer, character(play={"hp": hp})) == choice


@pytest.mark.parametrize(
    ("item", "play", "choice"),
    [
        ("healing-spray", {}, "punch"),
        ("healing-spray", {"hp": 50}, "Healing Spray"),
        ("megavitamins", under("slow"), "punch"),
        ("megavitamins", under("stop"), "Megavitamins"),
        ("energy-drink", {}, "punch"),
        ("energy-drink", {"sp": 0}, "Energy Drink"),
    ],
)
def test_it_uses_an_item_on_an_ally_who_needs_it(item, play, choice):
    assert (
        first_choice(
            character([item], **named(punch=move("normal", "-no-damage", "extra-damage"))), character(play=play)
        )
        == choice
    )


@pytest.mark.parametrize(("cat", "choice"), [(1, "Pseudocube"), (4, "shot")])
def test_it_throws_a_grenade_only_clear_of_its_friends(cat, choice):
    assert first_choice(character(["pseudocube"], **named(shot=move("ranged"))), character(), Bob=4, Cat=cat) == choice


@pytest.mark.parametrize(("crowd", "choice"), [(1, "shot"), (4, "blast")])
def test_it_keeps_an_area_for_a_crowd(crowd, choice):
    ann = character(**named(shot=move("ranged", "extra-damage"), blast=move("ranged", "area-effect")))
    assert first_choice(ann, foes={f"Foe{n}": DUMMY for n in range(crowd)}) == choice


@pytest.mark.parametrize(("status", "choice"), [(None, "freeze"), ("stop", "punch")])
def test_it_gives_a_status_that_the_foe_lacks(status, choice):
    freeze = inflicting("stop", kind="ranged", save="none")
    ann = character(**named(punch=move("normal"), freeze=freeze))
    assert first_choice(ann, foes={"Bob": character(play=under(status))}) == choice


@pytest.mark.parametrize(("status", "choice"), [(None, "haste"), ("tp-haste", "punch")])
def test_it_takes_a_buff_once(status, choice):
    haste = inflicting("tp-haste", kind="magical", target="self")
    haste["status"]["effects"]["tp-haste"]["levels"] = 2
    assert first_choice(character(play=under(status), **named(punch=move("normal"), haste=haste))) == choice


@pytest.mark.parametrize(
    "moves",
    [
        {"first": move("normal", "grab", "weapon-grab"), "second": move("smash", "throw-attack")},
        {
            "first": move("normal", "combo", combo={"1": "second"}),
            "second": move("normal", "extra-damage", "extra-damage"),
        },
    ],
)
def test_it_follows_a_grab_with_a_throw_and_an_opener_with_its_combo(moves):
    fight = party({"Ann": character(punch=move("normal"), **named(**moves))}, {"Bob": DUMMY})
    fight.faces[:] = [15, 15]
    assert fight.autoplay("Ann")[:2] == ["first", "second"]


def test_it_charges_across_turns_when_nothing_else_gets_through():
    wall = {"block": {"defense": 100, "evasion": 0}}
    fight = party({"Ann": character(a=move("melee", "charge"))}, {"Bob": wall})
    for _ in range(3):
        fight.faces[:] = [10]
        fight.autoplay("Ann")
        next_round(fight)
    assert fight.health("Bob") == 300 - (4 * 39 - 100)


def test_it_switches_its_force_field_off_to_attack():
    ann = character(**named(punch=move("normal"))) | {"gear": {"f": {"item": "force-field", "equipped": True}}}
    assert party({"Ann": ann}, {"Bob": DUMMY}).autoplay("Ann") == ["Force Field", "punch"]


def test_it_spends_multi_hitter_on_a_crowd():
    fight = party({"Ann": able("multi-hitter", 1)}, {f"Foe{n}": DUMMY for n in range(3)})
    fight.autoplay("Ann")
    assert fight.pools("Ann")["uses.multi_hitter_uses"] == 0


def test_the_frightened_run_from_whoever_frightened_them_and_do_not_come_back():
    fight = duel(character(a=inflicting("fear", save="none")), character(a=move("ranged"))).place(Ann=7, Bob=6)
    fight.do("Ann", "attack.a", "Bob", faces=[8])
    fight.end_turn()
    assert (fight.autoplay("Bob"), fight.position("Bob"), lost(fight, "Ann")) == (["Move"], 1, 0)
    with pytest.raises(NotNow, match="only run away"):
        fight.move("Bob", 2)


def test_the_confused_use_whatever_the_die_says():
    ann = character(play=under("confusion"), **named(best=move("melee", "extra-damage"), worst=move("ranged")))
    fight = party({"Ann": ann}, {"Bob": character()})
    fight.faces[:] = [2, 15]
    fight.autoplay("Ann")
    assert lost(fight, "Bob") == 10


def test_the_berserk_go_for_whom_the_die_says_and_heal_nobody():
    ann = character(["healing-spray"], {"hp": 10, **under("berserk")})
    fight = party({"Ann": ann, "Cat": character()}, {"Bob": character()}).place(Bob=9)
    fight.faces[:] = [1, 8]
    fight.autoplay("Ann")
    assert (lost(fight, "Cat"), fight.health("Ann")) == (34, 10)


@pytest.mark.parametrize(
    ("counter", "tp", "usual"),
    [
        (move("melee", "defender", "fast-defense"), 4, "counter-d"),
        (move("melee", "defender", "fast-defense"), 8, "fast-counter-d"),
        (move("ranged", "defender"), 4, "none"),
        (move("ranged", "defender"), 8, "counter-d"),
    ],
)
def test_an_automatic_defender_counters_when_the_tp_could_do_no_better(counter, tp, usual):
    fight = duel(character(), character(a=move(), d=counter))
    fight.battle.change("Bob", {"play": {"tp": tp}})
    assert fight.plan("Ann", "attack.a", "Bob").defence("Bob").default == usual


def test_an_automatic_defender_sends_a_shot_back():
    fight = duel(character(a=move("ranged")), character(a=move(), d=move("ranged", "defender", "deflector")))
    fight.state.units["Bob"].auto_defend = True
    fight.do("Ann", "attack.a", "Bob", faces=[1, 19])
    assert lost(fight, "Ann") == 10


@pytest.mark.parametrize(("damage", "made"), [(200, ["big"]), (50, ["small"] * 4)])
def test_it_saves_up_only_for_a_much_better_attack(damage, made):
    attacks = named(big={"tp": 6, "damage": damage}, small={"tp": 2, "damage": 20})
    fight = party({"Ann": {"block": {"attacks": attacks}}}, {"Bob": DUMMY})
    first = fight.autoplay("Ann")
    next_round(fight)
    assert first + fight.autoplay("Ann") == made


@pytest.mark.parametrize(("action", "healed"), [("item.healing-bomb", 500), ("attack.a", 29)])
def test_a_healing_blast_raises_fallen_allies_and_no_fallen_foe(action, healed):
    ann, fallen = character(["healing-bomb"], a=move("magical", "healing", "area-effect")), character(play={"hp": 0})
    fight = party({"Ann": ann, "Cat": fallen}, {"Bob": DUMMY, "Dan": fallen})
    fight.do("Ann", action, "Ann")
    assert (fight.health("Cat"), fight.health("Dan")) == (healed, 0)


@pytest.mark.parametrize(("foe_at", "thrown"), [(0, False), (9, True)])
def test_it_throws_no_healing_bomb_where_a_hurt_foe_stands(foe_at, thrown):
    hurt = character(play={"hp": 20})
    fight = party({"Ann": character(["healing-bomb"]), "Cat": hurt}, {"Bob": hurt}).place(Ann=0, Cat=0, Bob=foe_at)
    fight.autoplay("Ann")
    assert (fight.health("Cat") > 20, fight.health("Bob") > 20) == (thrown, False)


def test_each_strike_of_a_flurry_is_expected_to_backfire_by_itself():
    """At +7 against Evasion 14, 7 faces miss. Each miss costs 39 less Defense 5: 11.9 a strike, and 35.7 for three."""
    battle = duel(character(a=move("melee", "flurry", "flurry", "-backfiring-attack"))).battle
    strikes = battle.rules.strikes(battle["Ann"], battle["Bob"])
    assert {each.intent.numbers.get("strikes", 1): each.recoil for each in strikes} == {1: {12: 1}, 3: {36: 1}}
