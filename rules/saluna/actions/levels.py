"""What play earns: a battle's EXP and a level's Health."""

from collections.abc import Iterator, Sequence

from rules.advancement import MAX_LEVEL, RollHealthDice, battle_exp
from rules.play.actions import Action, Answers, Prompt
from rules.play.actors import Scene
from rules.play.playbook import AnyPlaybook
from rules.saluna.combat.fighter import Fighter
from rules.saluna.combat.mastery import train
from rules.saluna.sheet.levels import HEALTH_DIE, rolls_waiting
from rules.wording import counted, number

PROGRESS = "Progress"
# For each kind of foe: how many, and their level.
FOES = (("foes", "level"), ("other_foes", "other_level"))


# Book: Leveling.
class BattleWon(Action):
    key, name, group, verb = "victory", "A battle won", PROGRESS, "Claim"
    rolls, any_time, needs_gm = False, True, True

    def __init__(self, playbook: AnyPlaybook, user: Fighter) -> None:
        self.playbook, self.user, self.level = playbook, user, user.sheet["level"]
        self.description = (
            "Each foe gives its level less yours, to you and to each ability in training. Ends the battle."
        )
        self.asks = [
            Prompt("foes", "Foes", 1, least=0, most=500, shared=True),
            Prompt("level", "Their level", self.level + 1, least=0, shared=True),
            Prompt("other_foes", "Foes of another level", 0, least=0, most=500),
            Prompt("other_level", "That level", self.level + 1, least=0),
        ]

    def perform(self, scene: Scene, answers: Answers) -> None:
        exp = battle_exp(self.level, (answers[level] for count, level in FOES for _ in range(answers[count])))
        award(scene, self.user, exp)
        scene.conclude(f"{number(exp)} EXP", total=exp)
        self.playbook.pass_time(scene, "battle")


def award(scene: Scene, user: Fighter, exp: int) -> None:
    """Give a battle's EXP to the character, and to each ability in training that has no set EXP."""
    total = user.character.build.exp + exp
    scene.actor.write(("build", "exp"), total)
    if user.sheet["level"] < MAX_LEVEL and total >= user.sheet["exp_next"]:
        scene.say("You gain a level: its advance is waiting on the Build tab.")
    for ability in user.abilities.working.values():
        if not ability.set_exp:
            train(scene, scene.actor, ability, user.rules, exp)


class RollHealth(RollHealthDice):
    """Only a level without a roll is offered, so each is rolled once."""

    group, sides, health_label = PROGRESS, HEALTH_DIE, "Health"

    def __init__(self, waiting: Sequence[int], *, together: bool) -> None:
        self.waiting = waiting
        if together:
            self.key, self.name = "level-up.all", f"Health for {counted(len(waiting), 'level')}"
        else:
            self.key, self.name = "level-up", "Health for a new level"
            self.asks = [Prompt("for_level", "Level", waiting[0])]

    def obstacle(self, answers: Answers) -> str:
        level = answers.get("for_level", self.waiting[0])
        return "" if level in self.waiting else f"Level {number(level)} has no Health waiting to be rolled."

    def levels(self, answers: Answers) -> Sequence[int]:
        return [answers["for_level"]] if answers else self.waiting

    def perform(self, scene: Scene, answers: Answers) -> None:
        super().perform(scene, answers)
        if len(levels := self.levels(answers)) == 1:
            scene.report.title = f"Health for level {levels[0]}"


def level_actions(playbook: AnyPlaybook, user: Fighter) -> Iterator[Action]:
    yield BattleWon(playbook, user)
    waiting = rolls_waiting(user.character.build, user.sheet["level"])
    if waiting:
        yield RollHealth(waiting, together=False)
    if len(waiting) > 1:
        yield RollHealth(waiting, together=True)
