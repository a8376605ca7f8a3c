"""Crafting at the table: paying for materials, a roll for each day of work, and the finished item."""

from collections.abc import Iterator

from rules.dice_pools import DicePool
from rules.fields import MAX_COUNT, MAX_ENTRIES, MAX_NUMBER, next_order, unused_key
from rules.options import Choice
from rules.play.actions import Action, Answers, Prompt
from rules.play.actors import Scene
from rules.play.playbook import NotNow
from rules.sheet import Sheet
from rules.soluna.actions.checks import ContestAction, roll_figures
from rules.soluna.actions.prompts import Controls, Reader, count_control, count_prompt, reader_of, roll_from
from rules.soluna.catalog.types import Augment, SolunaCatalog
from rules.soluna.character import USUAL_TOOLS, Commission, SolunaCharacter, SolunaGear
from rules.soluna.combat.checks import CheckRoll, Contest, roll_of
from rules.soluna.combat.counts import write_counts
from rules.soluna.combat.crafting import CraftQuestion, ProjectPlan, ProjectUnderWay, plan, projects_of
from rules.soluna.house_rules import SolunaRules
from rules.soluna.sheet.gear import CRAFTED_WITH
from rules.validation import Malformed, parse
from rules.wording import counted, number, signed

FIRST_ITEM = "melee-weapon"


class ProjectForm:
    """The choices for a new project, and the plan that they make."""

    def __init__(self, read: Reader, sheet: Sheet, rules: SolunaRules) -> None:
        self.catalog = catalog = rules.catalog
        self.controls = controls = Controls(read)
        self.item = catalog.base_items[controls.choice("view.item", list(catalog.base_items), FIRST_ITEM)]
        self.counts = {key: self._count(augment) for key, augment in catalog.augments.items()}
        self.tools = controls.choice("view.tools", list(catalog.tools), USUAL_TOOLS)
        self.toughness = controls.count("view.toughness", most=MAX_COUNT) if self.item.per_toughness else 0
        self.typed_price = self._price()
        asked = {
            "item": self.item.key,
            "tools": self.tools,
            "toughness": self.toughness,
            "price": self.typed_price,
            "augments": write_counts(self.counts),
        }
        self.project: ProjectPlan | None = None
        self.obstacle = ""
        try:
            self.project = plan(parse(CraftQuestion, asked | roll_from(sheet, "craft")), rules)
        except Malformed as malformed:
            self.obstacle = str(malformed)
        else:
            controls.errors |= {count_control(key): f"Left out. {why}" for key, why in self.project.misfits.items()}

    @property
    def why_not_start(self) -> str:
        if self.project is None:
            return self.obstacle
        misfits = self.project.misfits.items()
        return " ".join(f"Take off {self.catalog.augments[key].name}. {why}" for key, why in misfits)

    def commission(self, project: ProjectPlan) -> Commission:
        return Commission(
            item=self.item.key,
            augments={augment.key: self.counts[augment.key] for augment in project.augments},
            toughness=self.toughness,
            tools=self.tools,
            price=self.typed_price,
            paid=project.stats["cost"].value,
        )

    def _count(self, augment: Augment) -> int:
        name = count_control(augment.key)
        return self.controls.count(name, most=MAX_COUNT) if augment.repeats else int(self.controls.read(name, False))

    def _price(self) -> int | None:
        """A blank field, or one that can't be used, leaves the default price."""
        if not self.controls.read("view.price", "").strip():
            return None
        price = self.controls.count("view.price", default=-1, most=MAX_NUMBER)
        return price if price >= 0 else None


def _tools_prompt(catalog: SolunaCatalog, usual: str) -> Prompt:
    choices = [Choice(key, f"{tools.name} {signed(tools.bonus)}") for key, tools in catalog.tools.items()]
    return Prompt("tools", "Tools", usual, choices)


