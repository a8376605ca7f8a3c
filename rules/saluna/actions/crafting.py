"""Crafting in play: buy the materials, then make one Mind check a day."""

from collections.abc import Iterator
from fractions import Fraction

from rules.catalog import Item
from rules.dice import MAX_POOL
from rules.fields import in_order, next_order, unused_key
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.character import Project, SalunaGearEntry
from rules.saluna.combat.crafting import materials_cost, points_to_finish
from rules.saluna.combat.dice import Rerolls, chances_of, roll_pool
from rules.saluna.combat.fighter import Fighter
from rules.saluna.combat.mastery import train
from rules.wording import counted, number

CRAFT, CRAFTING = "craft", "Crafting"
PROJECTS, CRAFTED_TODAY = ("play", "projects"), ("play", "crafted_today")
MOST_PROJECTS = 12


# Book: Craft.
class StartProject(Action):
    key, name, group, verb, rolls = "craft.start", "A new project", CRAFTING, "Start", False
    description = "Its materials cost half its price. Your GM says what your craft can make."

    def __init__(self, user: Fighter) -> None:
        self.items, self.projects = user.rules.items, user.character.play.projects
        choices = [
            Choice(key, f"{item.name}: {number(materials_cost(item))} credits, {number(points_to_finish(item))} points")
            for key, item in user.rules.current_items.items()
            if item.price
        ]
        self.asks = [Prompt("item", "To make", choices[0].value, choices, shared=True)]

    def obstacle(self, answers: Answers) -> str:
        is_full = len(self.projects) >= MOST_PROJECTS
        return f"Finish or give up a project first: {MOST_PROJECTS} is the most." if is_full else ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        item = self.items[answers["item"]]
        project = Project(item=item.key, order=next_order(self.projects))
        scene.actor.money -= materials_cost(item)
        scene.actor.write((*PROJECTS, unused_key(item.key, self.projects)), project.document())
        scene.conclude(item.name)
        scene.say(f"It will take {counted(points_to_finish(item), 'point')}.")


# Book: Craft.
class Work(Action):
    group, description = CRAFTING, "The day's Mind check. Rest to begin the next day."

    def __init__(self, user: Fighter, project_id: str, project: Project, item: Item) -> None:
        self.user, self.path, self.project, self.item = user, (*PROJECTS, project_id), project, item
        self.key, self.name = f"craft.work.{project_id}", f"Work on {item.name}"
        self.left = points_to_finish(item) - project.points
        self.stock = f"{number(project.points)} of {number(points_to_finish(item))}"
        self.mind, self.bonus = user.dice("mind"), user.bonus("mind_check", "mind")
        self.figures = user.figures("mind", self.bonus)

    def obstacle(self, answers: Answers) -> str:
        if not self.user.knows(CRAFT):
            return "Give Craft a slot to work on this."
        if self.user.character.play.crafted_today:
            return "Today's check is made. Rest to begin the next day."
        return "" if self.mind else "You have no Mind dice to roll."

    def odds(self, answers: Answers) -> Odds | None:
        if self.mind > MAX_POOL:
            return None
        chances = chances_of(self.mind, Rerolls.of(self.user), self.bonus.value)
        points = sum((max(total, 0) * chance for total, chance in chances.items()), Fraction())
        finishes = sum((chance for total, chance in chances.items() if max(total, 0) >= self.left), Fraction())
        return Odds(finishes or None, points, None, "to finish today", "points")

    def perform(self, scene: Scene, answers: Answers) -> None:
        points = max(sum(roll_pool(scene, scene.actor, self.user.rules, self.mind, "Mind")) + self.bonus.value, 0)
        scene.actor.write(CRAFTED_TODAY, True)
        if points < self.left:
            scene.actor.write((*self.path, "points"), self.project.points + points)
            scene.conclude(f"{counted(points, 'point')}, and {number(self.left - points)} to go", total=points)
            return
        scene.actor.write(self.path, None)
        made = SalunaGearEntry(item=self.item.key, paid=materials_cost(self.item))
        scene.actor.gain(made, stacks=self.item.kind == "item")
        scene.conclude("Finished", success=True, total=points)
        train(scene, scene.actor, self.user.catalog.abilities[CRAFT], self.user.rules)


class Abandon(Action):
    key, name, group, verb = "craft.abandon", "Give up a project", CRAFTING, "Give up"
    description, rolls, any_time = "Its materials are lost.", False, True

    def __init__(self, user: Fighter) -> None:
        items = user.rules.items
        self.names = {
            project_id: items[project.item].name if project.item in items else project.item
            for project_id, project in in_order(user.character.play.projects)
        }
        choices = [Choice(*named) for named in self.names.items()]
        self.asks = [Prompt("project", "Project", choices[0].value, choices)]

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.write((*PROJECTS, answers["project"]), None)
        scene.conclude(self.names[answers["project"]])


def crafting_actions(user: Fighter) -> Iterator[Action]:
    projects = in_order(user.character.play.projects)
    if user.knows(CRAFT):
        yield StartProject(user)
    for project_id, project in projects[:MOST_PROJECTS]:
        if item := user.rules.items.get(project.item):
            yield Work(user, project_id, project, item)
    if projects:
        yield Abandon(user)
