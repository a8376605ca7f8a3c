"""What a hit brings besides its damage. It is the same for an attack, a parry, a hazard, a spell and an item."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules.battle.battlefield import Battlefield
from rules.crystallix.catalog.effects import Does
from rules.crystallix.catalog.elements import ELEMENTS
from rules.crystallix.catalog.modifiers import STATUS_NUMBERS
from rules.crystallix.combat.attack import SIDES, RollResult
from rules.crystallix.combat.avatars import capture
from rules.crystallix.combat.berries import trigger_berry
from rules.crystallix.combat.damage import hurt, restore, wound
from rules.crystallix.combat.declared import DEATH, DeclaredAttack, HitEffect
from rules.crystallix.combat.dispelling import burn_away, wear_away
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.gear import ANYTHING, steal
from rules.crystallix.combat.judgements import ask_about_machine, ask_about_weapons
from rules.crystallix.combat.movement import CLOSE, SQUARE, fly, knock_back, leave, rejoin, swap
from rules.crystallix.combat.statuses import after_being_hit, inflict
from rules.crystallix.sheet.statuses import DISARM
from rules.play.actions import Answers
from rules.play.actors import Actor, Scene
from rules.wording import listed, number, spaced

IS_FRIEND = "is_friend"
"""An answer that an encounter adds: the target is on the actor's side."""
# Ruling: scan.
SCAN_DEFENCES, SCAN_ALL = 25, 50


class Hit(NamedTuple):
    """The scene's actor is the attacker. A victim who isn't at this table is None, and gets only the figures."""

    scene: Scene
    user: Fighter
    declared: DeclaredAttack
    victim: Actor[Any] | None
    result: RollResult
    answers: Answers


def apply_hit(hit: Hit) -> None:
    scene, declared, victim = hit.scene, hit.declared, hit.victim
    if not hit.result.hits:
        return
    if victim:
        defender = hit.user.other(victim)
        if declared.is_immune(defender):
            scene.say(f"{victim.character.name} is immune.")
            return
        _feel_the_element(scene, defender, victim, declared.element)
    for landed in declared.effects:
        if landed.lands_with(hit.result):
            apply_effect(hit, landed)
    if victim and declared.weapons:
        ask_about_weapons(scene, hit.user, victim, declared.weapons, hit.result.damage)


# Ruling: hits-without-a-roll.
def hit_without_a_roll(
    scene: Scene, user: Fighter, victim: Actor[Any], damage: int, element: str | None = None, *, cause: str = ""
) -> None:
    """Hit someone with an arc, a blast or a throw. Given a `cause`, the damage gets a line of the report."""
    defender = user.other(victim)
    damage = defender.damage_from(damage, element)
    if cause:
        hurt(scene, victim, cause, damage)
    else:
        wound(scene, victim, damage, scene.actor)
    after_being_hit(scene, defender, victim)
    _feel_the_element(scene, defender, victim, element)


def _feel_the_element(scene: Scene, defender: Fighter, victim: Actor[Any], element: str | None) -> None:
    if affinity := defender.nature.affinity(element):
        scene.say(f"{victim.character.name} is {spaced(affinity)} to {element}.")
    if affinity == "super_weak":
        trigger_berry(scene, victim, defender.rules, hit_a_weakness=True)


def apply_effect(hit: Hit, landed: HitEffect) -> None:
    effect = landed.effect
    if effect.inflicts == DEATH:
        _death(hit)
    elif effect.inflicts:
        _status(hit, landed)
    if "splash_damage" in landed.numbers:
        _splash(hit, landed)
    if does := ON_A_HIT.get(effect.does):
        does(hit, landed)


def _status(hit: Hit, landed: HitEffect) -> None:
    scene, victim, numbers = hit.scene, hit.victim, landed.numbers
    status = hit.user.catalog.statuses.get(landed.effect.inflicts or "")
    rounds = numbers.get("rounds", landed.effect.rounds)
    if status and rounds is not None and rounds <= 0:
        return
    said = f"{status.name if status else landed.name} takes effect"
    shown = (key for key in (status.numbers if status else ()) if key in numbers)
    figures = ", ".join(f"{STATUS_NUMBERS[key]} {number(numbers[key])}" for key in shown)
    scene.say(f"{said}: {figures}." if figures else f"{said}.", numbers_of=[scene.actor], otherwise=f"{said}.")
    if victim and status:
        inflict(scene, hit.user.other(victim), victim, status, numbers, rounds, landed.levels, landed.unremovable)
    if victim and "block_points_lost" in numbers:
        victim.change("block_points", -numbers["block_points_lost"])


# Book: Nintendus Magic.
def _death(hit: Hit) -> None:
    scene, victim = hit.scene, hit.victim
    if victim is None:
        scene.say(f"It kills a foe of under {number(-(-hit.declared.power // 2))} EXP, and may kill one with more.")
        return
    percent = hit.declared.death_percent(hit.user.other(victim)) if victim.pools["hp"] else 0
    if percent and (percent >= SIDES or scene.dice.total(1, SIDES, "Death") > SIDES - percent):
        scene.say("Death takes effect.")
        wound(scene, victim, victim.pools["hp"], scene.actor)


