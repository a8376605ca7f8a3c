"""Giving an attack's status to someone, and their rolls to resist it."""

from collections.abc import Sequence
from typing import Any

from rules.fields import in_order
from rules.play.actors import Actor, Scene
from rules.sheet import Sheet
from rules.stat_blocks import within_limits
from rules.systopia.catalog.types import TIERS
from rules.systopia.character import Effect, SystopiaStatus
from rules.systopia.sheet.move import Move
from rules.systopia.sheet.status_effects import status_of
from rules.wording import counted, listed, number


def effects_of(move: Move, *, positive: bool | None = None) -> list[Effect]:
    known = move.catalog.status_effects
    return [
        chosen
        for _, chosen in (in_order(status_of(move).effects) if move.has("status-effect") else ())
        if chosen.levels > 0 and chosen.effect in known and positive in (None, known[chosen.effect].positive)
    ]


def saves(scene: Scene, who: Actor[Any], stat: str, dc: int, against: str) -> bool:
    total = scene.dice_of(who).total(1, 20, f"{stat.title()} save") + who.sheet[f"{stat}_mod"]
    save = f"{stat.title()} save against {against}"
    contest = f"{number(total)} against DC {number(dc)}"
    scene.say(f"{save}: {contest}.", numbers_of=(scene.actor, who), otherwise=f"{save}.")
    return total >= dc


def give(scene: Scene, who: Actor[Any], key: str, rounds: int, levels: int, choice: str | None, **escapes: Any) -> None:
    who.add_status(key, rounds, levels, choice)
    for status_id, active in who.statuses.items():
        if (active.status, active.choice) == (key, choice):
            fresh = who is scene.actor or None
            who.statuses[status_id] = SystopiaStatus(**dict(active), fresh=fresh, **escapes)
            return


class Infliction:
    """Some of a move's effects, on their way to someone."""

    def __init__(self, move: Move, user: Sheet, effects: Sequence[Effect]) -> None:
        self.effects, self.known, self.stats = effects, move.catalog.status_effects, user.attacks[move.id].stats
        status, harmful = status_of(move), any(not self.known[each.effect].positive for each in effects)
        self.save = status.save if harmful and status.save != "none" else None
        self.break_roll = status.break_roll if harmful and status.break_roll != "none" else None

    def describe(self, scene: Scene) -> None:
        if self.effects:
            save = f", unless they make a DC {self.stats['status_dc']} {self.save} save" if self.save else ""
            scene.say(f"{self._in_words(self.effects)}{save}.")

    def land(self, scene: Scene, who: Actor[Any] | None) -> None:
        """With nobody there, it is only described."""
        if who is None:
            self.describe(scene)
        elif self.save and saves(scene, who, self.save, self.stats["status_dc"].value, self._names(self.effects)):
            scene.say("They resist it.")
        elif landed := [each for each in self.effects if not self._shrugged_off(scene, who, each)]:
            self.give(scene, who, landed)
            scene.say(f"{self._in_words(landed)}.")

    def give(self, scene: Scene, who: Actor[Any], effects: Sequence[Effect]) -> None:
        for chosen in effects:
            effect, escapes = self.known[chosen.effect], {}
            if not effect.positive and (self.break_roll or effect.key == "paralysis"):
                break_roll = None if effect.unbreakable else self.break_roll
                dc = within_limits(self.stats["status_dc"].value)
                escapes = {"dc": dc, "save": self.save, "break_roll": break_roll}
            choice = {"stat": chosen.stat, "element": chosen.element}.get(effect.choice or "")
            give(scene, who, effect.key, self.stats["status_rounds"].value, chosen.levels, choice, **escapes)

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
