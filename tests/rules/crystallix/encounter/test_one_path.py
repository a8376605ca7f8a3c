"""An effect is the same whether an attack, a parry, a spell, an item or a stat block delivers it."""

import pytest

from rules.play.playbook import NotNow
from tests.rules.crystallix.arena import Arena
from tests.rules.crystallix.characters import foe, quester, special, weapon

TOUGH = foe(hp=10_000)
MOVES = {"attack.a": (60, 1), "spell.flamestorm": (500, 4), "item.cube": (400, 1)}
every_move = pytest.mark.parametrize("key", MOVES)


def versatile(status=None, **fields):
    statuses = {status: {"rounds": None, **fields.pop("active", {})}} if status else {}
    spells = {key: {} for key in ("flamestorm", "laguz", "another-gate", "bioga", "uruz", "holy", "megid", "inguz")}
    gear = {"cube": {"item": "elemental-cube", "quantity": 5}}
    return quester({"element": "fire"}, spells=spells, gear=gear, statuses=statuses, **fields)


@every_move
def test_inguz_charges_any_one_move(key):
    damage = MOVES[key][0]
    assert Arena(versatile("inguz"), TOUGH).use(key, "B").use(key, "B").lost() == damage * 5 // 2 + damage


@every_move
def test_the_lens_of_time_makes_any_one_move_hit(key):
    arena = Arena(versatile("lens-of-time"), foe(hp=10_000, block_points=1))
    assert (arena.use(key, "B", faces=[1], defence="block").lost(), arena.statuses("A")) == (MOVES[key][0], {})


@every_move
def test_crescent_fruit_raises_the_roll_and_the_cost_of_any_attack(key):
    arena = Arena(versatile("crescent-fruit"), TOUGH).use(key, "B", faces=[9])
    assert (arena.lost(), 11 - arena.left("agi")) == MOVES[key]


@every_move
def test_metal_cola_repeats_any_attack(key):
    arena = Arena(versatile("metal-cola"), TOUGH).use(key, "B")
    assert (arena.lost(), arena.lost("A")) == (2 * MOVES[key][0], 20)


@every_move
@pytest.mark.parametrize(
    ("affinity", "percent"), [("super_weak", 200), ("weak", 150), ("resistant", 50), ("immune", 0)]
)
def test_an_element_counts_whatever_carries_it_and_the_odds_say_so(key, affinity, percent):
    arena, damage = Arena(versatile(), foe(hp=10_000, nature={"fire": affinity})), MOVES[key][0] * percent // 100
    assert max(arena.plan("A", key, "B").odds("B").distribution) == damage
    assert arena.use(key, "B").lost() == damage


def test_immunity_stops_the_status_and_the_splash_too():
    immune = foe(nature={"electric": "immune"})
    arena = Arena(quester(spells={"thordain": {}}), foe(), foes={"C": immune})
    assert arena.use("spell.thordain", "B").lost("C") == 0
    assert arena.use("spell.thordain", "C").statuses("C") == {}


def test_crescent_fruit_rules_out_a_full_turn_attack_and_raises_another_gates_die():
    arena = Arena(versatile("crescent-fruit"), TOUGH)
    assert "full-turn" in arena.plan("A", "spell.laguz", "B").why_not()
    assert arena.use("spell.another-gate", "B", faces=[30]).lost() == 10 * 50 - 20


def test_each_full_turn_spell_that_fury_materia_halves_takes_another():
    arena = Arena(versatile("fury-materia", active={"levels": 2}), TOUGH).use("spell.laguz", "B")
    assert (arena.left("agi"), arena.can("spell.laguz", "B")) == (6, False)


def test_a_vial_halves_a_spell_that_merely_costs_as_much_as_a_turn_has():
    assert Arena(versatile("ivantek-magic-vial", stats={"agility": 40})).use("spell.uruz", "A").left("agi") == 3


def test_amplifying_multiplies_another_gate_and_bioga():
    assert Arena(versatile(), TOUGH).use("spell.another-gate", "B", faces=[30], amplify="2").lost() == 2 * 280
    # Twelve AGI is the whole turn, which adds the effect once more.
    assert Arena(versatile()).use("spell.bioga", "B", amplify="2").rounds().lost() == 3 * 33


