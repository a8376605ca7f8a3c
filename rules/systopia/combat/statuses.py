"""Giving, resisting and curing a status, and what each status does as a turn or round passes.

Book: Status Effect Benefit.
"""

from collections.abc import Sequence
from typing import Any

from rules.character import ActiveStatus
from rules.play.actors import Actor, Scene
from rules.play.playbook import AnyPlaybook
from rules.stat_blocks import within_limits
from rules.systopia.catalog.types import TIERS, SystopiaCatalog
from rules.systopia.character import Effect, SystopiaStatus
from rules.systopia.combat.checks import saves
from rules.systopia.combat.damage import remember_killer
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.moves import Move
from rules.systopia.house_rules import SystopiaRules
from rules.wording import counted, listed

# For a Paralysis that was added by hand, or whose attack denied the save.
# Ruling: saves-and-breaks.
USUAL_SAVE, USUAL_DC = "endurance", 15


# Book: Effects.
def apply_ongoing_effects(actor: Actor[Any]) -> None:
    """Apply a round of regeneration and poison, which are the `hp_regen` and `sp_regen` modifiers.

    It doesn't raise the fallen.
    """
    for pool in ("hp", "sp"):
        if (regen := actor.sheet.stats.get(f"{pool}_regen")) and actor.pools["hp"]:
            actor.change(pool, regen.value)
    if (poison := actor.character.play.bears("hp-poison")) and poison.source:
        remember_killer(actor, poison.source)


# Book: Secondary Statistics.
def regain_tp(actor: Actor[Any], new_round: int, rules: SystopiaRules) -> None:
    """Give a round's TP, which TP Haste and TP Slow modify."""
    every = Fighter(actor, rules).value("extra_tp_every")
    extra = 1 if every > 0 and new_round % every == 0 else 0
    actor.change("tp", max(actor.sheet["tp_regen"], 0) + extra)


def remind(scene: Scene, catalog: SystopiaCatalog) -> None:
    """Report the statuses that bind this turn. One that forbids acting has the last word."""
    keys = dict.fromkeys(active.status for active in scene.actor.statuses.values() if active.rounds != 0)
    borne = [effect for key in keys if (effect := catalog.status_effects.get(key)) and effect.reminder]
    for effect in sorted(borne, key=lambda effect: "acting" in effect.refusals):
        scene.say(effect.reminder)


# Book: Effects.
def roll_paralysis(scene: Scene) -> bool:
    """Roll this turn's save against any Paralysis, and tell whether it leaves the actor unable to act."""
    actor = scene.actor
    paralysis = actor.character.play.bears("paralysis")
    if paralysis is None or saves(scene, actor, paralysis.save or USUAL_SAVE, _dc(paralysis), "Paralysis"):
        return False
    scene.say("Paralysed until the next turn.")
    note(actor, paralysed=True)
    return True


# Ruling: saves-and-breaks.
def roll_breaks(scene: Scene, playbook: AnyPlaybook) -> None:
    actor = scene.actor
    statuses: dict[str, SystopiaStatus] = actor.character.play.statuses
    # The effects of one attack are one status, and break together.
    breakable: dict[tuple[str, int], list[str]] = {}
    for key in actor.statuses:
        active = statuses[key]
        if active.break_roll and not (active.until and active.until.under_way):
            breakable.setdefault((active.break_roll, _dc(active)), []).append(key)
    for (stat_key, dc), keys in breakable.items():
        if saves(scene, actor, stat_key, dc, playbook.status_name(statuses[keys[0]].status)):
            playbook.announce_ended(scene, [actor.statuses.pop(key) for key in keys])


def _dc(active: SystopiaStatus) -> int:
    return USUAL_DC if active.dc is None else active.dc


# Book: The Items.
def apply_cure(actor: Actor[Any], catalog: SystopiaCatalog) -> list[ActiveStatus]:
    """End every negative status, and give those that ended."""
    effects = catalog.status_effects
    return actor.end_statuses(lambda active: active.status in effects and not effects[active.status].positive)


