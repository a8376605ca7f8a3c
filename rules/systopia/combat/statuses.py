"""Giving, resisting and curing a status, and what each status does as a turn or round passes.

Book: Status Effect Benefit.
"""

from collections.abc import Sequence
from typing import Any

from rules.character import ActiveStatus
from rules.modifiers import forbidden
from rules.play.actors import Actor, Scene
from rules.play.playbook import AnyPlaybook
from rules.sheet import Sheet
from rules.stat_blocks import within_limits
from rules.systopia.catalog.types import TIERS, SystopiaCatalog
from rules.systopia.character import Effect, SystopiaStatus
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet.attacks import BuiltAttack
from rules.wording import counted, listed, number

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


# Book: Secondary Statistics.
def regain_tp(actor: Actor[Any], new_round: int, rules: SystopiaRules) -> None:
    """Give a round's TP, which TP Haste and TP Slow modify."""
    every = Fighter(actor, rules).value("extra_tp_every")
    extra = 1 if every > 0 and new_round % every == 0 else 0
    actor.change("tp", max(actor.sheet["tp_regen"], 0) + extra)


def remind(scene: Scene, catalog: SystopiaCatalog) -> None:
    """Report the statuses that the table has to play out. One that forbids acting has the last word."""
    play = scene.actor.character.play
    borne = [effect for effect in catalog.status_effects.values() if effect.reminder and play.bears(effect.key)]
    for effect in sorted(borne, key=lambda effect: "acting" in forbidden(effect.modifiers)):
        scene.say(effect.reminder)


# Book: Effects.
def roll_paralysis(scene: Scene) -> None:
    actor = scene.actor
    paralysis = actor.character.play.bears("paralysis")
    if paralysis and not saves(scene, actor, paralysis.save or USUAL_SAVE, _dc(paralysis), "Paralysis"):
        scene.say("Paralysed until the next turn.")
        note(actor, paralysed=True)


# Ruling: saves-and-breaks.
def roll_breaks(scene: Scene, playbook: AnyPlaybook) -> None:
    actor = scene.actor
    statuses: dict[str, SystopiaStatus] = actor.character.play.statuses
    # The effects of one attack are one status, and break together.
    breakable: dict[tuple[str, int], list[str]] = {}
    for key in actor.statuses:
        if stat := statuses[key].break_roll:
            breakable.setdefault((stat, _dc(statuses[key])), []).append(key)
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


# Ruling: reaching-a-dc.
def saves(scene: Scene, who: Actor[Any], stat: str, dc: int, against: str) -> bool:
    total = scene.dice_of(who).total(1, 20, f"{stat.title()} save") + who.sheet[f"{stat}_mod"]
    save = f"{stat.title()} save against {against}"
    contest = f"{number(total)} against DC {number(dc)}"
    scene.say(f"{save}: {contest}.", numbers_of=(scene.actor, who), otherwise=f"{save}.")
    return total >= dc


def give_status(
    scene: Scene, who: Actor[Any], key: str, rounds: int, levels: int, choice: str | None, **escapes: Any
) -> None:
    who.add_status(key, rounds, levels, choice)
    for status_id, active in who.statuses.items():
        if (active.status, active.choice) == (key, choice):
            fresh = who is scene.actor or None
            who.statuses[status_id] = SystopiaStatus(**dict(active), fresh=fresh, **escapes)
            return


class AttackStatus:
    """The status that an attack gives: all of its effects, or only the positive or negative ones."""

    def __init__(self, attack: BuiltAttack, user: Sheet, *, positive: bool | None = None) -> None:
        self.effects = effects = attack.effects(positive=positive)
        self.known, self.stats = attack.catalog.status_effects, user.attacks[attack.id].stats
        status, harmful = attack.status, any(not self.known[each.effect].positive for each in effects)
        self.save = status.save if harmful and status.save != "none" else None
        self.break_roll = status.break_roll if harmful and status.break_roll != "none" else None

    def describe(self, scene: Scene) -> None:
        if self.effects:
            save = f", unless they make a DC {self.stats['status_dc']} {self.save} save" if self.save else ""
            scene.say(f"{self._in_words(self.effects)}{save}.")

    def land(self, scene: Scene, who: Actor[Any] | None) -> None:
        """Give it to someone who may resist it. With nobody there, only describe it."""
        if who is None:
            self.describe(scene)
        elif self.save and saves(scene, who, self.save, self.stats["status_dc"].value, self._names(self.effects)):
            scene.say("They resist it.")
        elif landed := [each for each in self.effects if not self._shrugged_off(scene, who, each)]:
            self.give(scene, who, landed)
            scene.say(f"{self._in_words(landed)}.")

    def give(self, scene: Scene, who: Actor[Any], effects: Sequence[Effect] | None = None) -> None:
        """Give these effects, or all of its own, with no roll."""
        for chosen in self.effects if effects is None else effects:
            effect, escapes = self.known[chosen.effect], {}
            if not effect.positive and (self.break_roll or effect.key == "paralysis"):
                break_roll = None if effect.unbreakable else self.break_roll
                dc = within_limits(self.stats["status_dc"].value)
                escapes = {"dc": dc, "save": self.save, "break_roll": break_roll}
            choice = {"stat": chosen.stat, "element": chosen.element}.get(effect.choice or "")
            give_status(scene, who, effect.key, self.stats["status_rounds"].value, chosen.levels, choice, **escapes)

    # Book: Abilities.
    # Ruling: thick-skinned-odds.
    def _shrugged_off(self, scene: Scene, who: Actor[Any], chosen: Effect) -> bool:
        build = who.character.build
        tier, choice = build.abilities.get("thick-skinned", 0), build.ability_choices.get("thick-skinned")
        if tier < 1 or choice is None or choice.status != chosen.effect:
            return False
        blocked: bool = tier >= TIERS or scene.dice_of(who).total(1, TIERS, "Thick Skinned") <= tier
        if blocked:
            scene.say(f"Thick Skinned blocks {self._names([chosen])}.")
        return blocked

    def _names(self, effects: Sequence[Effect]) -> str:
        return listed([self.known[each.effect].name for each in effects])

    def _in_words(self, effects: Sequence[Effect]) -> str:
        return f"{self._names(effects)} for {counted(self.stats['status_rounds'].value, 'round')}"
