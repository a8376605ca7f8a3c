"""The prompts that several actions share."""

from typing import Any

from rules.modifiers import additions
from rules.options import Choice
from rules.play.actions import Answers, Prompt
from rules.play.actors import Actor, Scene
from rules.saluna.catalog.effects import Effect
from rules.saluna.combat.dice import NEVER_MISSES, MissChance
from rules.saluna.combat.fighter import Fighter
from rules.saluna.house_rules import SalunaRules
from rules.sheet import Sheet

MOST_TYPED_DICE = 50
RECIPIENTS = (Choice("self", "Yourself"), Choice("other", "Someone else"))
WEAKNESS = Prompt("weakness", "Weak to its element", "no", (Choice("no", "No"), Choice("yes", "Yes: one more die")))
ON_OTHER, ON_SELF = (Prompt("on", "On", usual, RECIPIENTS) for usual in ("other", "self"))


class YesOrNo(Prompt):
    """This asks about a stat that a sheet has only while something gives it. The answer reads as a number."""

    @classmethod
    def about(cls, stat: str, label: str, amount: int) -> "YesOrNo":
        return cls(stat, label, "0", (Choice("0", "No"), Choice(str(amount), "Yes")), target_stat=stat)

    def answer(self, given: int | str | None, target: Sheet | None = None) -> int | str:
        """A target whose sheet lacks the stat doesn't have it, whatever was answered."""
        answer = super().answer(given, target)
        return self.default if target and self.target_stat not in target.stats else answer


LUCK = YesOrNo.about("luck", "They have a Merfaer's Luck", 1)


def blink_prompt(user: Fighter) -> Prompt:
    def made() -> Prompt:
        return YesOrNo.about(
            "evasion", "They have Blink", additions(user.catalog.statuses["blink"].modifiers)["evasion"]
        )

    return user.can.remembered("blink", made)


def blind_prompts(rules: SalunaRules) -> list[Prompt]:
    percent = rules.house.blind_miss_percent
    return [YesOrNo.about("miss", "They are Blind", percent)] if percent else []


def effect_prompts(user: Fighter, effect: Effect, *, harmful: bool) -> list[Prompt]:
    asks: list[Prompt] = [] if effect.targets == "self" else [ON_OTHER if harmful else ON_SELF]
    if effect.element:
        asks.append(WEAKNESS)
    return [*asks, blink_prompt(user)] if harmful and asks else asks


def has_luck(answers: Answers) -> bool:
    return bool(int(answers.get("luck", 0))) and answers.get("on") != "self"


def is_weak(answers: Answers) -> bool:
    """One answer can't stand for several targets, so it counts only for the first."""
    return answers.get("weakness") == "yes" and not answers.get("place")


def miss_chance(user: Fighter, answers: Answers) -> MissChance:
    """Only what is hostile asks about Blink, and only that can miss."""
    if "evasion" not in answers or answers.get("on") == "self":
        return NEVER_MISSES
    return MissChance(user.stat_or_0("miss"), int(answers["evasion"]))


def recipient(scene: Scene, answers: Answers) -> Actor[Any] | None:
    """Find who it is used on. None is someone without a sheet here, for whom the figures are only reported."""
    if "on" not in answers:
        return scene.actor
    return scene.target or (scene.actor if answers["on"] == "self" else None)