def test_a_charge_waits_for_a_move_that_deals_damage():
    assert Arena(versatile("inguz")).use("spell.bioga", "B").hit().lost() == 150


def test_inguz_can_open_the_multiples_in_between_for_one_turn():
    arena = Arena(versatile()).use("spell.inguz", gives="inguz-tuning").hit(amplify="damage-7")
    assert (arena.lost(), arena.left("agi"), arena.rounds().statuses("A")) == (420, 1, {})


def test_a_parry_deals_and_uses_up_inguz_but_leaves_the_lens():
    hero = quester(statuses={"inguz": {"rounds": None}, "lens-of-time": {"rounds": None}})
    arena = Arena(hero).be_hit(1, defence="parry-a")
    assert (arena.lost(), list(arena.statuses("A"))) == (150, ["lens-of-time"])


# The parry's 50 against 40 works up to 55, so its better half is up to 28.
@pytest.mark.parametrize(("roll", "lost", "statuses"), [(28, 150, ["stun"]), (29, 75, [])])
def test_a_parry_brings_its_element_statuses_and_further_hits(roll, lost, statuses):
    hero = quester(special({"status-stun": 1, "multi-hits": 1}, element="ice"))
    arena = Arena(hero, foe(nature={"ice": "weak"})).be_hit(roll, defence="parry-a")
    assert (arena.lost(), list(arena.statuses("B"))) == (lost, statuses)


@pytest.mark.parametrize("status", [{"delete": {"choice": "a"}}, {"disarm": {"choice": "w"}}, {"shut-down": {}}])
def test_an_attack_that_cant_be_made_cant_parry(status):
    hero = quester({"weapons": ["w"]}, gear={"w": weapon(equipped=True)}, statuses=status)
    assert Arena(hero).be_hit(1, defence="parry-a").lost() == 0


def test_the_helpless_dont_set_off_a_berry():
    hero = quester(gear={"g": {"item": "sitrus-berry", "equipped": True}}, statuses={"self-ko": {}})
    assert Arena(hero, foe(300)).be_hit().health("A") == 200


def test_a_stat_blocks_modules_work_and_cost_as_a_characters_do():
    modules = {key: {"module": key} for key in ("status-corrode", "home")}
    arena = Arena(
        quester(stats={"react": 0}), foe(attacks={"a": {"damage": 90, "range": "long", "modules": modules}}), B=4
    )
    assert (arena.be_hit(51).left("agi", "B"), arena.rounds().lost("A")) == (5 - 3, 90 + 30)


def test_the_gm_is_asked_about_a_written_effect_until_they_turn_it_off():
    arena = Arena(enemy=foe(attacks={"a": {"effect": "It stings."}})).be_hit().be_hit()
    assert len(arena.state.judgements) == 1
    assert list(arena.answer("stun").statuses("A")) == ["stun"]
    assert not arena.rounds().be_hit().answer("never").be_hit().state.judgements


