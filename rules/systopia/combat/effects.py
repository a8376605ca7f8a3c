"""What an attack brings beyond its damage: to the target that it hits, and to its user."""

from fractions import Fraction
from typing import Any

from rules.arithmetic import round_half_up
from rules.modifiers import Source, forbidden
from rules.play.actors import Actor, Scene
from rules.play.playbook import AnyPlaybook
from rules.systopia.catalog.types import StatusEffect
from rules.systopia.combat.attack import AttackRoll
from rules.systopia.combat.checks import check_bonus
from rules.systopia.combat.damage import hurt, resisted
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.statuses import AttackStatus, give_status
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.abilities import character_sources
from rules.systopia.sheet.attacks import BuiltAttack
from rules.wording import counted, number

# Book: Abilities.
AURA_THROUGH_WEAPONS = 3
# Book: Drawbacks.
GAUGE_PER_TP = 100


# Book: Benefits.
def apply_hits(playbook: AnyPlaybook, scene: Scene, roll: AttackRoll, hits: int) -> None:
    attack, user, target, rules = roll.attack, scene.actor, scene.target, roll.user.rules
    stats = user.sheet.attacks[attack.id].stats
    AttackStatus(attack, user.sheet, positive=False if attack.is_area else None).land(scene, target)
    if attack.is_area and attack.effects(positive=True):
        scene.say("Its good effects go to allies in the blast: add them by hand.")
    if "sp_damage" in stats and (drained := stats["sp_damage"].value * roll.charge * hits) > 0:
        scene.say(f"SP damage {number(drained)}.")
        if target:
            target.change("sp", -drained)
    if (
        "knockback" in stats
        and (spaces := stats["knockback"].value) > 0
        and not (target and _stands_firm(target, rules))
    ):
        scene.say(f"Knockback {spaces}: the GM may move them {counted(spaces, 'space')} away.")
    weapon = user.gear.get(attack.design.weapon or "")
    if weapon and weapon.description:
        scene.say(weapon.description[:200], numbers_of=[user])
    if target is None:
        if "area_dc" in stats:
            scene.say(f"Area DC {stats['area_dc']}.")
        return
    if coins := target.sheet.stats.get("coins_per_hit"):
        target.money += coins.value * hits
        scene.say(f"Money Finder: they gain {playbook.money(coins.value * hits)}.")
    if not roll.bystander and target is not user:
        if attack.has("grab"):
            _grab(scene, roll, target)
        if attack.reach is not None and not attack.type.spell and roll.answers.get("multi") != "all":
            _touch_aura(scene, roll.user, target, hits, armed=bool(weapon and weapon.equipped))


def _stands_firm(target: Actor[Any], rules: SystopiaRules) -> bool:
    """Tell whether knockback is forbidden, even by a status that this very hit gave."""
    statuses = (rules.catalog.status_effects.get(active.status) for active in target.statuses.values())
    sources: list[StatusEffect | Source] = [
        *filter(None, statuses),
        *character_sources(target.character, rules.catalog),
    ]
    return any("knockback_taken" in forbidden(source.modifiers) for source in sources)


# Ruling: grabs.
def _grab(scene: Scene, roll: AttackRoll, target: Actor[Any]) -> None:
    if not roll.attack.forbids("grab_check"):
        stat = "mental" if roll.attack.has("telekinetic-grab") else "strength"
        own = scene.dice.total(1, 20, "To grab") + check_bonus(roll.user, stat).value
        strength = check_bonus(Fighter(target, roll.user.rules), "strength")
        theirs = scene.dice.theirs.total(1, 20, "Their Strength") + strength.value
        scene.say(f"Grab: {number(own)} against their {number(theirs)}.", numbers_of=(scene.actor, target))
        if own < theirs:
            return
    scene.say("You have hold of them, for a throw this turn.")
    note(scene.actor, holding=target.id)


# Book: Abilities.
# Ruling: touching-an-aura.
def _touch_aura(scene: Scene, user: Fighter, owner: Actor[Any], hits: int, *, armed: bool) -> None:
    build, aura = owner.character.build, owner.sheet.stats.get("aura_damage")
    if aura is None or (armed and build.abilities.get("elemental-aura", 0) < AURA_THROUGH_WEAPONS):
        return
    chosen = build.ability_choices.get("elemental-aura")
    resistance = user.resistance_to([chosen.element] if chosen and chosen.element else [])
    if damage := hits * resisted(max(aura.value, 0), resistance):
        scene.say(f"Their aura {'hurts' if damage > 0 else 'heals'} you for {number(abs(damage))}.")
        hurt(scene, scene.actor, damage, user.rules)


# Book: Drawbacks.
def backfire(scene: Scene, roll: AttackRoll) -> None:
    """Turn a miss on its user, if it is a Backfiring Attack."""
    if roll.attack.has("backfiring-attack") and not roll.bystander:
        scene.say("It backfires on you.")
        hurt(scene, scene.actor, max(roll.damage - roll.user.sheet["defense"], 0), roll.user.rules)


# Book: Drawbacks.
def pay_drawbacks(scene: Scene, user: Fighter, attack: BuiltAttack, *, friendly: bool) -> None:
    actor, dealt, splits_pain = scene.actor, max(scene.report.total or 0, 0), attack.has("pain-split")
    if splits_pain and dealt:
        scene.say("Pain Split: you take half.")
        hurt(scene, actor, round_half_up(Fraction(dealt, 2)), user.rules)
    if attack.status.also_self or (splits_pain and scene.report.success and not friendly):
        AttackStatus(attack, user.sheet).give(scene, actor)
    if debuff := user.sheet.attacks[attack.id].stats.get("self_debuff"):
        scene.say(f"Self-Debuff: your {attack.stat.title()} drops {debuff.value}% for three rounds.")
        # Each level of Stat Debuff is 5%.
        give_status(scene, actor, "stat-debuff", 3, max(debuff.value // 5, 1), attack.stat)
    for entry in map(attack.catalog.benefit_or_drawback, attack.counts):
        if entry.reminds:
            scene.say(entry.description)
    if attack.is_stationary:
        note(actor, stationary=True)


# Book: Drawbacks.
# Ruling: overdrive-in-play.
def charge_overdrives(actor: Actor[Any], dealt: int) -> None:
    for pool in actor.pools:
        if pool.startswith("overdrive."):
            actor.change(pool, dealt)


def burn_gauges(scene: Scene, tp_spent: int) -> None:
    """Burn the gauge of each open Overdrive, which locks again when that is empty."""
    actor = scene.actor
    for gauge in [pool for pool in actor.pools if pool.startswith("gauges.")]:
        dealt = gauge.replace("gauges", "overdrive", 1)
        if actor.sheet.pools[dealt].current == actor.sheet.pools[dealt].maximum.value:
            actor.change(gauge, -GAUGE_PER_TP * tp_spent)
            if not actor.pools[gauge]:
                scene.say(f"{actor.sheet.pools[gauge].label} is empty, so it locks again.")
                actor.refill(gauge)
                actor.refill(dealt)