class StartProject(Action):
    """Start a project. It asks what the Craft tab does, and is taken from there."""

    key, name, verb, rolls = "craft.start", "Start a project", "Start", False
    description = "Pay for the materials, at the default price."

    def __init__(self, character: SolunaCharacter, sheet: Sheet, rules: SolunaRules) -> None:
        self.projects, self.sheet, self.rules, catalog = character.play.projects, sheet, rules, rules.catalog
        self.asks = [
            Prompt(
                "item", "Base item", FIRST_ITEM, [Choice(key, item.name) for key, item in catalog.base_items.items()]
            ),
            Prompt("toughness", "Toughness it gives", 0, least=0, most=MAX_COUNT),
            _tools_prompt(catalog, USUAL_TOOLS),
            *(
                count_prompt(key, each.name, counted=each.repeats, most=MAX_COUNT)
                for key, each in catalog.augments.items()
            ),
        ]

    def obstacle(self, answers: Answers) -> str:
        if len(self.projects) >= MAX_ENTRIES:
            return "Finish or abandon a project first."
        return ProjectForm(reader_of(answers), self.sheet, self.rules).why_not_start

    def perform(self, scene: Scene, answers: Answers) -> None:
        form = ProjectForm(reader_of(answers), self.sheet, self.rules)
        project = form.project
        if project is None or project.stats["cost"].value > MAX_NUMBER:
            raise NotNow(form.obstacle or "Nobody could pay for those materials.")
        commission = form.commission(project).model_copy(update={"order": next_order(self.projects)})
        scene.actor.money -= commission.paid
        scene.actor.write(("play", "projects", unused_key(commission.item, self.projects)), commission.document())
        scene.report.title = f"Started crafting {project.item.name}"
        scene.say(f"{counted(project.stats['days'].value, 'day')} of work, against {project.stats['challenge']}.")


class StartPricedProject(StartProject):
    key, name = "craft.start-priced", "Start a project at a set price"
    description = "Pay for the materials, at a price that the GM has set."
    needs_gm = True

    def __init__(self, character: SolunaCharacter, sheet: Sheet, rules: SolunaRules) -> None:
        super().__init__(character, sheet, rules)
        self.asks = [
            *self.asks,
            Prompt("price", "Finished price ($)", rules.catalog.base_items[FIRST_ITEM].price, least=0),
        ]


# Book: Craft.
class WorkADay(ContestAction):
    group = "Crafting"

    def __init__(self, sheet: Sheet, rules: SolunaRules, work: ProjectUnderWay, project: ProjectPlan) -> None:
        super().__init__(sheet, rules)
        self.work, self.project = work, project
        self.key, self.name, self.stock = f"craft.work.{work.id}", f"Work on {work.name}", work.progress
        self.description = "Twice the challenge does two days of work. An extreme failure adds a day."
        self.figures = roll_figures(sheet, "craft")
        self.asks = [_tools_prompt(rules.catalog, work.commission.tools)]

    def contest(self, answers: Answers) -> Contest:
        base, bonus = roll_of(self.sheet, "craft")
        roll = DicePool(base, bonus + self.rules.catalog.tools[answers["tools"]].bonus)
        return Contest(roll, self.project.stats["challenge"].value, self.ties_succeed)

    def apply_result(self, scene: Scene, answers: Answers, rolled: CheckRoll) -> None:
        commission, path = self.work.commission, ("play", "projects", self.work.id)
        days, needed = self.project.progress(rolled.total) if rolled.success else 0, self.work.days.value
        done = commission.days_done + days
        if rolled.extreme_failure:
            scene.actor.write((*path, "days_added"), commission.days_added + 1)
            scene.say(f"A day is added: {number(done)} of {number(needed + 1)} done.")
        elif not days:
            scene.say("Nothing gets done.")
        elif done < needed:
            scene.actor.write((*path, "days_done"), done)
            scene.say(f"{counted(days, 'day')} of work: {number(done)} of {number(needed)} done.")
        else:
            scene.actor.write(path, None)
            self._finish(scene)

    def _finish(self, scene: Scene) -> None:
        item, augments = self.project.item, self.work.augments
        # It sells by what its materials cost, so crafting to sell can't mint money.
        entry = SolunaGear(
            item=item.key,
            bonuses=self.project.bonuses,
            augments={each.key: self.work.commission.augments[each.key] for each in self.project.augments} or None,
            description=f"{CRAFTED_WITH}{augments}." if augments else "",
            paid=self.work.commission.paid,
        )
        scene.actor.gain(entry, stacks=item.kind == "item")
        scene.conclude(f"Finished with {number(scene.report.total or 0)}", True, scene.report.total)
        scene.say(f"{item.name} is in your gear.")


# Ruling: abandoned-materials.
class Abandon(Action):
    verb, rolls, any_time = "Abandon", False, True
    description = "Its materials are lost."

    def __init__(self, work: ProjectUnderWay) -> None:
        self.work, self.key, self.name = work, f"craft.abandon.{work.id}", f"Abandon {work.name}"

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.write(("play", "projects", self.work.id), None)
        scene.report.title = f"Abandoned {self.work.name}"
        scene.say(self.description)


def project_actions(character: SolunaCharacter, sheet: Sheet, rules: SolunaRules) -> Iterator[Action]:
    yield StartProject(character, sheet, rules)
    yield StartPricedProject(character, sheet, rules)
    for work in projects_of(character, sheet, rules):
        if work.project:
            yield WorkADay(sheet, rules, work, work.project)
        yield Abandon(work)
