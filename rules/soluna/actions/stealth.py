"""Bluffing, hiding, noticing and stealing, where a foe is there to be fooled."""

from rules.battle.battlefield import Battlefield
from rules.character import Until
from rules.dice_pools import DicePool
from rules.fields import MAX_ENTRIES
from rules.play.actions import Answers
from rules.play.actors import Scene
from rules.play.trade import handed_over
from rules.soluna.actions.prompts import NOTHING
from rules.soluna.actions.tasks import TaskForm, TryTask
from rules.soluna.actions.turns import AnyCombatant
from rules.soluna.combat.checks import CheckRoll, Contest, roll_contest
from rules.soluna.combat.fighter import Fighter
from rules.soluna.combat.statuses import end_status, give_status, status_of, statuses_of
from rules.soluna.combat.tasks import Attempt
from rules.soluna.combat.weapons import Weapon, size_of
from rules.soluna.sheet.statuses import HIDING

MOST_ONLOOKERS = 12
# Book: Hiding and Sneaking.
SNIPING_SPACES = 2
IN_COVER, CONCEALMENT = "in_cover", "or-minimal-concealment"


def is_hidden_from(who: AnyCombatant, onlooker: str) -> bool:
    """Hiding that was given by hand names no onlooker, and holds against all."""
    return any(active.status == HIDING and active.other in (None, onlooker) for active in statuses_of(who))


# Book: Bluffing.
# Ruling: bluffs.
class Bluff(TryTask):
    def lasts_until(self, scene: Scene) -> Until | None:
        return scene.until(scene.actor, "end")


# Book: Hiding and Sneaking.
# Ruling: hiding.
class Hide(TryTask):
    most_targets = MOST_ONLOOKERS

    def implied(self, target: AnyCombatant, distance: int, battlefield: Battlefield | None) -> Answers:
        in_cover = bool(battlefield and battlefield.has_cover(self.combatant.id, target.id))
        return {**super().implied(target, distance, battlefield), IN_COVER: in_cover}

    # Ruling: cover.
    def form(self, answers: Answers) -> TaskForm:
        if answers.get(IN_COVER) and answers.get(CONCEALMENT, NOTHING) == NOTHING:
            answers = {**answers, CONCEALMENT: "moderate-concealment"}
        return super().form(answers)

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.at_each_target(answers, super().perform)

    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        if scene.battlefield and scene.target:
            if any(row.hides for row in attempt.rows):
                give_status(scene.actor, HIDING, other=scene.target.id)
                scene.say(f"Hidden from {scene.target.character.name}.")
            else:
                scene.say("There is no concealment to stay hidden in.")


class Notice(TryTask):
    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        if scene.target:
            end_status(scene, scene.target, self.rules, HIDING)


# Book: Steal.
# Ruling: stealing-in-a-fight.
class Steal(TryTask):
    def reach(self, answers: Answers) -> int:
        return 1

    # Ruling: stealing-something-large.
    def obstacle(self, answers: Answers) -> str:
        attempt = self.form(answers).attempt
        if attempt and attempt.aim.largest == "large" and attempt.counts.get("watched"):
            return "You can't steal something large while you are watched."
        return super().obstacle(answers)

    def succeed(self, scene: Scene, answers: Answers, attempt: Attempt, rolled: CheckRoll) -> None:
        thief, victim, sizes = scene.actor, scene.target, list(self.rules.catalog.sizes)
        if victim is None or victim is thief or attempt.aim.largest is None:
            return
        small_enough = sizes[: sizes.index(attempt.aim.largest) + 1]
        carried = [
            each for each in Fighter.of(victim, self.rules).gear.values() if each.uses_left and not each.equipped
        ]
        loot = next((each for each in carried if size_of(each, self.rules) in small_enough), None)
        if loot is None or len(thief.gear) >= MAX_ENTRIES:
            scene.say("They carry nothing of that size to take.")
            return
        if loot.entry.quantity > 1:
            victim.change_gear(loot.id, quantity=loot.entry.quantity - 1)
        else:
            del victim.gear[loot.id]
        thief.gain(handed_over(loot, 1), stacks=loot.kind == "item")
        scene.say(f"{loot.name} changes hands.")


# Book: Hiding and Sneaking.
def give_yourself_away(scene: Scene, fighter: Fighter, weapon: Weapon | None = None) -> None:
    """End the attacker's hiding, unless a sniper's new Stealth roll keeps it."""
    actor, target, battlefield, rules = scene.actor, scene.target, scene.battlefield, fighter.rules
    if target is None or not status_of(actor, HIDING):
        return
    is_far = battlefield is not None and battlefield.distance(actor.id, target.id) >= SNIPING_SPACES
    if weapon and not weapon.is_melee and is_far:
        rows = rules.catalog.rows_of(rules.catalog.tasks["sneak"])
        bonus = 0 if weapon.modifiers.forbidden_by("noise") else rows["holding-position"].value
        own = (row for row in rows.values() if row.when in (fighter.size, *fighter.statuses))
        bonus += sum({row.group: row.value for row in reversed(list(own))}.values())
        stealth, watch = fighter.roll("stealth"), Fighter.of(target, rules).roll("perception")
        again = scene.aimed_at(target)
        contest = Contest(DicePool(stealth.base, stealth.bonus + bonus), 0, rules.house.ties_succeed, watch)
        stays_hidden = roll_contest(again, contest).success
        scene.retell("Staying hidden", again)
        if stays_hidden:
            return
    end_status(scene, actor, rules, HIDING)
