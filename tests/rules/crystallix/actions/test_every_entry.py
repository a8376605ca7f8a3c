"""Each spell, item and module costs and does what the book says, when every die shows its highest face."""

import pytest

from rules.crystallix import GAME
from rules.play.playbook import NotNow
from tests.rules.crystallix.characters import carrying, caster, player, special

CATALOG = GAME.ruleset().catalog
MAGIC, TECH, NORMAL, MAGITEK, SPELLCRAFT, MAGITEK_SKILL, HP, TURN = 100, 60, 100, 80, 7, 3, 500, 12
HURT = {"skills": {"spellcraft": SPELLCRAFT, "magitek": MAGITEK_SKILL}, "play": {"hp": 100}}
BAD_STATUSES = {"freeze", "stun", "corrode", "confuse", "delete", "slowdown"}


def outcome(agi, damage=0, *, heals=0, gains=None, inflicts=None):
    return {"agi": agi, "damage": damage, "heals": heals, "gains": gains or {}, "inflicts": inflicts or {}}


def used(user, key, *, at_foe):
    """Take an action, and say what it cost and did. The foe can only dodge, and has HP enough for any damage."""
    coat = {"kind": "armor", "equipped": True, "bonuses": {"hp": 10**6 - HP}}
    foe = player(gear={"coat": coat}, stats={"react": 0})
    agi = user.offer(key).action.costs(user.offer(key).answers)["agi"]
    user.do(key, source=lambda sides: sides, target=foe if at_foe else None)
    return outcome(
        agi, 10**6 - foe.pools["hp"], heals=user.pools["hp"] - 100, gains=user.statuses, inflicts=foe.statuses
    )


