"""What a hit brings beyond its damage."""

from typing import Any

from rules.play.actors import Actor, Scene
from rules.play.playbook import AnyPlaybook
from rules.systopia.combat.attack import Swing
from rules.systopia.combat.calculators import resisted
from rules.systopia.combat.fighter import check_bonus, reach_of, resistance_to
from rules.systopia.combat.statuses import Infliction, effects_of
from rules.systopia.combat.turn_notes import note
from rules.wording import counted, number

AURA_THROUGH_WEAPONS = 3


def follow_hits(playbook: AnyPlaybook, scene: Scene, swing: Swing, hits: int) -> None:
    move, user, target = swing.move, scene.actor, scene.target
    stats = user.sheet.attacks[move.id].stats
    if move.has("area-effect"):
        Infliction(move, user.sheet, effects_of(move, positive=False)).land(scene, target)
        if effects_of(move, positive=True):
            scene.say("Its good effects go to allies in the blast: add them by hand.")
    else:
        Infliction(move, user.sheet, effects_of(move)).land(scene, target)
    if "sp_damage" in stats and (drained := stats["sp_damage"].value * swing.charge * hits) > 0:
        scene.say(f"SP damage {number(drained)}.")
        if target:
            target.change("sp", -drained)
    if "knockback" in stats and (spaces := stats["knockback"].value) > 0 and not (target and target.has_status("hold")):
        scene.say(f"Knockback {spaces}: the GM may move them {counted(spaces, 'space')} away.")
    weapon = user.gear.get(move.attack.weapon or "")
    if weapon and weapon.description:
        scene.say(weapon.description[:200], numbers_of=[user])
    if target is None:
        if "area_dc" in stats:
            scene.say(f"Area DC {stats['area_dc']}.")
        return
    if coins := target.sheet.stats.get("coins_per_hit"):
        target.money += coins.value * hits
        scene.say(f"Money Finder: they gain {playbook.money(coins.value * hits)}.")
    if not swing.bystander and target is not user:
        if move.has("grab"):
            _grab(scene, swing, target)
        touched = reach_of(move) is not None and not move.type.spell and swing.answers.get("multi") != "all"
        tier = target.character.build.abilities.get("elemental-aura", 0)
        if touched and tier > 0 and (tier >= AURA_THROUGH_WEAPONS or not (weapon and weapon.equipped)):
            _aura(playbook, scene, target, hits)


def _grab(scene: Scene, swing: Swing, target: Actor[Any]) -> None:
    if not swing.move.has("weapon-grab"):
        stat = "mental" if swing.move.has("telekinetic-grab") else "strength"
        own = scene.dice.total(1, 20, "To grab") + check_bonus(scene.actor, stat)
        theirs = scene.dice.theirs.total(1, 20, "Their Strength") + check_bonus(target, "strength")
        scene.say(f"Grab: {number(own)} against their {number(theirs)}.", numbers_of=(scene.actor, target))
        if own < theirs:
            return
    scene.say("You have hold of them, for a throw this turn.")
    note(scene.actor, holding=target.id)


def _aura(playbook: AnyPlaybook, scene: Scene, owner: Actor[Any], hits: int) -> None:
    chosen = owner.character.build.ability_choices.get("elemental-aura")
    resistance = resistance_to(scene.actor, [chosen.element] if chosen and chosen.element else [])
    if damage := hits * resisted(max(owner.sheet["aura_damage"], 0), resistance):
        scene.say(f"Their aura {'hurts' if damage > 0 else 'heals'} you for {number(abs(damage))}.")
        playbook.hurt(scene, scene.actor, damage)