def give_status(
    scene: Scene, who: Actor[Any], chosen: Effect, rounds: int, rules: SystopiaRules, **escapes: Any
) -> bool:
    """Give one effect from any source, unless Thick Skinned blocks it. Tell whether it took."""
    effect = rules.catalog.status_effects[chosen.effect]
    if rounds < 1 or _is_blocked(scene, who, effect.key, rules):
        return False
    choice = {"stat": chosen.stat, "element": chosen.element}.get(effect.choice or "")
    # Ruling: the-same-status-again.
    who.end_statuses(lambda active: (active.status, active.choice, active.rounds) == (effect.key, choice, 0))
    for active in who.statuses.values():
        if (active.status, active.choice) == (effect.key, choice):
            stronger = min(active.levels, effect.most) - min(chosen.levels, effect.most) if effect.has_levels else 0
            if stronger > 0 or (stronger == 0 and (active.rounds is None or active.rounds > rounds)):
                scene.say(f"The {effect.name} that is there already stands.")
                return False
    # Ruling: when-a-round-passes.
    is_their_turn = scene.battlefield is not None and scene.battlefield.state.turn == who.id
    who.add_status(effect.key, rounds, chosen.levels, choice, until=scene.until(who, "end") if is_their_turn else None)
    source = scene.actor.id if scene.battlefield and not effect.positive and who is not scene.actor else None
    for status_id, active in who.statuses.items():
        if (active.status, active.choice) == (effect.key, choice):
            who.statuses[status_id] = SystopiaStatus(**dict(active), source=source, **escapes)
            break
    return True


# Book: Abilities.
# Ruling: thick-skinned-odds.
def _is_blocked(scene: Scene, who: Actor[Any], key: str, rules: SystopiaRules) -> bool:
    fighter = Fighter(who, rules)
    faces = blocking_faces(fighter, key)
    blocked = faces >= TIERS or (faces > 0 and scene.dice_of(who).total(1, TIERS, "Thick Skinned") <= faces)
    if blocked:
        scene.say(f"Thick Skinned blocks {fighter.catalog.status_effects[key].name}.")
    return blocked


def blocking_faces(fighter: Fighter, key: str) -> int:
    """Count the faces of a d3 that spare them this status."""
    return fighter.value("status_block") if fighter.chosen("thick-skinned").status == key else 0


class MoveStatus:
    """Some or all of the effects of a move's status."""

    def __init__(self, user: Fighter, move: Move, effects: Sequence[Effect]) -> None:
        self.rules, self.effects, self.known = user.rules, effects, user.catalog.status_effects
        status, harmful = move.attack.status, any(not self.known[each.effect].positive for each in effects)
        self.dc, self.rounds = move.numbers.get("status_dc", USUAL_DC), user.rules.house.status_rounds
        self.save = status.save if harmful and status.save != "none" else None
        self.break_roll = status.break_roll if harmful and status.break_roll != "none" else None

    def land(self, scene: Scene, who: Actor[Any] | None) -> list[Effect]:
        """Give it to someone who may save against it, and list what took. With nobody there, only describe it."""
        if not self.effects:
            return []
        if who is None:
            save = f", unless they make a DC {self.dc} {self.save} save" if self.save else ""
            scene.say(f"{self._in_words(self.effects)}{save}.")
            return list(self.effects)
        if self.save and saves(scene, who, self.save, self.dc, self._names(self.effects)):
            scene.say("They resist it.")
            return []
        return self.give(scene, who)

    def give(self, scene: Scene, who: Actor[Any], heading: str = "") -> list[Effect]:
        """Give it with no save, and list what took."""
        landed = [
            each
            for each in self.effects
            if give_status(scene, who, each, self.rounds, self.rules, **self._escapes(each.effect))
        ]
        if landed:
            scene.say(f"{heading}{self._in_words(landed)}.")
        return landed

    def _escapes(self, key: str) -> dict[str, Any]:
        effect = self.known[key]
        if effect.positive or not (self.break_roll or key == "paralysis"):
            return {}
        break_roll = None if effect.unbreakable else self.break_roll
        return {"dc": within_limits(self.dc), "save": self.save, "break_roll": break_roll}

    def _names(self, effects: Sequence[Effect]) -> str:
        return listed([self.known[each.effect].name for each in effects])

    def _in_words(self, effects: Sequence[Effect]) -> str:
        return f"{self._names(effects)} for {counted(self.rounds, 'round')}"