@pytest.mark.parametrize(
    ("enemy", "faces", "health"),
    [
        (foe(exp=1000), [100, 50], 800),
        (foe(exp=2000), [100, 51], 0),
        (foe(exp=2001), [100, 100], 800),
        (foe(exp=1, nature={"boss": True}), [100, 100], 1000 - 200 - 1000 // 25),
    ],
)
def test_megid_goes_by_power_and_a_boss_loses_a_25th(enemy, faces, health):
    arena = Arena(versatile(), enemy)
    assert 1000 - health in arena.plan("A", "spell.megid", "B").odds("B").distribution
    assert arena.use("spell.megid", "B", faces=faces).health("B") == health


def test_holy_heals_the_holy_and_the_caster_cant_call_the_neutral_evil():
    holy, neutral = (
        quester(nature={"alignment": each}, play={"hp": 300}, stats={"react": 0}) for each in ("holy", "neutral")
    )
    assert Arena(versatile(), holy).use("spell.holy", "B").health("B") == 400
    assert Arena(versatile(), neutral).use("spell.holy", "B", form="evil_damage").health("B") == 200


def test_an_attacks_heal_reaches_an_ally_and_target_splits_it():
    allies = {"D": quester(play={"hp": 100}), "E": quester(play={"hp": 400})}
    attacker = Arena(quester(special({"heal": 1, "target": 1})), allies=allies)
    assert (attacker.hit(recipient="ally").health("D"), attacker.lost()) == (150, 50)
    assert (attacker.use("attack.a", "B", "E").health("E"), attacker.lost()) == (425, 75)
    healer = Arena(quester(special({"heal": 2, "target": 1}, self_buff=True)), allies=allies).use("attack.a", "D", "E")
    assert (healer.health("D"), healer.health("E")) == (150, 450)


def test_time_stop_leaves_the_defenses_of_someone_who_knows_it():
    mage = quester(spells={"time-stop": {}})
    assert Arena(mage, mage).use("spell.time-stop").hit(10).lost() == 6


def test_the_house_rules_for_stagger_and_uncanny_dodge_take_effect():
    house = {"stagger": {"base": 1, "rate": "0"}, "uncanny_dodge": {"base": 10, "rate": "0"}}
    arena = Arena(enemy=foe(1000, actions=4), house_rules=house)
    assert [arena.be_hit(roll).health("A") for roll in (10, 11, 100, 100)] == [500, 390, 1, 0]


def block_with(*modules, **block):
    attack = {"damage": 60, "modules": {key: {"module": key} for key in modules}}
    return foe(magic=100, attacks={"a": attack}, **block)


@pytest.mark.parametrize("spell", ["panel", "disruption"])
def test_a_spell_for_machines_refuses_a_plain_stat_block_and_says_what_to_do(spell):
    arena = Arena(quester(spells={spell: {}}))
    with pytest.raises(NotNow, match="the GM sets Machine under Nature"):
        arena.use(f"spell.{spell}", "B")
    assert arena.left("agi") == 12
    assert arena.change("B", build={"nature": {"machine": "civilian"}}).can(f"spell.{spell}", "B")


def test_an_emp_grenade_that_finds_no_machine_says_why():
    arena = Arena(quester(gear={"g": {"item": "emp-grenade"}})).use("item.g")
    assert "the GM sets Machine under Nature" in arena.said()


@pytest.mark.parametrize("modules", [("techno",), ("techno", "repel")])
def test_a_stat_blocks_attack_with_a_tech_module_is_technology(modules):
    arena = Arena(quester(spells={"disruption": {}}), block_with(*modules), order=("B", "A"))
    assert arena.be_hit().be_hit().lost("A") == 60 + (60 + 100 // 2)
    assert "disruption" in arena.until("A").use("spell.disruption", "B").statuses("B")


@pytest.mark.parametrize(("status", "roll", "left"), [("crescent-fruit", 15, True), ("lens-of-time", 1, False)])
def test_what_helps_a_roll_helps_a_hazards(status, roll, left):
    """Accuracy 60 against Dodge 20 misses on 25 or less."""
    layer = quester(special({"hazard": 1, "accurate": 1}, source="tech"), statuses={status: {"rounds": None}})
    arena = Arena(layer, B=4).use("attack.a").until("B")
    arena.faces.append(roll)
    assert (arena.walk("B", 2).lost(), status in arena.statuses("A")) == (30, left)


@pytest.mark.parametrize("status", ["freeze", "confuse"])
def test_an_arc_a_blast_and_a_throw_are_hits(status):
    def arena():
        hero = quester(special({"status-grab": 1, "damage": 1}), spells={"thordain": {}}, gear={"g": {"item": "c-4"}})
        return Arena(hero, foes={"C": TOUGH})

    def afflicted(arena):
        return arena.change("C", play={"statuses": {status: {"status": status, "rounds": 1}}})

    assert afflicted(arena()).use("spell.thordain", "B").statuses("C") == {}
    assert afflicted(arena()).place(B=4, C=4).use("item.g", "B").statuses("C") == {}
    assert afflicted(arena().use("attack.a", "C")).use("throw", "C").statuses("C") == {}


def test_an_arc_sets_off_an_enigma_berry():
    gear = {"g": {"item": "enigma-berry", "equipped": True}}
    holder = quester(nature={"electric": "super_weak"}, gear=gear, play={"hp": 300})
    arena = Arena(quester(spells={"thordain": {}}), foes={"C": holder}).use("spell.thordain", "B")
    assert arena.health("C") == 300 - 2 * 50 + 500 // 4