SPELLS = {
    "berkano": outcome(5, inflicts={"slowdown": 1}),
    "kenaz": outcome(1, gains={"kenaz": 1}),
    "laguz": outcome(TURN, 3 * MAGIC),
    "teiwaz": outcome(2, gains={"teiwaz": None}),
    "inguz": outcome(4, gains={"inguz": None}),
    "uruz": outcome(6, heals=3 * MAGIC),
    "ele": outcome(3, 3 * MAGIC + SPELLCRAFT),
    "rejoin": outcome(4),
    "ward": outcome(6, gains={"ward": 1}),
    "bang": outcome(5, MAGIC),
    "panel": outcome(TURN),
    "alter": outcome(4),
    "kinesis": outcome(4),
    "baton-toss": outcome(5),
    "flamestorm": outcome(4, 5 * MAGIC),
    "icesplosion": outcome(4, MAGIC, inflicts={"freeze": MAGIC // 10}),
    "thordain": outcome(4, MAGIC, inflicts={"stun": 1}),
    "megid": outcome(4, 10**6),
    "holy": outcome(4, MAGIC),
    "curaga": outcome(TURN, heals=HP - 100),
    "sky-slam": outcome(2 + 1, 1 * MAGIC),
    "bioga": outcome(6, inflicts={"poison": None}),
    "another-gate": outcome(3, MAGIC // 10 * 100 - 20 + SPELLCRAFT),
    "disjunction": outcome(4),
    "true-amalgamation": outcome(TURN),
    "battle-amalgamation": outcome(TURN // 2, MAGIC + TECH),
    "solarball": outcome(TURN, 2 * (MAGIC + TECH + MAGITEK_SKILL)),
    "judgment-of-the-sun": outcome(TURN, MAGIC // 2),
    "radiance-of-the-soul": outcome(4, gains={"radiance-of-the-soul": None}),
    "warmth-of-the-stars": outcome(4, heals=HP // 5),
    "disruption": outcome(5, inflicts={"disruption": 1}),
    "plane": outcome(TURN),
    "time-stop": outcome(TURN, gains={"time-stop": 1}),
    "reconstruction": outcome(4),
    "re-do": outcome(4),
    "parallax": outcome(TURN // 2, gains={"parallax": 1}),
    "lens-of-time": outcome(TURN, gains={"lens-of-time": None}),
    "antimatter-beam": outcome(4, 100 * MAGIC + SPELLCRAFT),
    "armageddon": outcome(6, 1000 * MAGIC),
    "capture": outcome(6),
    "divining-rod": outcome(1),
    "energia": outcome(3, gains={"energia": None}),
    "godly-protect": outcome(5),
    "nullus": outcome(2),
    "pure-element": outcome(4, 10 * MAGIC),
    "reversal": outcome(4),
    "sardis-monguls-space-fleet": outcome(4, 10 * MAGIC),
    "still": outcome(6, inflicts={"still": None}),
    "time-reversal": outcome(6),
    "tsunami": outcome(6, 10 * MAGIC),
}


@pytest.mark.parametrize("key", SPELLS)
def test_a_spell_does_what_the_book_says(key):
    at_foe = not (SPELLS[key]["heals"] or SPELLS[key]["gains"])
    assert used(caster(key, **HURT), f"spell.{key}", at_foe=at_foe) == SPELLS[key]


ITEMS = {
    "eggman-sandwich": outcome(1, heals=HP // 2),
    "ivantek-magic-vial": outcome(1, gains={"ivantek-magic-vial": 1}),
    "ivantek-recovery-vial": outcome(1, heals=HP - 100),
    "elemental-cube": outcome(1, 4 * MAGIC),
    "fire-extinguisher": outcome(1, 7 * TECH // 2),
    "poison-mushroom": outcome(1, 3 * NORMAL, inflicts={"corrode": 1}),
    **{key: outcome(1, gains={key: None}) for key in ("crescent-fruit", "fury-materia", "metal-cola")},
    "super-sneakers": outcome(1, gains={"super-sneakers": 1}),
    "air-tank": outcome(1, 5 * NORMAL),
    "c-4": outcome(1, 750),
    **dict.fromkeys(("bumper", "cell-phone", "duct-tape", "emp-grenade", "smokebomb", "wilt-shroom"), outcome(1)),
    **dict.fromkeys(("sitrus-berry", "enigma-berry"), outcome(2, heals=HP // 10)),
}


@pytest.mark.parametrize("key", ITEMS)
def test_an_item_does_what_the_book_says(key):
    user = carrying(key, **HURT)
    assert used(user, "item.g", at_foe=True) == ITEMS[key]
    assert ("g" in user.character.gear) == (key in ("fire-extinguisher", "duct-tape"))


@pytest.mark.parametrize(
    ("key", "cured"),
    [
        ("able-juice", BAD_STATUSES),
        ("aspear-berry", {"freeze"}),
        ("cheri-berry", {"stun"}),
        ("rawst-berry", {"corrode"}),
        ("persim-berry", {"confuse"}),
        ("petaya-berry", {"delete"}),
        ("leppa-berry", {"slowdown"}),
        ("lum-berry", {"confuse"}),
    ],
)
def test_a_cure_takes_off_what_the_book_says(key, cured):
    user = carrying(key, statuses={status: {} for status in BAD_STATUSES})
    user.do("item.g", **({"status": "confuse"} if key == "lum-berry" else {}))
    assert user.statuses.keys() == BAD_STATUSES - cured


PLAIN = MAGITEK // 2
BUFFS = ("focus", "flex", "defend", "speed", "determination", "fury", "repel", "techno")
STATUSES = ("grab", "corrode", "stun", "confuse", "slowdown", "delete", "blind", "disarm")
MODULES = {
    **dict.fromkeys(("accurate", "charge", "weapon", "range", "target", "teamup", "parry", "home"), outcome(1, PLAIN)),
    **dict.fromkeys(("copy", "hazard", "pierce", "scan", "status-weaken"), outcome(1, PLAIN)),
    **dict.fromkeys(("unparryable", "unremovable"), outcome(2, PLAIN)),
    **{key: outcome(1, PLAIN, gains={key: 1}) for key in BUFFS},
    **{f"status-{key}": outcome(1, PLAIN, inflicts={key: 1}) for key in STATUSES},
    # The coat goes, and its HP with it.
    "steal": outcome(1, 10**6 - HP),
    "damage": outcome(1, PLAIN + MAGITEK // 2),
    "multi-hits": outcome(1, 2 * PLAIN),
    "heal": outcome(1, PLAIN, heals=MAGIC // 2),
    "regen": outcome(1, PLAIN, gains={"regen": 3}),
    # The round of the summoning comes before the avatar's own.
    "summon": outcome(1, PLAIN, gains={"summon": 1 + MAGIC // 10}),
}


@pytest.mark.parametrize("key", MODULES)
def test_a_module_does_what_the_book_says(key):
    assert used(player(special({key: 1}, source="magitek"), **HURT), "attack.a", at_foe=True) == MODULES[key]


@pytest.mark.parametrize("key", MODULES)
def test_a_self_buff_has_one_module_free_and_touches_no_foe(key):
    user = player(special({key: 1}, source="magitek", self_buff=True), **HURT)
    expected = MODULES[key] | {"agi": 1 if key == "unremovable" else 0, "damage": 0, "inflicts": {}}
    assert used(user, "attack.a", at_foe=key != "heal") == expected


ACTIONS = {
    **{key: ({"spells": {key: {}}}, f"spell.{key}") for key in CATALOG.spells},
    **{key: ({"gear": {"g": {"item": key, "quantity": 3}}}, "item.g") for key in [*CATALOG.items, *CATALOG.berries]},
    **{key: ({"attack": special({key: 1}, source="magitek")}, "attack.a") for key in CATALOG.modules},
}


@pytest.mark.parametrize("entry", ACTIONS)
def test_every_choice_is_paid_for_and_is_refused_only_for_want_of_agi(entry):
    fields, key = ACTIONS[entry]
    user = player(statuses={"stun": {}, "slowdown": {}}, **fields)
    prompts = user.offer(key).action.asks
    ways = [{each.key: choice.value} for each in prompts for choice in each.choices if choice.value != each.default]
    start = user.character, user.sheet
    for answers in [{}, *ways]:
        for target in (None, player()):
            user.character, user.sheet = start
            offer = user.offer(key, **answers)
            agi = offer.action.costs(offer.answers)["agi"]
            if agi > TURN:
                with pytest.raises(NotNow, match=f"Wind up {agi - TURN} more AGI"):
                    user.do(key, target=target, **answers)
                continue
            assert user.do(key, source=lambda sides: sides, target=target, **answers).result
            assert user.pools["agi"] == TURN - agi + (TURN if entry in ("time-stop", "parallax") else 0)
            for each in filter(None, (user, target)):
                each.do("clock.round")
                assert not [problem for problem in each.sheet.problems if problem.path.startswith("play")]
