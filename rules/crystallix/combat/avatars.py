"""Summons: an attack's avatar, and a captured essence. In an encounter each is a combatant. Ruling: avatars."""

from collections.abc import Mapping
from typing import Any

from rules.battle.battle import MOST_COMBATANTS
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.notes import note
from rules.crystallix.combat.statuses import give_status
from rules.crystallix.sheet.attacks import BuiltAttack, main_numbers
from rules.crystallix.sheet.stats import MOST_RAW
from rules.documents import Document
from rules.fields import MAX_COUNT
from rules.play.actors import Actor, Scene
from rules.stat_blocks import within_limits
from rules.wording import counted

SUMMON, CAPTURE, LAST_ROUND = "summon", "capture", "last-round"
IN_THE_NUMBERS = ("damage", "accurate", "range")
"""An avatar's attack is given by its final numbers, which have these modules in them already."""


# Book: Magical Modules.
def summon_avatar(scene: Scene, user: Fighter, attack: BuiltAttack, numbers: Mapping[str, int]) -> None:
    rounds = numbers["rounds"]
    _end_summon(scene)
    scene.say(f"The avatar stays for {counted(rounds, 'round')}.", numbers_of=[scene.actor])
    if rounds <= 0:
        return
    on_the_field = _bring_in(scene, f"{attack.title} avatar", _avatar_block(user, attack, numbers))
    # Without turns of its own it starts next round, as this round's attack has just been made.
    rounds += not on_the_field
    give_status(scene.actor, user.catalog.statuses[SUMMON], numbers, rounds=rounds, choice=attack.id)
    scene.actor.write(("play", "uses", SUMMON), 0)


# Book: Appendix II: World Destroying Spells.
def capture(scene: Scene, user: Fighter, foe: Fighter) -> None:
    """Keep a foe's HP, its Dodge and its most damaging attack."""
    attacks = (foe.sheet.attacks[attack.id].stats for attack in foe.attacks)
    best = max(attacks, key=lambda stats: stats["damage"].value, default={})
    numbers = {f"summon_{key}": best[key].value for key in ("damage", "accuracy") if key in best}
    numbers |= {"summon_hp": foe.sheet["hp"], "summon_dodge": foe.sheet["dodge"]}
    give_status(scene.actor, user.catalog.statuses[CAPTURE], numbers)
    scene.say(f"The essence of {foe.character.name} is captured.")


def summon_essence(scene: Scene, user: Fighter) -> None:
    numbers = {
        key: _amount(user.statuses.number(CAPTURE, f"summon_{key}")) for key in ("hp", "dodge", "damage", "accuracy")
    }
    attack = {"name": "Strike", "range": "long", "damage": numbers["damage"], "accuracy": numbers["accuracy"]}
    _end_summon(scene)
    scene.actor.end_statuses(lambda active: active.status == CAPTURE)
    if _bring_in(scene, "Captured essence", _block(user, numbers["hp"], numbers["dodge"], 1, attack)):
        give_status(
            scene.actor, user.catalog.statuses[SUMMON], {f"summon_{key}": value for key, value in numbers.items()}
        )


def dismiss_summons(scene: Scene, summoner: Actor[Any]) -> None:
    note(summoner, has_avatar=None)
    for unit_id in scene.battlefield.summons_of(summoner.id) if scene.battlefield else ():
        assert scene.battlefield
        scene.battlefield.dismiss(unit_id)


def summoner_of(scene: Scene) -> Actor[Any] | None:
    field = scene.battlefield
    summoner = field.unit(scene.actor.id).summoner if field else None
    return field.actor(summoner) if field and summoner in field.state.units and summoner else None


def begin_avatars_turn(scene: Scene, avatar: Fighter, summoner: Actor[Any]) -> None:
    summon = avatar.other(summoner).statuses.get(SUMMON)
    if summon is None:
        vanish(scene, summoner)
    elif summon.active.rounds == 1 and has_a_last_attack(avatar.other(summoner), summon.active.choice or ""):
        give_status(scene.actor, avatar.catalog.statuses[LAST_ROUND])
        scene.say("It is the avatar's last round, and its attack is doubled.")


def end_avatars_turn(scene: Scene, summoner: Actor[Any]) -> None:
    for status_id, active in list(summoner.statuses.items()):
        if active.status == SUMMON and active.rounds is not None:
            if active.rounds <= 1:
                vanish(scene, summoner)
            else:
                summoner.statuses[status_id] = active.model_copy(update={"rounds": active.rounds - 1})


def vanish(scene: Scene, summoner: Actor[Any]) -> None:
    summoner.end_statuses(lambda active: active.status == SUMMON)
    dismiss_summons(scene, summoner)
    scene.say(f"{summoner.character.name}'s summon is gone.")


def has_a_last_attack(summoner: Fighter, attack_id: str) -> bool:
    attack = summoner.sheet.attacks.get(attack_id)
    return attack is not None and "summon:final_damage" in attack.stats


def _end_summon(scene: Scene) -> None:
    """A new summon replaces the old."""
    scene.actor.end_statuses(lambda active: active.status == SUMMON)
    dismiss_summons(scene, scene.actor)


def _bring_in(scene: Scene, name: str, block: Document) -> bool:
    field = scene.battlefield
    if not field or len(field.state.units) >= MOST_COMBATANTS or not block["hp"]:
        return False
    field.summon(scene.actor.id, name, block)
    # Written outright, as the old summon's leaving has just cleared it.
    scene.actor.write(("play", "notes", "has_avatar"), True)
    return True


def _avatar_block(user: Fighter, attack: BuiltAttack, numbers: Mapping[str, int]) -> Document:
    stats = main_numbers(attack, user.sheet.stats)
    kept = [(each, copies) for each, copies in attack.modules if each.avatar_keeps and each.key not in IN_THE_NUMBERS]
    modules = {each.key: {"module": each.key, "copies": copies} for each, copies in kept}
    own: Document = {
        "name": attack.title,
        "range": "long",
        "element": attack.design.element,
        "modules": modules or None,
    }
    own |= {key: _amount(stats[key].value) for key in ("damage", "accuracy")}
    # Twice over covers Unparryable, and its one action keeps it to one attack.
    agi = (2 if attack.copies("unparryable") else 1) * (1 + sum(each.agi * copies for each, copies in kept))
    return _block(user, numbers["summon_hp"], numbers["summon_dodge"], agi, own)


def _block(user: Fighter, hp: int, dodge: int, agi: int, attack: Mapping[str, Any]) -> Document:
    return {
        "exp": 0,
        "hp": _amount(hp),
        "dodge": _amount(dodge),
        "magic": _amount(user.sheet["magic"]),
        "agi": min(agi, MAX_COUNT),
        "actions": 1,
        "block_points": 0,
        "initiative": min(user.sheet["initiative"], MOST_RAW),
        "attacks": {"a": dict(attack)},
    }


def _amount(value: int) -> int:
    return within_limits(max(value, 0))
