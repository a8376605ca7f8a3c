"""Treating someone with Aid, by the task or with a chosen kit."""

from rules.battle.battlefield import Battlefield
from rules.gear import Belonging
from rules.play.actions import Answers, Prompt
from rules.play.actors import Scene
from rules.play.items import usable
from rules.play.playbook import NotNow
from rules.soluna.actions.tasks import TaskForm, TryTask
from rules.soluna.actions.turns import AnyCombatant
from rules.soluna.combat.checks import CheckRoll
from rules.soluna.combat.damage import heal
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import status_of
from rules.soluna.combat.tasks import Attempt
from rules.soluna.sheet.stats import healing_of
from rules.soluna.sheet.statuses import DYING
from rules.wording import number

IN_DANGER = "in-danger"


def kits_of(fighter: Fighter) -> list[Belonging]:
    return [each for each in usable(fighter.gear.values()) if healing_of(each, fighter.rules)]


# Book: Aid.
class Treat(TryTask):
    at = "ally"

    @property
    def kit(self) -> Belonging | None:
        return next(iter(kits_of(self.fighter)), None)

    def reach(self, answers: Answers) -> int:
        return 1

    def implied(self, target: AnyCombatant, distance: int, battlefield: Battlefield | None) -> Answers:
        return {IN_DANGER: bool(battlefield and battlefield.foes(self.combatant.id))}

    def obstacle(self, answers: Answers) -> str:
        attempt = self.form(answers).attempt
        return (
            "This needs a healing kit."
            if attempt and attempt.aim.needs_kit and not self.kit
            else super().obstacle(answers)
        )

    def obstacle_at(self, answers: Answers, target: AnyCombatant) -> str:
        attempt = self.form(answers).attempt
        if attempt is None:
            return ""
        aim = attempt.aim
        if aim.takes_hours and target.id == self.combatant.id:
            return "You can't do this for yourself."
        if aim.needs_kit and (target.sheet.pools["health"].current or status_of(target, DYING)):
            return "This is for someone at 0 health, once first aid has made them stable."
        if aim.takes_hours and answers.get(IN_DANGER):
            return "This takes too long while a foe is standing."
        if status_of(target, *filter(None, (aim.inflicts, aim.margin_inflicts))):
            return "Wait to see how the last treatment works."
        return ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        if scene.target and (reason := self.obstacle_at(answers, scene.target.combatant)):
            raise NotNow(reason)
        super().perform(scene, answers)

    # Book: Heal Deadly Wounds.
    # Ruling: healing-kits.
    def finish(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        super().finish(scene, answers, attempt, rolled)
        kit = self.kit if attempt.aim.needs_kit else None
        if kit is None or (healing := healing_of(kit, self.rules)) is None:
            return
        scene.actor.use_up(kit)
        if rolled.success:
            heals = healing.value + rolled.total - attempt.challenge.value
            scene.say(f"They regain {number(heals)} health.", numbers_of=[scene.actor])
            if scene.target:
                heal(scene, scene.target, heals, self.rules)


class HealDeadlyWounds(Treat):
    asks: tuple[Prompt, ...] = ()

    def __init__(self, combatant: AnyCombatant, fighter: Fighter, kit: Belonging) -> None:
        super().__init__(combatant, fighter, fighter.rules.catalog.tasks["treat"])
        self._kit, self.group = kit, "Items"
        self.key, self.name = f"deadly-wounds.{kit.id}", f"Treat deadly wounds with {kit.name}"
        self.description = (
            "An hour's Aid for someone else who is stable at 0 health. It spends one use, and a success heals "
            "1 more for each point over the challenge."
        )

    @property
    def kit(self) -> Belonging:
        return self._kit

    def form(self, answers: Answers) -> TaskForm:
        return super().form({**answers, "aim": "heal-deadly-wounds"})