# Book: Nintendus Magic.
# Ruling: areas.
def _splash(hit: Hit, landed: HitEffect) -> None:
    scene, field, damage = hit.scene, hit.scene.battlefield, landed.numbers["splash_damage"]
    if hit.user.modifiers.forbidden_by("several_targets"):
        return
    if not (field and hit.victim):
        scene.say(f"Those beside them take {number(damage)}.")
        return
    for neighbour in map(field.actor, splashed(field, scene.actor.id, hit.victim.id)):
        hit_without_a_roll(scene, hit.user, neighbour, damage, hit.declared.element, cause=landed.name)


def splashed(field: Battlefield, caster: str, victim: str) -> list[str]:
    return [each for each in field.allies(victim, CLOSE) if each != caster]


def _bless(hit: Hit, landed: HitEffect) -> None:
    if hit.victim and hit.user.other(hit.victim).nature.alignment == "holy":
        restore(hit.scene, hit.victim, amount := landed.numbers["plain_damage"])
        hit.scene.say(f"It heals them by {number(amount)}.", numbers_of=[hit.scene.actor], otherwise="It heals them.")


def _banish(hit: Hit, landed: HitEffect) -> None:
    leave(hit.scene, hit.victim, f"is taken out of the battle by {landed.name}")


def _capture(hit: Hit, landed: HitEffect) -> None:
    if hit.victim and not hit.victim.pools["hp"]:
        capture(hit.scene, hit.user, hit.user.other(hit.victim))


def _dispel(hit: Hit, landed: HitEffect) -> None:
    if hit.victim:
        is_friend = hit.answers.get(IS_FRIEND, False)
        wear_away(hit.scene, hit.victim, hit.user.catalog, fully=hit.result.in_top_half, on_a_friend=is_friend)
    else:
        hit.scene.say("The magic ends." if hit.result.in_top_half else "The magic loses half its strength.")


def _dispel_all(hit: Hit, landed: HitEffect) -> None:
    if hit.victim:
        burn_away(hit.scene, hit.victim, hit.user.catalog)
        if hit.user.other(hit.victim).nature.machine:
            ask_about_machine(hit.scene, hit.victim, landed.name, hit.result.damage)


def _erase(hit: Hit, landed: HitEffect) -> None:
    if hit.victim and hit.scene.battlefield:
        hit.victim.set("hp", 0)
        hit.scene.say(f"{hit.victim.character.name} is erased.")


def _knock_back(hit: Hit, landed: HitEffect) -> None:
    knock_back(hit.scene, hit.victim)


def _move(hit: Hit, landed: HitEffect) -> None:
    row = hit.answers.get("row", "")
    to = hit.answers.get(SQUARE) or (int(row) if row.isdigit() else 0)
    fly(hit.scene, hit.victim, to, is_willing=hit.answers.get(IS_FRIEND, False))


def _rejoin(hit: Hit, landed: HitEffect) -> None:
    scene, is_caster = hit.scene, hit.victim is hit.scene.actor
    if is_caster and scene.actor.end_statuses(lambda active: active.status == DISARM and not _is_stuck(active)):
        scene.say("What was knocked away is back in hand.")
    else:
        rejoin(scene, hit.victim, last_place=is_caster and hit.answers.get("back_to") == "last-place")


def _is_stuck(active: Any) -> bool:
    return bool(getattr(active, "unremovable", False))


# Book: Technological Modules.
def _scan(hit: Hit, landed: HitEffect) -> None:
    """This tells the players an NPC's numbers on purpose."""
    scene, victim, margin = hit.scene, hit.victim, hit.result.margin
    if victim is None:
        scene.say(f"Scan beats their defense by {margin}.")
        return
    target, pools = hit.user.other(victim), victim.pools
    found = [f"{number(pools['hp'])} of {number(target.sheet['hp'])} HP"]
    if margin >= SCAN_DEFENCES:
        found += [f"Dodge {number(target.sheet['dodge'])}", f"Magic {number(target.sheet['magic'])}"]
        found += [f"{pool.label} {pools[key]}" for key, pool in target.sheet.pools.items() if key.endswith("_points")]
    if margin >= SCAN_ALL:
        found += [f"{spaced(how)} to {each}" for each in ELEMENTS if (how := target.nature.affinity(each))]
        for attack in target.attacks:
            stats = target.sheet.attacks[attack.id].stats
            found.append(f"{attack.title} ({stats['damage']} damage, {stats['accuracy']} accuracy)")
    scene.say(f"Scan shows {listed(found)}.")


def _steal(hit: Hit, landed: HitEffect) -> None:
    if hit.victim:
        steal(hit.scene, hit.user.other(hit.victim), hit.victim, hit.answers.get("steal", ANYTHING))
    else:
        hit.scene.say("You steal what you named.")


def _swap(hit: Hit, landed: HitEffect) -> None:
    swap(hit.scene, hit.victim)


ON_A_HIT: Mapping[Does | None, Callable[[Hit, HitEffect], None]] = {
    "banish": _banish,
    "bless": _bless,
    "capture": _capture,
    "dispel": _dispel,
    "dispel-all": _dispel_all,
    "erase": _erase,
    "knock-back": _knock_back,
    "move": _move,
    "rejoin": _rejoin,
    "scan": _scan,
    "steal": _steal,
    "swap": _swap,
}
